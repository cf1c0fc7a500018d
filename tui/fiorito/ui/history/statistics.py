from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito import wording
from fiorito.game.category import Cause
from fiorito.language import _
from fiorito.storage.records import Records
from fiorito.ui.parts.chart import TimesChart
from fiorito.ui.parts.figures import figures


class Statistics(VerticalScroll, can_focus=False):
    """One category's records."""

    def __init__(self) -> None:
        super().__init__()
        self._totals, self._best = Static(id="totals"), Static(id="best")
        self._legend, self._chart = Static(), TimesChart()

    def compose(self) -> ComposeResult:
        yield self._totals
        with Horizontal():
            yield self._best
            yield Vertical(self._legend, self._chart)

    def show(self, records: Records) -> None:
        totals: list[dict[str, object]] = [
            {
                _("Games"): records.games,
                _("Wins"): records.wins,
                _("Win rate"): wording.figure(records.win_rate, ".0%"),
                _("Assisted, not counted"): records.assisted,
            },
            {
                _("Streak"): records.streak,
                _("Best streak"): records.best_streak,
                _("Best 3BV/s"): wording.figure(records.best_speed),
            },
            {
                _("Lost by a mistake"): records.losses[Cause.MISTAKE],
                _("By a poor guess"): records.losses[Cause.POOR_GUESS],
                _("By bad luck"): records.losses[Cause.LUCK],
                _("Abandoned"): records.abandoned,
            },
        ]
        if unknown := records.losses[Cause.UNKNOWN]:
            totals.append({_("Not analysed"): unknown})
        self._totals.update(Content("\n").join(map(figures, totals)))
        best = [
            Content.assemble(
                (f"{place:2} ", "$muted"),
                (f"{wording.exact_time(time.time_ms):>8}", "bold"),
                (f"  {wording.date(time.when_ms)[:10]}", "$muted"),
            )
            for place, time in enumerate(records.best_times, 1)
        ]
        heading = Content.styled(_("Best times"), "bold $primary")
        self._best.update(Content("\n").join([heading, *(best or [Content(_("No win yet."))])]))
        self._legend.update(
            Content.assemble(
                (_("Latest wins"), "bold $primary"),
                ("   • ", "$accent"),
                (_("time"), "$muted"),
                ("   ─ ", "$secondary"),
                (_("average of five"), "$muted"),
            )
        )
        self._legend.display = bool(best)
        self._chart.times = records.recent_times
