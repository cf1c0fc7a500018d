"""The history's screen, with its tabs for games and for statistics."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import DataTable, Static

from fiorito import wording
from fiorito.controller import stored_games
from fiorito.controller.losses import Backlog
from fiorito.game.category import Category, Cause
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage.bookmark import Screens
from fiorito.storage.history import History
from fiorito.storage.records import Records
from fiorito.ui.actions import HISTORY, Scope
from fiorito.ui.history.details import Details
from fiorito.ui.history.games_table import GamesTable
from fiorito.ui.history.statistics import Statistics
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import Then, run
from fiorito.ui.parts.dialog import Question
from fiorito.ui.parts.notice import Notice
from fiorito.ui.parts.screen import BaseScreen


class TabBar(Widget):
    """The two tabs and the level on show. The screen takes a click on a part by the part's id."""

    def __init__(self) -> None:
        super().__init__(id="tabs")
        self._tabs = Static(id="games", classes="tab"), Static(id="statistics", classes="tab")
        self._level = Static(id="level")

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._tabs, id="pages")
        with Horizontal(id="levels"):
            yield Static("‹", id="previous-level", classes="arrow")
            yield self._level
            yield Static("›", id="next-level", classes="arrow")

    def show(self, on_statistics: bool, level: str) -> None:
        names = _("Games"), _("Statistics")
        for index, (tab, name) in enumerate(zip(self._tabs, names, strict=True)):
            # The brackets mark the open tab where there is no colour.
            tab.update(Content(f"[{name}]" if index == on_statistics else f" {name} "))
            tab.set_class(index == on_statistics, "-open")
        self._level.update(Content(level))


class LateVerdicts:
    def __init__(self, history: History, background: Background) -> None:
        self._history, self._background = history, background
        self._backlog = Backlog(history)
        self._category: Category | None = None

    def follow(self, category: Category | None) -> None:
        """Works through the losses of the category on show. With None, it stops."""
        self._category = category
        if category and not self._background.busy and (work := self._backlog.next(category)):
            self._background.start(work, self._record)

    def _record(self, causes: dict[int, Cause]) -> None:
        self._history.record_causes(causes)
        self.follow(self._category)


class HistoryScreen(BaseScreen[None]):
    """The stored games and their statistics."""

    SCOPES = HISTORY
    CSS_PATH = "history.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide"), (104, "-large")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-usual"), (37, "-tall")]

    def __init__(self) -> None:
        super().__init__()
        self._tabs, self._notice = TabBar(), Notice()
        self._table, self._statistics = GamesTable(self.player), Statistics()
        self._details = Details(self.player.history.database, Background(self))
        self._glossary = Static(id="glossary")
        self._categories: dict[Category, str] = {}
        self._category: Category | None = None
        self._on_statistics = False
        self._drawn: object = None
        self._late_verdicts = LateVerdicts(self.player.history, Background(self))

    @property
    def scope(self) -> Scope:
        return Scope.STATISTICS if self._on_statistics else Scope.GAMES

    def bookmark(self) -> Screens:
        return {"history": True}

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._table, self._statistics, self._details, self._glossary)
        yield from (self._notice, self.footer)

    def draw(self) -> None:
        """The history is read again whenever anything has been written to it."""
        writes = self.player.history.database.writes
        state = self._on_statistics, self._category, writes, self.player.settings.clock
        if state != self._drawn:
            self._drawn = state
            self._read()
        self._show_details()
        self._notice.text = self.message or ("" if self._categories else _("No games yet."))

    def _show_details(self) -> None:
        entry = None if self._on_statistics else self._table.chosen
        rank = self._table.ranks.of(entry) if entry else None
        self._details.show(entry, rank, self._table.cut_note(entry) if entry else "")

    def on_data_table_row_highlighted(self) -> None:
        self._show_details()

    def _read(self) -> None:
        self._categories = self.player.history.categories()
        if self._category not in self._categories:
            self._category, self._on_statistics = None, False
        on_statistics, category = self._on_statistics, self._category
        self._table.display, self._statistics.display = not on_statistics, on_statistics
        self._details.display = not on_statistics
        self._glossary.update(
            _("3BV is the fewest clicks without flags. 3BV/s is your speed.")
            if on_statistics
            else _("3BV is the fewest clicks without flags. ZiNi estimates them with flags.")
        )
        if category and on_statistics:
            self._statistics.show(Records.of(self.player.history.database, category))
        else:
            self._table.list_games(category)
        title = _("All levels")
        if category:
            title = wording.category_title(category, self._categories[category])
        self._tabs.show(on_statistics, title)
        # Its thread would take turns with the reading and the painting, and slow both.
        self.call_after_refresh(self._late_verdicts.follow, category if on_statistics else None)

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        part = self.under(event) if isinstance(event, events.MouseUp) else None
        if part is None or self._tabs not in part.ancestors:
            return False
        if part.id == ("games" if self._on_statistics else "statistics"):
            self.action_other_tab()
        elif part.id in ("previous-level", "level", "next-level"):
            self.action_next_value(-1 if part.id == "previous-level" else 1)
        return True

    async def perform(self, action: str) -> bool:
        page, at = self._table.rows_in_view, self._table.cursor_row
        if self._on_statistics:
            page, at = self._statistics.size.height - 1, self._statistics.scroll_offset.y
        steps = {"row_up": -1, "row_down": 1, "page_up": -page, "page_down": page, "first_row": -at}
        if action in steps and self._on_statistics:
            self._statistics.scroll_relative(y=steps[action], animate=False)
        elif action in steps:
            self._table.step(steps[action])
        return action in steps

    def action_other_tab(self) -> None:
        self._on_statistics = not self._on_statistics and bool(self._categories)
        if self._on_statistics and self._category is None:
            chosen = self._table.chosen
            self._category = chosen.category if chosen else next(iter(self._categories))

    def action_next_value(self, step: int = 1) -> None:
        choices = [*([] if self._on_statistics else [None]), *self._categories]
        self._category = choices[(choices.index(self._category) + step) % len(choices)]

    def action_previous_value(self) -> None:
        self.action_next_value(-1)

    def action_sort(self) -> None:
        self._table.sort_by()

    async def on_data_table_row_selected(self, _event: DataTable.RowSelected) -> None:
        await self.action_play_chosen()

    async def action_play_chosen(self) -> None:
        if entry := self._table.chosen:
            try:
                asked = stored_games.play(self.controller, entry.id)
                await self.app.confirm(asked, self.app.back_to_game)
            except FioritoError as error:
                self.message = str(error)

    @property
    def shows_a_secret(self) -> bool:
        return bool((entry := self._table.chosen) and self.player.history.is_secret(entry.id))

    async def with_game(self, use: Then) -> None:
        async def study(id: int) -> None:
            try:
                await run(use, self.player.history.study(id))
            except FioritoError as error:
                self.message = str(error)

        if entry := self._table.chosen:
            asked = stored_games.show_mines(self.controller, entry)
            await self.app.confirm(asked, lambda: study(entry.id))

    async def action_delete(self) -> None:
        def delete(id: int) -> None:
            try:
                stored_games.delete(self.controller, id)
            except FioritoError as error:
                self.message = str(error)

        if entry := self._table.chosen:
            text = "  ".join(self._table.cells(entry)[:4]) + "\n\n"
            text += _("The game leaves the history and the statistics for good.")
            question = Question(_("Delete this game?"), text, N_("Delete"))
            await self.app.open_screen(question, lambda _yes: delete(entry.id))

    action_close_history = BaseScreen.action_close
