"""What to work on: how each skill goes in the player's own games."""

from collections.abc import Callable
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fiorito.analysis.drills.drill import Finding
from fiorito.controller.training.advice import Advice, Figures, Unstudied, advise
from fiorito.game.skill import Skill
from fiorito.language import _, ngettext
from fiorito.storage.findings import Findings
from fiorito.ui.actions import Scope
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.dialog import finger_high
from fiorito.ui.parts.notice import Notice
from fiorito.ui.parts.screen import BaseScreen
from fiorito.wording import skills

_WIDEST_PAGE, _AROUND_A_ROW = 72, 5
"""The page's padding, the scrollbar, and a space at each end of a row take that many columns."""
_NAME_WIDTH, _FIGURE_WIDTH = 15, 13


class Studying:
    """Studies the games that have no findings yet, whenever its screen is the one on show.

    So a timed drill is not slowed, and two screens never study the same game.
    """

    def __init__(self, screen: BaseScreen[Any]) -> None:
        self._screen, self._background = screen, Background(screen)
        self._waiting = Unstudied(screen.player.history)

    @property
    def busy(self) -> bool:
        return self._background.busy

    def follow(self, on_show: object) -> None:
        if on_show is not self._screen:
            self._background.cancel()
        elif not self.busy:
            self._go_on()

    def _go_on(self) -> None:
        if work := self._waiting.next():
            self._background.start(work, self._record)

    def _record(self, studies: dict[int, list[Finding]]) -> None:
        self._waiting.record(studies)
        self._go_on()


def study_in_background(screen: BaseScreen[Any]) -> Studying:
    """Call it once, when the screen is mounted. The screen is redrawn after each batch."""
    studying = Studying(screen)
    screen.app.screen_change_signal.subscribe(screen, studying.follow)
    studying.follow(screen.app.screen)
    return studying


class AdviceScreen(BaseScreen[Skill]):
    """It answers with the skill to drill. The weakest is chosen until the player picks another."""

    SCOPES = Scope.ADVICE
    CSS_PATH = "advice.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-usual")]

    def __init__(self) -> None:
        super().__init__()
        self._verdict, self._source = Notice(id="advice-verdict"), Notice(id="advice-source")
        self._headings, self._list = Static(id="advice-headings"), OptionList(compact=True)
        self._list.can_focus = False
        self._advice = advise([])
        self._studying: Studying | None = None
        self._picked: Skill | None = None
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield Static(Content(_("What to work on")), id="advice-title")
        with Vertical(id="advice"):
            yield from (self._verdict, self._headings, self._list, self._source)
        yield self.footer

    def on_resize(self) -> None:
        self.redraw()

    def follow_state(self) -> None:
        self._studying = self._studying or study_in_background(self)

    @property
    def _chosen(self) -> Skill | None:
        option = self._list.highlighted_option
        return Skill(option.id) if option and option.id else None

    def offers(self, action: str) -> bool:
        return action != "drill_chosen" or self._chosen is not None

    def draw(self) -> None:
        """The findings are read again whenever anything has been written to the history."""
        database, busy = self.player.history.database, bool(self._studying and self._studying.busy)
        if (state := (database.writes, self.app.size.width)) != self._drawn:
            self._drawn, self._advice = state, advise(Findings(database).tallies())
            self._fill_list()
        self._verdict.text = self.message or _verdict(self._advice, busy)
        self._source.text = _source(self._advice, busy)

    def _fill_list(self) -> None:
        figures, weakness = self._advice.figures, self._advice.weakness
        width = min(self.app.size.width, _WIDEST_PAGE) - _AROUND_A_ROW
        wide = width >= _NAME_WIDTH + 4 * _FIGURE_WIDTH
        row: Callable[[Figures, int], Content] = _table_row if wide else _two_lines
        rows = (Option(finger_high(self, row(one, width)), one.skill) for one in figures)
        self._list.set_options(rows)
        self._headings.update(_columns("", _("Came up"), _("Missed"), _("Usual time"), _("Trend")))
        self._headings.display = wide and bool(figures)
        if listed := [one.skill for one in figures]:
            wanted = self._picked or (weakness and weakness.figures.skill)
            self._list.highlighted = listed.index(wanted) if wanted in listed else 0
            self.call_after_refresh(self._list.scroll_to_highlight)

    def action_row_up(self) -> None:
        self._list.action_cursor_up()
        self._picked = self._chosen

    def action_row_down(self) -> None:
        self._list.action_cursor_down()
        self._picked = self._chosen

    def on_option_list_option_selected(self) -> None:
        self.action_drill_chosen()

    def action_drill_chosen(self) -> None:
        if self._chosen:
            self.answer(self._chosen)


def _verdict(advice: Advice, busy: bool) -> str:
    if advice.weakness:
        figures, times_slower = advice.weakness
        if times_slower and figures.ms:
            return skills.too_slow(figures.skill, figures.ms, times_slower)
        return skills.often_missed(figures.skill, figures.missed, figures.came_up)
    if busy:
        return _("Looking through your games…")
    if advice.has_enough:
        return _("No skill stands out as weak. Choose any to drill it.")
    return _("There is too little to go on yet. Finish a few games without hints, and come back.")


def _source(advice: Advice, busy: bool) -> str:
    if not advice.games:
        return ""
    if busy:
        text = ngettext("From {count} game so far…", "From {count} games so far…", advice.games)
    else:
        text = ngettext(
            "From your moves without help in {count} game.",
            "From your moves without help in {count} recent games.",
            advice.games,
        )
    return text.format(count=advice.games)


def _columns(name: str, *figures: str) -> Content:
    return Content(f" {name:{_NAME_WIDTH}}" + "".join(f"{f:>{_FIGURE_WIDTH}}" for f in figures))


def _table_row(one: Figures, _width: int) -> Content:
    time = "–" if one.ms is None else skills.seconds(one.ms)
    counts = str(one.came_up), str(one.missed)
    return _columns(skills.name(one.skill), *counts, time, skills.trend(one.trend))


def _two_lines(one: Figures, width: int) -> Content:
    """On a phone there is no room for headings, so each figure says what it is."""

    def spread(left: str, right: str) -> str:
        return f" {left}{' ' * max(1, width - cell_len(left + right))}{right}"

    missed = _("Missed: {missed} of {count}").format(missed=one.missed, count=one.came_up)
    time = "" if one.ms is None else skills.seconds(one.ms)
    trend = "" if one.trend is None else skills.trend(one.trend)
    first = spread(skills.name(one.skill), time)
    return Content.assemble((first, "bold"), "\n", spread(missed, trend))
