"""The club's tables: a day's board, the week, and the best times."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from fiorito import wording
from fiorito.controller import watching
from fiorito.controller.visitor import Visitor
from fiorito.game import daily
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage.bookmark import Screens
from fiorito.storage.host import tables
from fiorito.storage.host.results import PUZZLE
from fiorito.storage.host.tables import Row
from fiorito.storage.levels import STANDARD
from fiorito.ui.actions import Scope
from fiorito.ui.club.rows import Rows
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog
from fiorito.wording.club import result_in_table

_DAY, _WEEK, _BEST = _TABLES = N_("Day"), N_("Week"), N_("Best times")
_SECONDS_BETWEEN_LOOKS = 5


class TablesScreen(Dialog[None]):
    SCOPES = Scope.CLUB
    CSS_PATH = [DIALOG_CSS, "club.tcss"]

    def __init__(self, visitor: Visitor, day: date | None, review: Then) -> None:
        super().__init__()
        self._visitor, self._day, self._review = visitor, day or daily.today(), review
        self._table = _DAY
        self._level = wording.standard_name(self.controller.setup.level) or STANDARD[0]
        self._found: list[Row] | None = None
        self._trouble = ""
        self._reading = Background(self)
        self._tabs, self._heading = Static(id="tabs"), Static(id="about")
        self._rows, self._note = Rows(), Static(id="verdict")

    def compose(self) -> ComposeResult:
        with Vertical(id="tables", classes="card") as card:
            card.border_title = _("The club")
            yield from (self._tabs, self._heading, self._rows, self._note)
        yield self.footer

    def on_mount(self) -> None:
        self._read()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_again)

    def bookmark(self) -> Screens:
        return {"club": True} if self._visitor.name else {}

    def follow_state(self) -> None:
        if not self._visitor.name:
            self.answer(None)

    def _look_again(self) -> None:
        if self.app.screen is self and not self._reading.busy:
            self._read()

    def _read(self) -> None:
        """It is read in a thread, since the club's file may be locked."""
        club, day, level = self._visitor.club, self._day, self._level
        readers: dict[str, Callable[[], list[Row]]] = {
            _DAY: partial(tables.of_day, club, day, level),
            _WEEK: partial(tables.of_week, club, day),
            _BEST: partial(tables.of_best_times, club, level),
        }
        read = readers[self._table]

        def rows_or_trouble(_budget: object) -> tuple[list[Row] | None, str]:
            try:
                return read(), ""
            except FioritoError as error:
                return None, str(error)

        self._reading.start(rows_or_trouble, self._take)

    def _take(self, answer: tuple[list[Row] | None, str]) -> None:
        rows, self._trouble = answer
        if rows is not None and rows != self._found:
            self._found, own = rows, self._visitor.folder.name
            lines = [(row.rank, row.name, result_in_table(row)) for row in rows]
            self._rows.show(lines, next((i for i, r in enumerate(rows) if r.folder == own), None))

    def _turn_to(self, table: str, level: str) -> None:
        level = STANDARD[0] if (table, level) == (_BEST, PUZZLE) else level
        self._table, self._level, self._found = table, level, None
        self._rows.show([], None)
        self._read()

    def _tab_labels(self) -> list[str]:
        """The brackets mark the open tab where there is no colour."""
        return [f"[{_(name)}]" if name == self._table else f" {_(name)} " for name in _TABLES]

    def draw(self) -> None:
        tabs = ((tab, "bold $accent" if tab[0] == "[" else "$muted") for tab in self._tab_labels())
        self._tabs.update(Content.assemble(*tabs), layout=False)
        level = Content.assemble("‹ ", (wording.level_name(self._level), "bold"), " ›")
        heading, about = level, _("Only unassisted wins played here count.")
        if self._table == _DAY:
            heading += Content.styled(f"  {self._day}", "$muted")
            about = _("Only an unassisted first try counts. After yours, you can watch the others.")
            if self._level == PUZZLE:
                about = _("A first try with no hints counts. Fewest slips win, then least time.")
        elif self._table == _WEEK:
            monday = self._day - timedelta(self._day.weekday())
            heading = Content(_("From Monday {day}").format(day=monday))
            about = _(
                "Each day gives {playing} points for playing, {winning} more for a win, "
                "and up to {place} more for a place."
            ).format(
                playing=tables.FOR_PLAYING,
                winning=tables.FOR_WINNING,
                place=tables.PLACES_WITH_POINTS,
            )
        self._heading.update(heading, layout=False)
        empty = _("Nobody is in this table yet.") + " " if self._found == [] else ""
        self._note.update(Content(self.message or self._trouble or empty + about))

    def offers(self, action: str) -> bool:
        if action == "watch_chosen":
            return self._table == _DAY and self._level != PUZZLE and bool(self._found)
        return self._table != _WEEK or not action.endswith("_value")

    async def perform(self, action: str) -> bool:
        page = self._rows.rows_in_view
        steps = {"row_up": -1, "row_down": 1, "page_up": -page, "page_down": page}
        if action in steps:
            self._rows.step(steps[action])
        return action in steps

    def action_next_table(self, step: int = 1) -> None:
        self._turn_to(_TABLES[(_TABLES.index(self._table) + step) % len(_TABLES)], self._level)

    def action_previous_table(self) -> None:
        self.action_next_table(-1)

    def action_next_value(self, step: int = 1) -> None:
        if self.offers("next_value"):
            levels = tables.LEVELS if self._table == _DAY else STANDARD
            self._turn_to(self._table, levels[(levels.index(self._level) + step) % len(levels)])

    def action_previous_value(self) -> None:
        self.action_next_value(-1)

    async def action_watch_chosen(self) -> None:
        if self._found and self.offers("watch_chosen"):
            try:
                replay = watching.try_of(self.player, self._found[self._rows.chosen], self._day)
            except FioritoError as error:
                self.message = str(error)
            else:
                await run(self._review, replay)

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        part = self.under(event)
        if part is self._rows and isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._rows.step(3 if isinstance(event, events.MouseScrollDown) else -3)
        elif part and isinstance(event, events.MouseUp):
            x, y = event.screen_offset - part.content_region.offset
            if part is self._rows and self._rows.choose_at(y):
                await self.action_watch_chosen()
            elif part is self._heading:
                self.action_next_value(-1 if x < 3 else 1)
            elif part is self._tabs:
                each = zip(_TABLES, self._tab_labels(), strict=True)
                for table in [name for name, label in each for _column in label][x : x + 1]:
                    self._turn_to(table, self._level)
        return part is not self.footer
