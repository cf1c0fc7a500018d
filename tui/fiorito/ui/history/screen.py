from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import DataTable, Static

from fiorito import wording
from fiorito.game.category import Category, Result
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.language import N_, _
from fiorito.storage.records import Records
from fiorito.ui.history.games_table import GamesTable
from fiorito.ui.history.statistics import Statistics
from fiorito.ui.parts.footer import KeyBar, Offer
from fiorito.ui.parts.notice import Notice
from fiorito.ui.parts.question import Question
from fiorito.ui.parts.screen import OrderedScreen
from fiorito.ui.sharing.actions import Sharing

_STUDIES = ("review", "export", "copy")
_LEVEL, _CLOSE = Offer("sideways", N_("Level"), 2, clicked="right"), Offer("close", N_("Close"))
_TABLE_OFFERS = (
    Offer("enter", N_("Play"), 1, clicked="open"),
    Offer("review", N_("Review"), 1),
    Offer("next", N_("Statistics")),
    _LEVEL,
    Offer("sort", N_("Sort"), 4),
    Offer("delete", N_("Delete"), 5),
    Offer("export", N_("Export"), 6),
    Offer("practise", N_("Practise my mistakes"), 7),
    _CLOSE,
)
_STATISTICS_OFFERS = (
    Offer("next", N_("Games")),
    _LEVEL,
    Offer("practise", N_("Practise my mistakes"), 3),
    _CLOSE,
)


class HistoryScreen(OrderedScreen[int | None]):
    """The stored games and their statistics. It answers with the id of a game to play."""

    CSS_PATH = "history.tcss"
    ENTER = "open"

    def compose(self) -> ComposeResult:
        self._tabs, self._notice, self._keys = Static(id="tabs"), Notice(), KeyBar()
        self._table, self._statistics = GamesTable(self.player.history), Statistics()
        yield from (self._tabs, self._table, self._statistics, self._notice, self._keys)

    def on_mount(self) -> None:
        self._categories = self.player.history.categories()
        self._category: Category | None = None
        self._on_statistics = False
        self._armed: object = None
        self.assistants = (Sharing(self, self._studied),)
        self._show()

    def _show(self) -> None:
        on_statistics, category = self._on_statistics, self._category
        self._table.display, self._statistics.display = not on_statistics, on_statistics
        self._keys.offers = _STATISTICS_OFFERS if on_statistics else _TABLE_OFFERS
        if category and on_statistics:
            self._statistics.show(Records.of(self.player.history.database, category))
        else:
            self._table.list_games(category)
        tabs = [
            (f"[{name}]", "bold $primary") if on_statistics == index else (f" {name} ", "$muted")
            for index, name in enumerate((_("Games"), _("Statistics")))
        ]
        title = (
            wording.category_title(category, self._categories[category])
            if category
            else _("All levels")
        )
        self._tabs.update(
            Content.assemble(*tabs, "  ", ("‹ ", "$accent"), title, (" ›", "$accent"))
        )
        self._notice.text = self.player.take_remarks() or (
            "" if self._categories else _("No games yet.")
        )

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        if isinstance(event, events.MouseUp) and self.under(event) is self._tabs:
            on_a_tab = event.screen_x < len(_("Games") + _("Statistics")) + 5
            return await self.perform("next" if on_a_tab else "right")
        return await super().take_mouse(event)

    async def perform(self, action: str) -> bool:
        page = self._table.size.height - 1
        steps = {"up": -1, "down": 1, "edge_up": -page, "edge_down": page}
        if self._on_statistics and action in (*steps, "open", "sort", "delete", *_STUDIES):
            self._statistics.scroll_relative(y=steps.get(action, 0), animate=False)
        elif action in steps:
            self._table.step(steps[action])
        elif action in _STUDIES and self._needs_second_press(action):
            key = wording.key_label(self.player.keys, action)
            message = _(
                "This game is unfinished. Press {key} again, and it will count as assisted."
            )
            self._notice.text = message.format(key=key)
        else:
            return await super().perform(action)
        return True

    def _needs_second_press(self, action: str) -> bool:
        entry = self._table.chosen
        armed, self._armed = self._armed, (action, entry)
        spoils = entry is not None and entry.result == Result.UNFINISHED and not entry.assisted
        return spoils and self.player.settings.second_press and armed != self._armed

    def _studied(self) -> Replay | None:
        if not (entry := self._table.chosen):
            return None
        self._notice.text = ""
        if entry.id == self.player.autosave.id:
            self.app.play.assists.give_away()
        try:
            return self.player.history.study(entry.id)
        except FioritoError as error:
            self._notice.text = str(error)
            return None

    async def action_review(self) -> None:
        if replay := self._studied():
            await self.app.play.doors.review(replay)

    async def action_practise(self) -> None:
        await self.app.play.doors.action_practise()

    def action_next(self) -> None:
        self._on_statistics = not self._on_statistics and bool(self._categories)
        if self._on_statistics and self._category is None:
            chosen = self._table.chosen
            self._category = chosen.category if chosen else next(iter(self._categories))
        self._show()

    def action_right(self, step: int = 1) -> None:
        categories = [*([] if self._on_statistics else [None]), *self._categories]
        self._category = categories[(categories.index(self._category) + step) % len(categories)]
        self._show()

    def action_left(self) -> None:
        self.action_right(-1)

    def action_edge_left(self) -> None:
        self._table.move_cursor(row=0)

    def action_sort(self) -> None:
        self._table.sort_by()

    def on_data_table_row_selected(self, _event: DataTable.RowSelected) -> None:
        self.action_open()

    def action_open(self) -> None:
        if entry := self._table.chosen:
            self.answer(entry.id)

    async def action_delete(self) -> None:
        if entry := self._table.chosen:
            text = "  ".join(wording.entry_cells(entry)[:4]) + "\n\n"
            text += _("The game leaves the history and the statistics for good.")
            question = Question(_("Delete this game?"), text, N_("Delete"))
            await self.app.ask(question, lambda _yes: self._delete(entry.id))

    def _delete(self, id: int) -> None:
        row, play = self._table.cursor_row, self.app.play
        if id == self.player.autosave.id:
            play.start(play.live_game.setup.fresh())
        self.player.history.delete(id)
        self._categories = self.player.history.categories()
        self._category = self._category if self._category in self._categories else None
        self._show()
        self._table.step(row)

    def action_close(self) -> None:
        self.answer(None)

    action_previous, action_history = action_next, action_close
