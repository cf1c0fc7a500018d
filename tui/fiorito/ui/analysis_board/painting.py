"""Painting cells with the mouse."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from fiorito.controller.analysis_board.editor import Editor, Value
from fiorito.game.shape import Cell, Shape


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
