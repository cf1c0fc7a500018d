"""The screen of any field that is played on, by keys or by mouse."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Offset

from fiorito.controller.requests import Intent
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.ui.field import cursor
from fiorito.ui.field.mouse import LEFT, Mouse
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.parts.screen import Answer

if TYPE_CHECKING:
    from fiorito.wording.pages import Page

_LONGEST_COUNT = 3


@dataclass
class Pointing:
    """Where the player is pointing on one field. Another field gets another of these."""

    cursor: Cell
    pointer: Cell | None = None
    pressed: frozenset[Cell] = frozenset()
    by_mouse: bool = False
    """Whether the pointer moved more recently than the cursor."""
    flag_mode: bool = False
    mouse: Mouse = field(default_factory=Mouse)

    @property
    def attention(self) -> Cell:
        return self.pointer if self.by_mouse and self.pointer is not None else self.cursor


class CursorScreen(FieldScreen[Answer]):
    """A field that is played on: it moves the cursor, and turns keys and clicks into intents."""

    pointing: Pointing

    def __init__(self) -> None:
        super().__init__()
        self._digits = self._count = ""
        self._pressed_on_field = False
        self._leading_pointer: Offset | None = None
        """Where the pointer is, while keys act under it.

        It is a place on the screen, since a scroll or a new game changes the cell that is there.
        """

    @property
    def position(self) -> Position:
        raise NotImplementedError

    async def intend(self, intent: Intent, cell: Cell) -> None:
        """The player asks to open, chord or flag a cell."""

    def point_at(self, cell: Cell) -> None:
        self.pointing.cursor, self.pointing.by_mouse = cell, False
        self._leading_pointer = None
        self.reveal(cell)

    def redraw(self) -> None:
        self._follow_pointer()
        super().redraw()

    def _follow_pointer(self) -> Cell | None:
        """Brings the cursor to the cell under a leading pointer, and gives that cell."""
        if self._leading_pointer is None or self.field.position.size != self.position.size:
            return None
        cell = self.pointing.pointer = self.field.cell_at(self._leading_pointer)
        if cell is not None:
            self.pointing.cursor = cell
        return cell

    def turn_to_page(self, page: "Page") -> None:
        """Brings what a page of the coach's is about into sight."""
        if page.look_at is not None:
            (self.point_at if page.point else self.reveal)(page.look_at)

    def intercept(self, key: str, action: str) -> bool:
        """Digits give a count for the next key."""
        is_digit = key in set("0123456789") and not action
        self._count = self._digits
        self._digits = (self._digits + key)[-_LONGEST_COUNT:] if is_digit else ""
        return is_digit

    async def perform(self, action: str) -> bool:
        if action in cursor.MOVEMENTS:
            count, wrap = int(self._count or 1) or 1, self.player.settings.wrap_cursor
            size, before = self.position.size, self.pointing.cursor
            self.point_at(cursor.moved(self.position, before, action, count, wrap or size.wraps))
            if size.wraps and size == self.field.position.size and "_" not in action:
                self.field.turn_with_cursor(before, self.pointing.cursor)
        return action in cursor.MOVEMENTS

    async def action_open(self) -> None:
        await self._intend_by_key(Intent.OPEN)

    async def action_flag(self) -> None:
        await self._intend_by_key(Intent.FLAG)

    async def _intend_by_key(self, intent: Intent) -> None:
        if self._leading_pointer is None:
            self.point_at(self.pointing.cursor)
        elif self._follow_pointer() is None:
            # The cursor is on the last cell that the pointer crossed, which nobody aimed at.
            self.message = _("The pointer is off the field. Point at a cell, or use the arrows.")
            return
        await self.intend(intent, self.pointing.cursor)

    def action_flag_mode(self) -> None:
        self.pointing.flag_mode = not self.pointing.flag_mode

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        pointing, cell = self.pointing, self.field.cell_at(event.screen_offset)
        mouse, gesture = pointing.mouse, None
        if await super().take_mouse(event):
            return True
        if self.app.mouse_captured:  # A scrollbar is being dragged, and takes the release.
            mouse.reset()
            return False
        if isinstance(event, events.MouseDown):
            if (event.button, event.ctrl) == (LEFT, True) and cell is not None:
                gesture = Intent.FLAG, cell
            else:
                is_open = cell is not None and self.position.is_open(cell)
                gesture = mouse.press(event.button, cell, is_open)
            self._pressed_on_field = cell is not None
        elif isinstance(event, events.MouseUp) and mouse.held:
            gesture = mouse.release(event.button, cell)
        elif isinstance(event, events.MouseMove):
            if not event.button:
                mouse.reset()
            pointing.pointer, pointing.by_mouse = cell, True
            if self.player.settings.keys_under_pointer:
                self._leading_pointer = event.screen_offset
        else:
            return False
        if gesture and self._leading_pointer is not None:
            self._leading_pointer = event.screen_offset  # A tap moves it with no motion between.
        pointing.pressed = frozenset(self._held_down(cell))
        if gesture:
            intent, target = gesture
            flagging = pointing.flag_mode and intent == Intent.OPEN
            flagging &= not self.position.is_open(target)
            pointing.cursor = target
            await self.intend(Intent.FLAG if flagging else intent, target)
        # A press beside the field can be half of a chord, but the widget there needs it too.
        return self._pressed_on_field or isinstance(event, events.MouseMove)

    def _held_down(self, cell: Cell | None) -> list[Cell]:
        position, pressing = self.position, self.pointing.mouse.pressing
        if cell is None or pressing is None:
            return []
        chording = pressing == Intent.CHORD or position.is_open(cell)
        cells = [cell, *position.size.neighbours(cell)] if chording else [cell]
        return [other for other in cells if position.can_open(other)]

    def on_screen_suspend(self) -> None:
        self.pointing.mouse.reset()
        self._leading_pointer = None
        self.pointing.pointer, self.pointing.pressed = None, frozenset()
        self.redraw()
