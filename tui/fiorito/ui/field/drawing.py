from rich.segment import Segment
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget


class LevelDrawing(Widget):
    """The text that a level has around its field, which lies on top of it."""

    lines: reactive[tuple[str, ...]] = reactive(())

    def render_line(self, y: int) -> Strip:
        text, style = self.lines[y] if y < len(self.lines) else "", self.rich_style
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)
