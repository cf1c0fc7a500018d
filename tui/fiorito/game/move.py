from dataclasses import dataclass
from enum import StrEnum

from fiorito.game.size import Cell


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
    """Turns question marks on or off, as some other programs allow in the middle of a game."""


CLICKS = frozenset({Action.OPEN, Action.CHORD, Action.FLAG, Action.FLAG_AROUND})
ASSISTS = frozenset({Action.UNDO, Action.HINT, Action.ODDS, Action.DUMP})


@dataclass(frozen=True, slots=True)
class Move:
    ms: int
    """Milliseconds of play since the first open."""
    action: Action
    cell: Cell | None = None
    """None for an action that needs no cell, and for a click that missed the field."""
