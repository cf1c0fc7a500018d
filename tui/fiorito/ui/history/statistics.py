"""A category's records and charts, and the numbers behind them."""

from collections import Counter
from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Static

from fiorito import wording
from fiorito.game.category import Cause, RecordEffect
from fiorito.language import _, ngettext
from fiorito.storage.records import RECENT_GAMES, Records, Win, best_run
from fiorito.ui.history.details import figure_rows, figures
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.chart import (
    Bar,
    BarChart,
    ColumnChart,
    LineChart,
    Points,
    TrendChart,
    highest_usual,
    rolling_average,
    round_step,
)

_LIST_WIDTH = 28
GAMES_AVERAGED = 20
_MOST_BARS, _LATEST = 12, 300


class Statistics(VerticalScroll, can_focus=False):
    """One category's records, as rows of panels. A narrow screen stacks the panels."""

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self._totals, self._best, self._form = Static(), Static(), Static()
        self._record, self._record_date = Digits(), Static(classes="caption")
        self._endings, self._times = BarChart(), TrendChart(seconds_label)
        self._spread, self._win_rate = ColumnChart(), LineChart("{}%".format, is_share=True)
        self._without_flags, self._most_efficient = Static(), Static()
        self._speed, self._efficiency = TrendChart(tenths_label), TrendChart("{}%".format)
        self._imported = Static(id="imported", classes="caption")

    def compose(self) -> ComposeResult:
        with Container(id="summary"):
            yield _panel("totals", _("Totals"), self._totals)
            yield _panel("endings", _("How the games ended"), self._endings, self._form)
            if not self.app.controller.player.ascii:  # Large figures need box-drawing characters.
                yield _panel("record", _("Best time"), self._record, self._record_date)
        yield self._imported
        with Container(id="times"):
            yield _panel("best", _("Best times"), self._best)
            yield _panel("time", _("Time"), self._times, key=_key())
        with Container(id="speeds"):
            yield _panel("no-flags", _("Best times with no flags"), self._without_flags)
            yield _panel("speed", "3BV/s", self._speed, key=_key())
        with Container(id="efficiencies"):
            yield _panel("efficient", _("Best efficiency"), self._most_efficient)
            yield _panel("efficiency", _("Efficiency"), self._efficiency, key=_key())
        with Container(id="trends"):
            key = Content(_("over up to {count} games").format(count=GAMES_AVERAGED))
            yield _panel("win-rate", _("Win rate"), self._win_rate, key=key)
            yield _panel("spread", _("Latest wins, by time"), self._spread)

    def show(self, records: Records) -> None:
        self.set_class(not records.best_times, "-no-wins")
        self.set_class(not records.games, "-no-games")
        self.set_class(not records.all_wins, "-no-trends")
        self.set_class(bool(records.imported_wins and not records.standings), "-only-imported")
        self._totals.update(figure_rows(_totals(records), _LIST_WIDTH))
        self._endings.bars = _endings(records)
        most = _("Most wins in {count} games").format(count=RECENT_GAMES)
        run = {most: best_run(records.standings)}
        self._form.update(figures(wording.means(records.latest_times)) + "\n" + figures(run))
        no_win = _("No win here yet.") if records.imported_wins else _("No win yet.")
        self._best.update(_ranking(records.best_times, _time, no_win))
        self._without_flags.update(_ranking(records.best_without_flags, _time, _("None yet.")))
        self._most_efficient.update(_ranking(records.most_efficient, _efficiency, no_win))
        for best in records.best_times[:1]:
            self._record.update(wording.exact_time(best.time_ms))
            paused = [_("paused")] if best.paused else []
            self._record_date.update(", ".join([wording.date(best.when_ms), *paused]))
        self._show_trends(records)

    def _show_trends(self, records: Records) -> None:
        wins = records.all_wins
        seconds = [win.time_ms / 1000 for win in wins]
        self._times.series = by_date(seconds, wins)
        timed = [win for win in wins if win.time_ms]
        self._speed.series = by_date([10 * (win.speed or 0) for win in timed], timed)
        self._efficiency.series = by_date([100 * win.efficiency for win in wins], wins)
        self._spread.bars = spread(seconds)
        self._imported.display = bool(records.imported_wins)
        message = ngettext(
            "{count} imported win counts in the charts of wins, and sets no record.",
            "{count} imported wins count in the charts of wins, and set no record.",
            records.imported_wins,
        )
        self._imported.update(message.format(count=records.imported_wins))
        self._win_rate.series = win_rates(records.standings)


def _key() -> Content:
    return Content.assemble(("• ", "$accent"), _("wins"), ("  ─ ", "$secondary"), _("trend"))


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
        _("Wins in the last {count}").format(count=RECENT_GAMES): records.recent_wins,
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


def _time(win: Win) -> str:
    return wording.exact_time(win.time_ms)


def _efficiency(win: Win) -> str:
    return wording.figure(win.efficiency, ".0%")


def _ranking(wins: list[Win], figure: Callable[[Win], str], if_none: str) -> Content:
    width = max([7, *(len(figure(win)) for win in wins)])
    room = max(_LIST_WIDTH - 14 - width, 0)
    lines = [
        Content.assemble(
            (f"{place:2} ", "$muted"),
            (f"{figure(win):>{width}} ", "bold $accent" if place == 1 else "bold"),
            ((_("paused") * win.paused).ljust(room)[:room], "$warning"),
            (wording.date(win.when_ms)[:10], "$muted"),
        )
        for place, win in enumerate(wins, 1)
    ]
    return Content("\n").join(lines or [Content(if_none)])


def seconds_label(seconds: int) -> str:
    return wording.clock(1000 * seconds)


def tenths_label(tenths: int) -> str:
    return wording.figure(tenths / 10, ".1f")


def by_date(values: Sequence[float], wins: Sequence[Win]) -> Points:
    """Each value is a win's. The wins of a single day have their times too."""
    days = {wording.date(win.when_ms)[:10] for win in (*wins[:1], *wins[-1:])}
    part = slice(10 if len(days) > 1 else None)
    return Points(values, lambda n: wording.date(wins[n].when_ms)[part] if wins[n].when_ms else "–")


def win_rates(standings: str) -> Points:
    """The percentage of recent games that were won, after each of the latest games."""
    games = standings.replace(RecordEffect.ASSISTED, "")
    results = [100 * (game == RecordEffect.WIN) for game in games[-_LATEST - GAMES_AVERAGED :]]
    rates = rolling_average(results, GAMES_AVERAGED)[-_LATEST:]
    return Points(rates, lambda n: str(len(games) - len(rates) + n + 1))


def spread(seconds: Sequence[float]) -> list[Bar]:
    """How many of the latest times fall in each equal stretch, which is labelled with its start.

    Times far above the rest share the last bar.
    """
    if not (seconds := seconds[-_LATEST:]):
        return []
    highest = highest_usual(seconds)
    step = round_step((highest - min(seconds)) / (_MOST_BARS - 1))
    beyond = int(highest // step) + 1
    counts = Counter(min(int(time // step), beyond) for time in seconds)
    return [
        Bar(seconds_label(n * step) + "+" * (n == beyond), counts[n])
        for n in range(min(counts), max(counts) + 1)
    ]
