from dataclasses import dataclass

from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill


@dataclass(frozen=True)
class Drill:
    skill: Skill
    position: Position
    """Every flag in it is right."""
    answers: frozenset[Cell]
    """These are all the safe cells, or else the guesses that are about as good as the coach's."""
    target: Cell
    """The proof of this answer shows the skill. In a guess, it is the coach's own choice."""
