from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Size as ScreenSize
from textual.strip import Strip
from textual.widget import Widget

from fiorito.ui.field.grid import Field
from fiorito.ui.field.layout import CHOSEN_CELL_SIZES, Layout, lay_out
from fiorito.ui.field.view import FieldView

_BARS = 2


class FieldArea(Widget):
    """The space between the bars: it places the field, and paints the level's drawing around it."""

    def __init__(self, rows_for_messages: int = 3) -> None:
        super().__init__()
        self.field = Field()
        self._spare_rows = _BARS + rows_for_messages
        self._cell_sizes = ""
        self._placed: Layout | None = None

    def compose(self) -> ComposeResult:
        yield self.field

    def show(self, view: FieldView | None, cell_sizes: str) -> None:
        """With no view, the area is empty."""
        field, before = self.field, self.field.view
        if field.display != bool(view):
            field.display = bool(view)
        if view:
            field.heed_theme_rules()
            field.view = view
            same = (view.position.size, view.drawing) == (before.position.size, before.drawing)
            if not same or cell_sizes != self._cell_sizes:
                self._cell_sizes = cell_sizes
                self._place_field()

    def on_resize(self) -> None:
        if self._cell_sizes:
            self._place_field()

    def _place_field(self) -> None:
        (width, height), view = self.app.size, self.field.view
        calm_rows = height - self._spare_rows
        # Before the first layout the space is foreseen, so that the first frame is already right.
        space = self.size or ScreenSize(width, max(calm_rows, 1))
        cells = CHOSEN_CELL_SIZES[self._cell_sizes]
        new = lay_out(view.position.size, view.drawing, space, calm_rows, cells)
        if new != self._placed:
            self._placed = new
            self.field.cell_size = new.cell
            styles = self.field.styles
            styles.offset, (styles.width, styles.height) = new.field.offset, new.field.size
            self.refresh()

    def render_line(self, y: int) -> Strip:
        text, placed = "", self._placed
        if placed and 0 <= (line := y - placed.corner.y) < len(placed.lines):
            text = " " * placed.corner.x + placed.lines[line]
        style = self.rich_style
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)
