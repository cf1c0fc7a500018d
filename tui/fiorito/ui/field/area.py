from typing import TYPE_CHECKING

from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Size as Room
from textual.strip import Strip
from textual.widget import Widget

from fiorito.game.setup import Drawing
from fiorito.ui.field.grid import Field
from fiorito.ui.field.layout import CHOSEN_CELL_SIZES, Fit, fit

if TYPE_CHECKING:
    from fiorito.ui.app import FioritoApp

_BARS = 2


class Stage(Widget):
    """The room between the bars: it places the field, and paints the level's drawing around it."""

    app: "FioritoApp"

    def __init__(self, rows_for_messages: int = 3) -> None:
        super().__init__()
        self.field = Field()
        self.drawing: Drawing | None = None
        self._spare_rows = _BARS + rows_for_messages
        self._fit: Fit | None = None

    def compose(self) -> ComposeResult:
        yield self.field

    def on_resize(self) -> None:
        self.arrange_field()

    def arrange_field(self) -> None:
        width, height = self.app.size
        calm_rows = height - self._spare_rows
        # Before the first layout the room is foreseen, so that the first frame is already right.
        room = self.size or Room(width, max(calm_rows, 1))
        cells = CHOSEN_CELL_SIZES[self.app.player.settings.cell_size]
        new = fit(self.field.position.size, self.drawing, room, calm_rows, cells)
        if new != self._fit:
            self._fit = new
            self.field.cell_size = new.cell
            styles = self.field.styles
            styles.offset, (styles.width, styles.height) = new.field.offset, new.field.size
            self.refresh()

    def render_line(self, y: int) -> Strip:
        text = ""
        if self._fit and 0 <= (line := y - self._fit.corner.y) < len(self._fit.lines):
            text = " " * self._fit.corner.x + self._fit.lines[line]
        style = self.rich_style
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)
