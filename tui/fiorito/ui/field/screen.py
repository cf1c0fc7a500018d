from typing import TYPE_CHECKING

from textual import events

from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.ui.field import cursor
from fiorito.ui.field.area import Stage
from fiorito.ui.field.cell_art import Overlay
from fiorito.ui.field.mouse import LEFT, RIGHT, Intent, Mouse
from fiorito.ui.parts.notice import Notice
from fiorito.ui.parts.screen import Answer, OrderedScreen
from fiorito.ui.parts.status_bar import StatusBar

if TYPE_CHECKING:
    from fiorito.ui.coach.coach import Coach

_LONGEST_COUNT = 3


class FieldScreen(OrderedScreen[Answer]):
    """A screen around the field: it moves the cursor, and turns keys and clicks into intents."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (50, "-wide")]

    def __init__(self, rows_for_messages: int = 3) -> None:
        super().__init__()
        self.status, self.stage, self.notice = StatusBar(), Stage(rows_for_messages), Notice()
        self.field = self.stage.field
        self._mouse = Mouse()
        self._count = ""
        self._coach: Coach | None = None

    @property
    def coach(self) -> "Coach":
        if self._coach is None:
            from fiorito.ui.coach.coach import Coach

            self._coach = Coach(self)
        return self._coach

    def coaching(self, position: Position | None) -> Overlay | None:
        """The coach's marks, if it was ever called. Its words go when its hint does."""
        if self._coach is None:
            return None
        said, overlay = self._coach.words, self._coach.overlay(position)
        if said and self.notice.text == said:
            self.notice.text = self._coach.words
        return overlay

    def say(self, text: str) -> None:
        self.notice.text = text

    def show(self) -> None:
        """Brings the screen up to date."""

    async def intend(self, intent: Intent, cell: Cell) -> None:
        """The player asks to open, chord or flag a cell."""

    async def click(self, intent: Intent, cell: Cell) -> None:
        self.field.cursor = cell
        await self.intend(intent, cell)

    def point_at(self, cell: Cell) -> None:
        self.field.cursor = cell
        self.field.reveal(cell)

    async def take_key(self, key: str) -> bool:
        if key in set("0123456789") and not self.action_for(key):
            self._count = (self._count + key)[-_LONGEST_COUNT:]
        else:
            await super().take_key(key)
            self._count = ""
        return True

    async def perform(self, action: str) -> bool:
        at = self.field.cursor
        if at is None or action not in {*cursor.MOVEMENTS, "open", "flag"}:
            return await super().perform(action)
        if action in cursor.MOVEMENTS:
            count, wrap = int(self._count or 1) or 1, self.player.settings.wrap_cursor
            self.point_at(cursor.moved(self.field.position, at, action, count, wrap))
        else:
            self.field.reveal(at)
            await self.intend(Intent.OPEN if action == "open" else Intent.FLAG, at)
        return True

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        mouse, cell = self._mouse, self.field.cell_at(event.screen_offset)
        if self.app.mouse_captured:  # A scrollbar is being dragged.
            return False
        gestures = []
        if isinstance(event, events.MouseDown) and cell is not None:
            # A browser's own menu can swallow the right button's release, so none is awaited.
            if (event.button, event.ctrl) == (LEFT, True) or (
                event.button == RIGHT and self.app.is_web and not mouse.held
            ):
                gestures = [(Intent.FLAG, cell)]
            else:
                gestures = mouse.press(event.button, cell, self.field.position.is_open(cell))
        elif isinstance(event, events.MouseUp) and mouse.held:
            gestures = mouse.release(event.button, cell)
        elif isinstance(event, events.MouseMove):
            if not event.button:
                mouse.reset()
            self.field.pointer = cell
        else:
            return await super().take_mouse(event)
        self.field.pressed = frozenset(self._under_pressure(cell))
        for gesture in gestures:
            await self.click(*gesture)
        return True

    def _under_pressure(self, cell: Cell | None) -> list[Cell]:
        position, pressing = self.field.position, self._mouse.pressing
        if cell is None or pressing is None:
            return []
        chording = pressing == Intent.CHORD or position.is_open(cell)
        cells = [cell, *position.size.neighbours(cell)] if chording else [cell]
        return [other for other in cells if position.can_open(other)]

    def on_screen_suspend(self) -> None:
        self._mouse.reset()
        self.field.pointer, self.field.pressed = None, frozenset()
