"""Painting with the mouse, undo and redo, which the board's two modes share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple

from textual import events
from textual.content import Content

from fiorito.controller.analysis_board.editor import Editor, Value
from fiorito.controller.analysis_board.work import AnalysisBoard
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell, Shape
from fiorito.language import _
from fiorito.storage.bookmark import Screens
from fiorito.ui.field.arrangement import Needs
from fiorito.ui.field.cursor_screen import CursorScreen, Pointing
from fiorito.ui.field.mouse import LEFT, RIGHT
from fiorito.ui.field.screen import FieldScreen

WORD_ROWS_KEPT = 4
"""What is said after an edit fits in these, so the field does not move under the pointer."""


class Brush(NamedTuple, Generic[Value]):
    paint: Callable[[Value, Cell], Value]
    click: Callable[[Value, Cell], Value] | None = None
    """If a click means something else than a drag, the first cell waits to see which it is."""


class Stroke(Generic[Value]):
    """This is one press, drag and release, which is one step to undo."""

    def __init__(self, editor: Editor[Value], brush: Brush[Value], cell: Cell) -> None:
        self._editor, self._brush, self._before = editor, brush, editor.now
        self._cell, self._waiting = cell, brush.click is not None
        if not self._waiting:
            self._paint([cell])

    def move_to(self, cell: Cell) -> None:
        if cell != self._cell:
            self._paint(_line(self._before.size, self._cell, cell))
            self._cell, self._waiting = cell, False

    def release(self) -> None:
        if self._waiting and self._brush.click:
            self._editor.change(self._brush.click(self._editor.now, self._cell))

    def _paint(self, cells: list[Cell]) -> None:
        value = self._editor.now
        for cell in cells:
            value = self._brush.paint(value, cell)
        self._editor.change(value, same_step=self._editor.now is not self._before)


def _line(size: Shape, start: Cell, end: Cell) -> list[Cell]:
    """A quick drag is reported only every few cells, so those in between are filled in."""
    (x, y), (end_x, end_y) = size.xy(start), size.xy(end)
    steps = max(abs(end_x - x), abs(end_y - y))
    return [
        size.cell(x + round((end_x - x) * step / steps), y + round((end_y - y) * step / steps))
        for step in range(steps + 1)
    ]


class EditingScreen(CursorScreen[bool], Generic[Value]):
    """What the board's two modes share: painting, undo and redo. True asks for the other mode."""

    CSS_PATH = "analyse.tcss"

    def __init__(self, work: AnalysisBoard, editor: Editor[Value]) -> None:
        super().__init__()
        self.work, self.editor = work, editor
        self.pointing = Pointing(0)
        self._stroke: Stroke[Value] | None = None
        self._field_size = editor.now.size

    def brush(self, cell: Cell, right_button: bool) -> Brush[Value]:
        raise NotImplementedError

    def bookmark(self) -> Screens:
        return {"analysis": ""}

    def follow_state(self) -> None:
        """Through a change of size, the cursor keeps its column and row as far as it can."""
        if (size := self.editor.now.size) != self._field_size:
            x, y = self._field_size.xy(self.pointing.cursor)
            self._field_size, self.pointing.pointer = size, None
            self.point_at(size.cell(min(x, size.width - 1), min(y, size.height - 1)))

    def needs(self, word_rows: int) -> Needs:
        return Needs(max(word_rows, WORD_ROWS_KEPT))

    def offers(self, action: str) -> bool:
        return action != "edit_redo" or self.editor.can_redo

    @property
    def saving_alert(self) -> str:
        return _("Not saving") if self.player.saving_trouble else ""

    def end_stroke(self) -> None:
        """A key can change the field under a drag, so it ends the drag."""
        self._stroke = None

    def intercept(self, key: str, action: str) -> bool:
        self.end_stroke()
        return super().intercept(key, action)

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        if await FieldScreen.take_mouse(self, event):
            return True
        if self.app.mouse_captured:  # A scrollbar is being dragged.
            return False
        with self.saying_why_not():
            return self._paint(event, self.field.cell_at(event.screen_offset))
        return True

    @contextmanager
    def saying_why_not(self) -> Iterator[None]:
        try:
            yield
        except FioritoError as error:
            self.message, self._stroke = str(error), None

    def words_with_message(self) -> str | Content:
        """A remark on how a position was read must not hide what was found in it."""
        back = _("{key} brings back what you typed.").format(key=self.name_for("edit_undo"))
        lines = self.message, self.words(), back * self.editor.covers_work
        return Content("\n").join(Content.assemble(line) for line in lines if line)

    def resize_to(self, value: Value) -> None:
        self.editor.replace(value, edited=True)

    def _paint(self, event: events.MouseEvent, cell: Cell | None) -> bool:
        if isinstance(event, events.MouseDown) and cell is not None:
            if self.player.touch and event.button == LEFT and cell != self.pointing.cursor:
                self.pointing.cursor = cell  # A finger cannot hover, so its first tap only selects.
            elif event.button in (LEFT, RIGHT):
                brush = self.brush(cell, event.button == RIGHT or event.ctrl)
                self.pointing.cursor = cell
                self._stroke = Stroke(self.editor, brush, cell)
        elif isinstance(event, events.MouseMove):
            self.pointing.pointer, self.pointing.by_mouse = cell, True
            if not event.button:  # A browser's own menu can swallow a release.
                self._stroke = None
            elif self._stroke and cell is not None:
                self.pointing.cursor = cell
                self._stroke.move_to(cell)
        elif isinstance(event, events.MouseUp) and self._stroke:
            self._stroke.release()
            self._stroke = None
        else:
            return False
        return True

    def action_edit_undo(self) -> None:
        self.editor.undo()

    def action_edit_redo(self) -> None:
        self.editor.redo()

    def switch_mode(self) -> None:
        self.work.choose_mode(not self.work.placing_mines)
        self.answer(True)
