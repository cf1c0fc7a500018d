from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Static

from fiorito import wording
from fiorito.game.category import Cause
from fiorito.language import _
from fiorito.storage.records import Records
from fiorito.ui.history import trends
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.chart import Bar, BarChart, ColumnChart, LineChart, Series
from fiorito.ui.parts.figures import figure_rows

_LIST_WIDTH = 28


class Statistics(VerticalScroll, can_focus=False):
    """One category's records, as rows of panels. A narrow screen stacks the panels."""

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self._totals, self._best = Static(), Static()
        self._record, self._record_date = Digits(), Static(classes="caption")
        self._endings, self._times = BarChart(), LineChart(trends.seconds_label)
        self._spread, self._win_rate = ColumnChart(), LineChart("{}%".format, (0, 100))

    def compose(self) -> ComposeResult:
        with Container(id="summary"):
            yield _panel("totals", _("Totals"), self._totals)
            yield _panel("endings", _("How the games ended"), self._endings)
            if not self.app.controller.player.ascii:  # Large figures need box-drawing characters.
                yield _panel("record", _("Best time"), self._record, self._record_date)
        with Container(id="times"):
            yield _panel("best", _("Best times"), self._best)
            key = Content.assemble(
                ("• ", "$accent"), _("time"), ("  ─ ", "$secondary"), _("average of five")
            )
            yield _panel("latest", _("Latest wins"), self._times, key=key)
        with Container(id="trends"):
            key = Content(_("over {count} games").format(count=trends.GAMES_AVERAGED))
            yield _panel("win-rate", _("Win rate"), self._win_rate, key=key)
            yield _panel("spread", _("Latest wins, by time"), self._spread)

    def show(self, records: Records) -> None:
        self.set_class(not records.best_times, "-no-wins")
        self.set_class(not records.games, "-no-games")
        self._totals.update(figure_rows(_totals(records), _LIST_WIDTH))
        self._endings.bars = _endings(records)
        self._best.update(_best_times(records))
        for best in records.best_times[:1]:
            self._record.update(wording.exact_time(best.time_ms))
            self._record_date.update(wording.date(best.when_ms))
        seconds = [ms / 1000 for ms in records.recent_times]
        averages = trends.rolling_average(seconds, trends.WINS_AVERAGED)
        self._times.series = Series(seconds, averages, records.wins)
        self._spread.bars = trends.spread(seconds)
        self._win_rate.series = Series((), trends.win_rates(records.standings), records.games)


def _panel(id: str, title: str, *contents: Widget, key: Content | None = None) -> Widget:
    caption = Container(
        Static(title, classes="title"),
        *([Static(key, classes="caption")] if key else []),
        classes="titles",
    )
    return Vertical(caption, *contents, id=id, classes="panel")


def _totals(records: Records) -> dict[str, object]:
    return {
        _("Games"): records.games,
        _("Wins"): records.wins,
        _("Win rate"): wording.figure(records.win_rate, ".0%"),
        _("Streak"): records.streak,
        _("Best streak"): records.best_streak,
        _("Best 3BV/s"): wording.figure(records.best_speed),
        _("Assisted, not counted"): records.assisted,
    }


def _endings(records: Records) -> list[Bar]:
    bars = [
        Bar(_("Wins"), records.wins, "$success"),
        Bar(_("Lost by a mistake"), records.losses[Cause.MISTAKE], "$error"),
        Bar(_("By a poor guess"), records.losses[Cause.POOR_GUESS], "$warning"),
        Bar(_("By bad luck"), records.losses[Cause.LUCK]),
        Bar(_("Abandoned"), records.abandoned, "$muted"),
    ]
    if unknown := records.losses[Cause.UNKNOWN]:
        bars.append(Bar(_("Not analysed"), unknown, "$muted"))
    return bars


def _best_times(records: Records) -> Content:
    lines = [
        Content.assemble(
            (f"{place:2} ", "$muted"),
            (f"{wording.exact_time(time.time_ms):>10}", "bold $accent" if place == 1 else "bold"),
            (wording.date(time.when_ms)[:10].rjust(_LIST_WIDTH - 13), "$muted"),
        )
        for place, time in enumerate(records.best_times, 1)
    ]
    return Content("\n").join(lines or [Content(_("No win yet."))])
