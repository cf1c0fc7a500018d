"""What presses and releases of the mouse buttons mean."""

from typing import TypeAlias

from fiorito.controller.intent import Intent
from fiorito.game.size import Cell

LEFT, MIDDLE, RIGHT = 1, 2, 3


Gesture: TypeAlias = tuple[Intent, Cell]


class Mouse:
    """As in the classic game, a flag goes down with the press and an open waits for the release."""

    def __init__(self) -> None:
        self.held: set[int] = set()
        self._spent = False
        self._flagged: Cell | None = None
        self._waiting: Cell | None = None

    def reset(self) -> None:
        self.held.clear()
        self._spent, self._flagged, self._waiting = False, None, None

    @property
    def pressing(self) -> Intent | None:
        """What a release would do."""
        if self._spent:
            return None
        if MIDDLE in self.held or {LEFT, RIGHT} <= self.held:
            return Intent.CHORD
        return Intent.OPEN if LEFT in self.held else None

    def press(self, button: int, cell: Cell, is_open: bool) -> list[Gesture]:
        if button in self.held or not self.held:
            self.reset()  # A second press with no release between: the release was lost.
        self.held.add(button)
        self._spent = False
        if self.held != {RIGHT}:
            return []
        if is_open:
            self._waiting = cell  # On a number this may be the start of a chord.
            return []
        self._flagged = cell
        return [(Intent.FLAG, cell)]

    def release(self, button: int, cell: Cell | None) -> list[Gesture]:
        if button not in self.held:
            return []
        intent, waiting, flagged = self.pressing, self._waiting, self._flagged
        self.held.remove(button)
        self._spent, self._flagged, self._waiting = True, None, None
        if intent is None:
            return [] if waiting is None else [(Intent.FLAG, waiting)]
        if cell is None:
            return []
        return [(Intent.UNFLAG if cell == flagged else intent, cell)]
