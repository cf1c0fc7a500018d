"""The screen that shows where a game's clicks and time went."""

from bisect import bisect_left
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Offset
from textual.geometry import Size as ScreenSize
from textual.reactive import reactive
from textual.widget import Widget

from fiorito import wording
from fiorito.analysis.clicks.waits import Wait
from fiorito.controller.clicks import ClickReport, Stop, Topic
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.timeline import Timeline
from fiorito.language import _
from fiorito.ui.actions import Scope
from fiorito.ui.coach.hint import HintPages
from fiorito.ui.field.arrangement import CELL_SIZES, Arrangement, Needs
from fiorito.ui.field.mouse import LEFT
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.status_bar import Status
from fiorito.ui.review import figures
from fiorito.ui.review.figures import figure_row
from fiorito.ui.review.par_screen import ParScreen
from fiorito.ui.review.targets import Targets
from fiorito.wording import clicks

_Row = tuple[str, str, Topic | None]
"""A row is a label, its figure and the topic that it leads to. A heading has no figure."""
_BLANK: _Row = ("", "", None)
_MORE: _Row = ("…", "", None)
_WIDTH_FOR_BOTH = 60


class ClickTally(Widget):
    """A game's clicks beside their targets, and the totals of what could have been saved."""

    shown: reactive[tuple[list[_Row], Topic | None]] = reactive(([], None))

    @property
    def rows(self) -> int:
        return len(self.shown[0])

    def show(self, own: int, targets: Targets, report: ClickReport | None) -> None:
        counts = {
            _("Yours"): own,
            _("Par"): targets.par and targets.par.total,
            "ZiNi": targets.zini,
            _("Human ZiNi"): targets.human_zini,
        }
        rows: list[_Row] = [(_("Clicks"), "", None)]
        rows += [(name, "…" if n is None else str(n), None) for name, n in counts.items()]
        if report:
            rows += [_BLANK, (_("Clicks to save"), "", None)]
            rows += [(clicks.name(one.subject), str(one.total), one) for one in report.waste]
        if report and report.waits:
            rows += [_BLANK, (_("Long waits"), "", None)]
            for one in report.waits:
                rows.append((clicks.name(one.subject), clicks.seconds(one.total) + "s", one))
        self.shown = rows, report.topic if report else None

    def _in_sight(self) -> list[_Row]:
        """Where rows are short, the blank ones go, and the rest scroll to the chosen topic."""
        (rows, chosen), height = self.shown, self.size.height
        if len(rows) > height:
            rows = [row for row in rows if row is not _BLANK]
        at = next((y for y, row in enumerate(rows) if chosen and row[2] is chosen), 0)
        rows = rows[max(min(at + 2, len(rows)) - height, 0) :]
        return [*rows[: height - 1], _MORE] if len(rows) > height > 2 else rows

    def topic_at(self, point: Offset) -> Topic | None:
        rows, y = self._in_sight(), point.y - self.content_region.y
        return rows[y][2] if 0 <= y < len(rows) else None

    def render(self) -> Content:
        return Content("\n").join(self._line(*row) for row in self._in_sight())

    def _line(self, label: str, value: str, topic: Topic | None) -> Content:
        if not value:
            return Content.styled(label, "bold $primary")
        line = figure_row(label, value, self.size.width)
        if topic and topic is self.shown[1]:
            return Content.styled(line.plain, "bold $background on $accent")
        return line


