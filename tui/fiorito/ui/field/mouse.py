"""What presses and releases of the mouse buttons mean.

These are the rules by which `formats/mouse_import.py` reads other programs' replays, and a test
holds the two together. That one can take back a click afterwards, while this one must wait.
"""

from fiorito.controller.requests import Intent
from fiorito.game.shape import Cell

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Mouse:
    """As in the classic game, a flag goes down with the press and an open waits for the release."""

    def __init__(self) -> None:
        self.held: set[int] = set()
        self._left_is_spent = False
        self._waiting: Cell | None = None
        """The right button went down on this number, which is no click if it begins a chord."""

    def reset(self) -> None:
        self.held.clear()
        self._waiting = None

    @property
    def pressing(self) -> Intent | None:
        """What a release would do."""
        if MIDDLE in self.held or {LEFT, RIGHT} <= self.held:
            return Intent.CHORD
        return Intent.OPEN if LEFT in self.held and not self._left_is_spent else None

    def press(self, button: int, cell: Cell | None, is_open: bool) -> tuple[Intent, Cell] | None:
        if button in self.held:
            self.reset()  # A second press with no release between: the release was lost.
        self.held.add(button)
        if button == LEFT:
            self._left_is_spent = cell is None  # A drag from the words beside the field is no open.
        if button != RIGHT or LEFT in self.held or cell is None:
            return None
        self._waiting = cell if is_open else None
        return None if is_open else (Intent.FLAG, cell)

    def release(self, button: int, cell: Cell | None) -> tuple[Intent, Cell] | None:
        if button not in self.held:
            return None
        both, intent = {LEFT, RIGHT} <= self.held, None
        self.held.remove(button)
        if button == MIDDLE:
            intent = Intent.CHORD
        elif both:
            intent, self._left_is_spent, self._waiting = Intent.CHORD, True, None
        elif button == RIGHT:
            intent, cell, self._waiting = Intent.FLAG, self._waiting, None
        elif not self._left_is_spent:
            intent = Intent.OPEN
        return None if intent is None or cell is None else (intent, cell)
