"""The table of stored games, and how its columns fit the width."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from fiorito.controller.player import Player
from fiorito.game.category import Category
from fiorito.language import _
from fiorito.storage.history import ORDERS, Entry
from fiorito.storage.ranks import Ranks
from fiorito.ui.parts.dialog import FINGER_ROWS, is_touched
from fiorito.wording import ENTRY_HEADINGS, entry_cells

DATE, LEVEL, RESULT, TIME, BBBV, SPEED, NOTE = range(7)
"""The places of the details in `wording.entry_cells`."""
PADDING = 1

# The first of these that fits is used. Details in one column lie one above the other.
_ARRANGEMENTS = (
    ((DATE,), (LEVEL,), (RESULT,), (TIME,), (BBBV,), (SPEED,), (NOTE,)),
    ((LEVEL, DATE), (RESULT, NOTE), (TIME,), (SPEED, BBBV)),
    ((LEVEL, DATE), (RESULT, NOTE), (TIME, SPEED)),
    ((LEVEL, DATE, NOTE), (RESULT, TIME, SPEED)),
)
_LONGEST_NAME = 16
"""A level may have any name, and a longer one than this gets only what room is spare."""
_LONGEST_NOTE = 6
"""A note too takes what is spare. If that cuts it, the line under the table gives it whole."""
_PAGE = 60
_FIGURES = (TIME, BBBV, SPEED)
_WIDTH_FOR_YEARS = 100
_MARGIN, _SCROLLBAR = 1, 1


class Column(NamedTuple):
    details: tuple[int, ...]
    width: int


def _columns_for(rows: Sequence[Sequence[str]], width: int) -> list[Column]:
    """Columns that hold these rows, and share out the rest of the width."""
    needs = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    needs[LEVEL] = min(needs[LEVEL], _LONGEST_NAME)
    whole_note, needs[NOTE] = needs[NOTE], min(needs[NOTE], _LONGEST_NOTE)
    for arrangement in _ARRANGEMENTS:
        widths = [max(needs[detail] for detail in details) for details in arrangement]
        if (spare := width - sum(widths) - 2 * PADDING * len(widths)) >= 0:
            break
    noted = next(n for n, details in enumerate(arrangement) if NOTE in details)
    for_note = max(min(whole_note - widths[noted], spare), 0)
    widths[noted] += for_note
    share, rest = divmod(max(spare - for_note, 0), len(widths))
    return [
        Column(details, need + share + rest * (LEVEL in details))
        for details, need in zip(arrangement, widths, strict=True)
    ]


class GamesTable(DataTable[Text], can_focus=False):
    """Stored games, read a page at a time as the end comes into view."""

    def __init__(self, player: Player) -> None:
        super().__init__(cursor_type="row", cell_padding=PADDING, zebra_stripes=True)
        self.styles.margin, self.styles.scrollbar_size_vertical = (0, _MARGIN), _SCROLLBAR
        self._player, self._history = player, player.history
        self._entries: list[Entry] = []
        self._category: Category | None = None
        self._order, self._descending = "date", True
        self._read = 0
        self.ranks = Ranks(self._history.database)
        self._columns: list[Column] = []

    @property
    def chosen(self) -> Entry | None:
        return self._entries[self.cursor_row] if self._entries else None

    @property
    def rows_in_view(self) -> int:
        height = next((row.height for row in self.rows.values()), 1)
        return max((self.size.height - self.header_height) // height, 1)

    def cells(self, entry: Entry) -> list[str]:
        rank = self.ranks.of(entry)
        return entry_cells(entry, rank.place if rank else None, self._player.settings)

    def cut_note(self, entry: Entry) -> str:
        """The game's note, if its column is too narrow to show it whole."""
        note = self.cells(entry)[NOTE]
        widths = [column.width for column in self._columns if NOTE in column.details]
        return note if cell_len(note) > sum(widths) else ""

    def list_games(self, category: Category | None) -> None:
        """The same list is read again with the cursor on the same row."""
        row = self.cursor_row if category == self._category else 0
        self._category, self.ranks = category, Ranks(self._history.database)
        self._fill()
        while self._read <= row:
            self._read_page()
        self.move_cursor(row=row)

    def _fill(self) -> None:
        self._entries, self._read = [], 0
        self.clear()
        self._columns = []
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
        """Where details share a column, one click after another sorts by each, both ways."""
        details = self._columns[event.column_index].details
        orders = [order for detail, order in enumerate(ORDERS) if detail in details]
        if self._order in orders:
            turned = self._descending == (self._order == "time")
            self.sort_by(orders[(orders.index(self._order) + turned) % len(orders)])
        elif orders:
            self.sort_by(orders[0])

    def on_resize(self) -> None:
        self._show()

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
        self._show()

    def _show(self) -> None:
        """Adds the rows that are new, or all of them again if the columns have to change."""
        # The table's own size is unknown until it has been laid out, which may come after this.
        width = self.app.size.width - 2 * _MARGIN
        headings = [
            _(heading) + (("▼" if self._descending else "▲") if order == self._order else " ")
            for order, heading in zip([*ORDERS, ""], ENTRY_HEADINGS, strict=True)
        ]
        rows = list(map(self.cells, self._entries))
        if width < _WIDTH_FOR_YEARS:
            rows = [[_shortened(date), *rest] for date, *rest in rows]
        fitting = _columns_for([headings, *rows], width - _SCROLLBAR)
        lines = len(fitting[0].details)
        height = FINGER_ROWS if is_touched(self) else lines
        row, changed = self.cursor_row, fitting != self._columns
        if changed:
            self._columns = fitting
            self.clear(columns=True)
            self.header_height = max(lines, 1 + is_touched(self))
            for column in fitting:
                label = _cell(
                    [heading.strip() for heading in headings], column, self.header_height > lines
                )
                self.add_column(label, width=column.width)
        for cells in rows[self.row_count :]:
            self.add_row(
                *(_cell(cells, column, height - lines > 1) for column in fitting), height=height
            )
        if changed:
            self.move_cursor(row=row)


def _shortened(date: str) -> str:
    """A game of this year goes without the year, and an older one without the time of day."""
    return date[5:] if date.startswith(time.strftime("%Y")) else date[:10]


def _cell(details: list[str], column: Column, lowered: bool) -> Text:
    # A note stands clear of the figure before it, which is set to the right.
    to_the_right = column.details[0] in (*_FIGURES, NOTE)
    text = "\n" * lowered + "\n".join(details[detail] for detail in column.details)
    return Text(text, justify="right" if to_the_right else None, overflow="ellipsis", no_wrap=True)
