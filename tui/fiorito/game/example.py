"""A drawn field in a lesson."""

from dataclasses import dataclass

from fiorito.game.game import Game
from fiorito.game.shape import Cell


@dataclass(frozen=True)
class Example:
    """An example is a drawn field that teaches a rule, with the cells to open and to flag on it."""

    text: str
    game: Game
    to_open: frozenset[Cell]
    to_flag: frozenset[Cell]
    chord: Cell | None = None
    """The cells must be opened by a chord, such as the one on this number."""