class ClicksScreen(FieldScreen[None]):
    """Steps to each place where clicks or time went, and shows the cheaper move there."""

    SCOPES = Scope.CLICKS
    CSS_PATH = "review.tcss"

    def __init__(self, replay: Replay, targets: Targets) -> None:
        super().__init__()
        self._replay, self._targets = replay, targets
        self._timeline, self._score = Timeline(replay.game), Score.of(replay.game)
        self._tally = ClickTally()
        self._report: ClickReport | None = None
        self._pages = HintPages(Background(self), lambda page: self.reveal(page.look_at))

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._tally)

    def on_mount(self) -> None:
        self._go_to_stop()
        Background(self).ask(partial(ClickReport, self._replay.game), self._reported)
        self._targets.ask()

    def _reported(self, report: ClickReport) -> None:
        self._report = report

    @property
    def _stop(self) -> Stop | None:
        return self._report.stop if self._report else None

    def _go_to_stop(self) -> None:
        stop, timeline = self._stop, self._timeline
        self._pages.drop()
        if stop is None:
            timeline.seek(len(timeline.frames))
            return
        timeline.seek(bisect_left(timeline.frames, stop.number, key=lambda frame: frame.number))
        self.reveal(self._replay.game.moves[stop.number].cell)
        position = timeline.position
        if isinstance(stop, Wait):
            self._pages.prepare(position, partial(clicks.about_wait, stop, position))
        else:
            self._pages.show(position, [clicks.about_waste(stop, position)])

    def draw(self) -> None:
        self._tally.show(self._score.clicks, self._targets, self._report)
        super().draw()

    def view(self) -> FieldView:
        marks, stop = self._pages.marks(self.app.look), self._stop
        cursor = self._replay.game.moves[stop.number].cell if stop else None
        return FieldView(self._timeline.position, (marks,) if marks else (), cursor)

    def status(self) -> Status:
        replay, stop = self._replay, self._stop
        ms = replay.game.moves[stop.number].ms if stop else replay.time_ms
        title = " · ".join([_("Clicks"), wording.level_title(replay.setup)])
        return Status(title, "", self._timeline.mines_left, self._timeline.progress, int(ms))

    def words(self) -> str | Content:
        if (report := self._report) is None:
            return _("Thinking…")
        if report.topic is None:
            return self._overview(report)
        place = (
            _("Long waits ({topic}): {number} of {total}.")
            if isinstance(report.stop, Wait)
            else _("{topic}: {number} of {total}.")
        ).format(
            topic=clicks.name(report.topic.subject),
            number=report.index + 1,
            total=len(report.topic.stops),
        )
        page = self._pages.words(self.app.look, self.name_for("hint"))
        return Content.assemble((place, "bold"), "\n", page)

    def _overview(self, report: ClickReport) -> str:
        totals = (sum(topic.total for topic in part) for part in (report.waste, report.waits))
        about_par = _("Looking for par…")
        if par := self._targets.par:
            about_par = _("Par, the best line found for the whole board, takes {par}.")
            if self._replay.game.rules.win_needs_flags:
                about_par += " " + _("It did not need every flag, as this game did.")
            about_par = about_par.format(par=par.total)
        return clicks.overview(*totals) + "\n" + about_par

    def needs(self, word_rows: int) -> Needs:
        """On a narrow screen, the tally gives its room to the field once a stop is chosen."""
        both = min(2 * self._replay.game.level.size.width + figures.COLUMNS + 2, _WIDTH_FOR_BOTH)
        tally_first = self._stop is None or self.space.width >= both
        word_rows = max(word_rows, figures.WORD_ROWS)
        return Needs(word_rows, 0, figures.COLUMNS, tally_first, self._tally.rows)

    @property
    def cell_sizes(self) -> tuple[ScreenSize, ...]:
        """No cell is tapped here, so they may be small even on a touch screen."""
        return (*super().cell_sizes, CELL_SIZES[-1])

    def draw_words(self, words: str | Content, arranged: Arrangement) -> None:
        tally, text = figures.share_room(arranged, self._tally.rows, str(words))
        self.put(self._tally, tally)
        super().draw_words(words, arranged._replace(words=text))

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        """A click on a total goes to its first stop, and further clicks go on from there."""
        pressing = isinstance(event, events.MouseDown) and event.button == LEFT
        if not (pressing and self._report and self.under(event) is self._tally):
            return await super().take_mouse(event)
        topic = self._tally.topic_at(event.screen_offset)
        if topic and topic is self._report.topic:
            self._report.step(1)
        else:
            self._report.choose(topic if topic and topic.stops else None)
        self._go_to_stop()
        return True

    def action_next_stop(self, way: int = 1) -> None:
        if self._report:
            self._report.step(way)
            self._go_to_stop()

    def action_previous_stop(self) -> None:
        self.action_next_stop(-1)

    def action_next_topic(self, way: int = 1) -> None:
        if self._report:
            self._report.change_topic(way)
            self._go_to_stop()

    def action_previous_topic(self) -> None:
        self.action_next_topic(-1)

    def action_hint(self) -> None:
        self._pages.turn(1)

    def action_hint_back(self) -> None:
        self._pages.turn(-1)

    def offers(self, action: str) -> bool:
        return {"hint": self._pages.has_more, "hint_back": self._pages.index > 0}.get(action, True)

    async def action_par(self) -> None:
        await self.app.open_screen(ParScreen(self._replay, self._targets))

    action_close_clicks = FieldScreen.action_close
