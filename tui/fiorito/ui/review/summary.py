"""The figures beside a review."""

from textual.content import Content
from textual.geometry import Offset
from textual.reactive import reactive
from textual.widget import Widget

from fiorito import wording
from fiorito.analysis.grading.grade import Grading
from fiorito.analysis.judging import Verdict
from fiorito.analysis.review import Review
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.timeline import Timeline
from fiorito.language import _
from fiorito.ui.review.figures import figure_row
from fiorito.wording import grades
from fiorito.wording.verdicts import MODES, NAMES

_SIGNS = {
    Verdict.FORCED_GUESS: "$warning",
    Verdict.NEEDLESS_GUESS: "$error",
    Verdict.BLUNDER: "$error",
}
_ROWS, _WIDTH_TO_EXPLAIN = 13, 28


class Summary(Widget):
    """A reviewed game in figures, or how far the review has got."""

    review: reactive[Review | None] = reactive(None)
    grading: reactive[Grading | None] = reactive(None)
    progress: reactive[float | None] = reactive(0.0)

    def __init__(self, timeline: Timeline, replay: Replay) -> None:
        super().__init__()
        self._score, self._mode = Score.of(replay.game), replay.guesses
        self._indexes = {frame.number: index for index, frame in enumerate(timeline.frames)}
        self._hesitation_rows: dict[int, int] = {}

    @property
    def rows(self) -> int:
        waits = len(self.review.hesitations) if self.review else 0
        return _ROWS + (waits and waits + 2)

    def hesitation_at(self, point: Offset) -> int | None:
        """Gives the place in the timeline of the hesitation listed at this point of the screen."""
        region = self.content_region
        return self._hesitation_rows.get(point.y - region.y) if region.contains(*point) else None

    def _row(self, label: str, value: object, colour: str = "") -> Content:
        return figure_row(label, value, self.size.width, colour)

    def render(self) -> Content:
        score, review = self._score, self.review
        lines = [Content.styled(_("Summary"), "bold $primary")]
        if review:
            lines += [
                self._row(_(NAMES[verdict]), count, _SIGNS.get(verdict, "") * bool(count))
                for verdict in list(Verdict)[1:]
                if (count := review.counts[verdict]) or verdict != Verdict.NOT_ANALYSED
            ]
            luck = self._row(_("Luck"), wording.chance(review.luck))
            mode = MODES.get(self._mode)
            lines += [Content(), Content.styled(_(mode), "$warning") if mode else luck]
        elif self.progress is None:
            lines += [Content(_("Not analysed")), Content()]
        else:
            lines += [self._row(_("Analysing"), f"{self.progress:.0%}"), Content()]
        if self.grading and self.grading.grade:
            lines.append(self._row(_("Grade"), grades.name(self.grading)))
        elif self.grading:
            lines.append(Content.styled(grades.name(self.grading).capitalize(), "$muted"))
        for name, value, meaning in (
            ("3BV/s", wording.figure(score.speed), _("useful clicks a second")),
            (_("Efficiency"), wording.figure(score.efficiency, ".0%"), _("useful share of clicks")),
        ):
            lines.append(self._row(name, value))
            if self.size.width >= _WIDTH_TO_EXPLAIN and self.size.height >= self.rows:
                lines.append(Content.styled(f"  {meaning}", "italic $muted"))
        if review:
            lines.append(self._row(_("Wasted clicks"), review.wasted))
        if review and review.hesitations:
            lines += [Content(), Content.styled(_("Hesitations"), "bold $primary")]
            for wait in review.hesitations:
                index = self._hesitation_rows[len(lines)] = self._indexes[wait.number]
                move = _("Move {number}").format(number=index + 1)
                lines.append(self._row(move, wording.figure(wait.ms / 1000, ".1f") + "s"))
        return Content("\n").join(lines)
