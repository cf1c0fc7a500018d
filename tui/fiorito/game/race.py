"""The rules of a race, and a recorded game to race against."""

from typing import NamedTuple

from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.shape import Cell
from fiorito.game.splits import Splits

FIRST_PENALTY_MS = 10_000
LONGEST_MS = 3_600_000
"""A race on a host ends after this long, whoever is still playing."""
_MOST_DOUBLINGS = 9
"""This keeps even the worst game within the time that a replay can hold."""


class Ghost(NamedTuple):
    name: str
    result: str
    time_ms: int
    splits: Splits
    assisted: bool = False


def penalty_ms(mines_hit: int) -> int:
    """This is what that many mines cost in all."""
    return sum(FIRST_PENALTY_MS << min(hit, _MOST_DOUBLINGS) for hit in range(mines_hit))


def mines_hit(game: Game) -> int:
    return len(game.position.undone.hit) + len(game.fatal)


def go_on_after_mine(game: Game, opened: list[Cell]) -> int:
    """Takes back the move that hit mines, flags those, and opens the rest of its cells.

    The log then holds only ordinary moves, which any review or format can take. The penalty is the
    gap in their times, and is returned.
    """
    fatal, before = game.fatal, len(game.position.undone.hit)
    game.play(Move(game.time_ms, Action.UNDO))
    cost = penalty_ms(mines_hit(game)) - penalty_ms(before)
    ms = game.time_ms + cost
    for cell in sorted(opened, key=lambda cell: cell not in fatal):
        if game.position.can_open(cell):
            game.play(Move(ms, Action.FLAG if cell in fatal else Action.OPEN, cell))
    return cost
