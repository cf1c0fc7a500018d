"""A table of names and results, which draws only the rows in view however long it is."""

from textual.content import Content
from textual.widget import Widget

from fiorito.language import _
from fiorito.ui.parts.dialog import is_touched

Line = tuple[int | None, str, str]
"""This is a rank, a name and a result."""


class Rows(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._own: int | None = None
        self.chosen = self._top = 0

    @property
    def _row_height(self) -> int:
        return 2 if is_touched(self) else 1

    @property
    def rows_in_view(self) -> int:
        return max(self.size.height // self._row_height, 1)

    def show(self, lines: list[Line], own: int | None) -> None:
        """A new table opens at the player's own row. In one that has grown, the choice stays."""
        names = [name for _rank, name, _result in lines]
        before = self._lines[self.chosen][1] if self._lines else None
        self.chosen = names.index(before) if before in names else own or 0
        self._lines, self._own, self._top = lines, own, self._top if before else 0
        self.refresh()

    def step(self, rows: int) -> None:
        self.chosen = max(min(self.chosen + rows, len(self._lines) - 1), 0)
        self.refresh()

    def choose_at(self, y: int) -> bool:
        """Returns whether that row was the chosen one already."""
        before, row = self.chosen, self._top + y // self._row_height
        if row < len(self._lines):
            self.step(row - before)
        return row == before

    def render(self) -> Content:
        self._top = min(max(self._top, self.chosen - self.rows_in_view + 1), self.chosen)
        shown = range(len(self._lines))[self._top :][: self.rows_in_view]
        return Content("\n" * self._row_height).join(map(self._line, shown))

    def _line(self, row: int) -> Content:
        rank, name, result = self._lines[row]
        place = f"{'›' if row == self.chosen else ' '}{rank or '':>{len(str(len(self._lines)))}}  "
        who = Content(_("{name} (you)").format(name=name) if row == self._own else name)
        room = max(self.size.width - len(place) - len(result) - 2, 1)
        line = Content.assemble(place, who.truncate(room, ellipsis=True, pad=True), f" {result} ")
        if row == self.chosen:
            return line.stylize("bold $background on $accent")
        return line.stylize("bold $primary") if row == self._own else line
