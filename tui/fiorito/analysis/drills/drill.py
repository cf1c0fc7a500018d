"""A drill, and what a studied game says about each of its moves."""

from dataclasses import dataclass
from typing import NamedTuple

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


class Finding(NamedTuple):
    """A move that called for a skill."""

    number: int
    """This is the move's place in the log, so `game.until(number)` is what the player saw."""
    skill: Skill
    missed: bool
    ms: int
    """This is the time since the last move that uncovered something."""
