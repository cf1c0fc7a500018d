"""One entry in a game's log."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from numbers import Real

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell
from fiorito.language import _


class Action(StrEnum):
    """The values are written to players' files, so they never change."""

    OPEN = "open"
    CHORD = "chord"
    FLAG = "flag"
    FLAG_AROUND = "flag-around"
    UNDO = "undo"
    HINT = "hint"
    ODDS = "odds"
    DUMP = "dump"
    MARKS = "marks"
    """This turns question marks on or off, as some other programs allow during a game."""
    GIVEN = "given"
    """The moves before this only lay out a position that the player was given."""


CLICKS = frozenset({Action.OPEN, Action.CHORD, Action.FLAG, Action.FLAG_AROUND})
ASSISTS = frozenset({Action.UNDO, Action.HINT, Action.ODDS, Action.DUMP, Action.GIVEN})


@dataclass(frozen=True, slots=True)
class Move:
    ms: int
    """This counts the milliseconds of play since the first open."""
    action: Action
    cell: Cell | None = None
    """It is None for an action that needs no cell, and for a click that missed the field."""

    def __post_init__(self) -> None:
        # A log can hold a great many moves, so the usual types are recognised first.
        if type(self.ms) is not int and (
            isinstance(self.ms, bool) or not isinstance(self.ms, Real)
        ):
            raise checks.wrong_type("ms", self.ms, "int")
        if not 0 <= self.ms < inf:
            message = _("A move cannot be made at {ms} ms: times count up from 0.")
            raise FioritoError(message.format(ms=self.ms))
        if type(self.action) is not Action:
            checks.store(self, action=checks.choice("action", self.action, Action))
        if type(self.cell) is not int and self.cell is not None:
            checks.store(self, cell=checks.whole_number("cell", self.cell))
