from rich.text import Text
from textual.widgets import DataTable

from fiorito.game.category import Category
from fiorito.language import _
from fiorito.storage.history import ORDERS, Entry, History
from fiorito.wording import ENTRY_HEADINGS, entry_cells

_PAGE = 60
_WIDTHS = (11, 12, 11, 8, 7, 6, 10)
_FIGURES = range(3, 6)


class GamesTable(DataTable[Text], can_focus=False):
    """Stored games, read a page at a time as the end comes into view."""

    def __init__(self, history: History) -> None:
        super().__init__(cursor_type="row")
        self._history = history
        self._entries: list[Entry] = []
        self._category: Category | None = None
        self._order, self._descending = "date", True
        self._read = 0

    @property
    def chosen(self) -> Entry | None:
        return self._entries[self.cursor_row] if self._entries else None

    def list_games(self, category: Category | None) -> None:
        """The same list is read again with the cursor on the same row."""
        row = self.cursor_row if category == self._category else 0
        self._category = category
        self._fill()
        while self._read <= row:
            self._read_page()
        self.move_cursor(row=row)

    def _fill(self) -> None:
        self._entries, self._read = [], 0
        self.clear(columns=True)
        for order, heading, width in zip([*ORDERS, ""], ENTRY_HEADINGS, _WIDTHS, strict=True):
            arrow = ("▼" if self._descending else "▲") * (order == self._order)
            justify = "right" if len(self.columns) in _FIGURES else None
            self.add_column(Text(_(heading) + arrow, justify=justify), width=width, key=order)  # type: ignore[arg-type]
        self._read_page()

    def sort_by(self, order: str | None = None) -> None:
        """With no order named, the next one. The same order again turns it round."""
        orders = list(ORDERS)
        order = order or orders[(orders.index(self._order) + 1) % len(orders)]
        self._descending = not self._descending if order == self._order else order != "time"
        self._order = order
        self._fill()

    def step(self, rows: int) -> None:
        if self.cursor_row + rows + _PAGE // 2 >= self.row_count:
            self._read_page()
        self.move_cursor(row=max(self.cursor_row + rows, 0))

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        if event.column_key.value:
            self.sort_by(event.column_key.value)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value > old_value and new_value >= self.max_scroll_y - 3:
            self._read_page()

    def _read_page(self) -> None:
        most = max(_PAGE, self.app.size.height)
        page = self._history.entries(
            self._category, self._order, self._descending, self._read, most
        )
        self._read += most
        self._entries += page
        for entry in page:
            date, *rest = entry_cells(entry)
            self.add_row(
                *(
                    Text(
                        cell,
                        justify="right" if x in _FIGURES else None,
                        overflow="ellipsis",
                        no_wrap=True,
                    )
                    for x, cell in enumerate([date[5:], *rest])
                )
            )
