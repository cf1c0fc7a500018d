"""The step that shows a grid, and asks what its unknown or doubtful marks mean."""

from collections.abc import Callable

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.formats.content import Content as Loaded
from fiorito.formats.grids.legend import Marks
from fiorito.formats.grids.reading import UnclearMarks
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS
from fiorito.ui.parts.form import Choice, Form

MOST_MARKS = 6
"""A text with more unknown marks than this is no grid."""
_ROWS_SHOWN, _COLUMNS_SHOWN, _WIDEST_MARK = 10, 34, 8


class MarksDialog(Form[Loaded]):
    SCOPES = Scope.MARKS
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]
    AUTO_FOCUS = "Choice"

    def __init__(self, unclear: UnclearMarks, read: Callable[[Marks], Loaded]) -> None:
        super().__init__()
        self._unclear, self._read = unclear, read
        self._grid, self._note = Static(id="grid"), Static(id="verdict")
        self._choices: dict[str, Choice] = {}
        self._card = VerticalScroll(id="marks", classes="card", can_focus=False)

    def compose(self) -> ComposeResult:
        self._card.border_title = _("What do these marks mean?")
        with self._card:
            yield from (self._grid, *self._ask(self._unclear), self._note)
        yield self.footer

    def _ask(self, unclear: UnclearMarks) -> list[Choice]:
        """Shows the part of the grid in which the first of the marks stands."""
        meanings = {"covered": _("covered"), "blank": _("open blank")}
        meanings |= {"flag": _("flag"), "mine": _("flower")}
        either_way = not any(row.unknown for row in unclear.rows)
        new = {
            mark: Choice(repr(plain(mark)[:_WIDEST_MARK]), meanings, meaning)
            for mark, meaning in unclear.likely().items()
        }
        self._choices |= new
        advice = _("If that is a slip, close this and mend it.") * (not either_way)
        self._note.update(Content(f"{plain(unclear.reason)} {advice}"))
        y = next(y for y, row in enumerate(unclear.rows) if unclear.marks[0] in row.cells)
        left = max(unclear.rows[y].cells.index(unclear.marks[0]) - _COLUMNS_SHOWN + 2, 0)
        rows = unclear.rows[max(y - _ROWS_SHOWN + 2, 0) :][:_ROWS_SHOWN]
        shown = [row.cells[left : left + _COLUMNS_SHOWN] for row in rows]
        width = min(max(cell_len(plain(cell)) for row in shown for cell in row), _WIDEST_MARK) + 1

        def drawn(cell: str) -> tuple[str, str]:
            return set_cell_size(plain(cell), width), "bold $accent" * (cell in self._choices)

        self._grid.update(Content("\n").join(Content.assemble(*map(drawn, row)) for row in shown))
        return [*new.values()]

    async def action_load_marked(self) -> None:
        try:
            self.answer(self._read({mark: box.value for mark, box in self._choices.items()}))
        except FioritoError as error:
            if isinstance(error, UnclearMarks) and len(self._choices) < 2 * MOST_MARKS:
                await self._card.mount_all(self._ask(error), before=self._note)
            else:
                self._note.update(Content.styled(str(error)[-300:], "$error"))
