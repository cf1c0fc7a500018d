"""The chart of a reviewed game's progress over time."""

from collections.abc import Mapping
from itertools import groupby

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.analysis.judging import Judgement, Verdict
from fiorito.game.timeline import Timeline
from fiorito.language import _
from fiorito.wording import clock

_ROWS_FOR_A_LEGEND = 4
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS, _GUESS, _MISTAKE = ("─", "$muted"), ("?", "bold $warning"), ("!", "bold $error")
_KNOT = ("*", "bold $primary")


class ProgressChart(Widget):
    """Progress over time, above an axis that marks knots, guesses, mistakes and the selection."""

    column = reactive(0)
    judgements: reactive[Mapping[int, Judgement]] = reactive({}, always_update=True)
    knots: reactive[Mapping[int, int]] = reactive({})

    def __init__(self, timeline: Timeline, time_ms: int, progress: float) -> None:
        super().__init__()
        self._timeline, self._time_ms, self._progress = timeline, max(time_ms, 1), progress
        self._ms = 0.0
        self._drawn: tuple[list[str], list[tuple[str, str]]] | None = None

    def point_to(self, ms: float) -> None:
        self._ms, self.column = ms, self._column_of(ms)

    @property
    def _margins(self) -> tuple[int, int]:
        """Labels take these columns on the left and on the right."""
        return len(_("cleared")) + 1, len(clock(self._time_ms)) + 1

    @property
    def _width(self) -> int:
        return max(self.size.width - sum(self._margins), 1)

    def ms_at(self, screen_x: float) -> float:
        return self._ms_of(screen_x - self.region.x - self._margins[0])

    def _ms_of(self, column: float) -> float:
        return self._time_ms * column / max(self._width - 1, 1)

    def _column_of(self, ms: float) -> int:
        return round(min(ms / self._time_ms, 1) * (self._width - 1))

    def on_resize(self) -> None:
        self._drawn = None
        self.point_to(self._ms)

    def watch_judgements(self) -> None:
        self._drawn = None

    def watch_knots(self) -> None:
        self._drawn = None

    def _draw(self) -> tuple[list[str], list[tuple[str, str]]]:
        width, frames = self._width, self._timeline.frames
        rows = self.size.height - 1 - (self.size.height >= _ROWS_FOR_A_LEGEND)
        shares = [frame.progress for frame in frames] + [self._progress]
        cleared = (shares[self._timeline.played_by(self._ms_of(x))] for x in range(width))
        heights = [max(round(8 * rows * share), 1) for share in cleared]
        area = [
            "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights)
            for row in reversed(range(rows))
        ]
        axis = [_AXIS] * width
        for frame in frames:
            judged, x = self.judgements.get(frame.number), self._column_of(frame.move.ms)
            if judged and judged.mistake:
                axis[x] = _MISTAKE
            elif frame.number in self.knots and axis[x] != _MISTAKE:
                axis[x] = _KNOT
            elif judged and judged.verdict == Verdict.FORCED_GUESS and axis[x] == _AXIS:
                axis[x] = _GUESS
        return area, axis

    def render(self) -> Content:
        if not self.size.width:
            return Content()
        if (
            self._drawn is None
            or len(self._drawn[1]) != self._width
            or len(self._drawn[0]) >= self.size.height
        ):
            self._drawn = self._draw()
        (area, axis), x = self._drawn, min(self.column, self._width - 1)
        lines = [
            Content.assemble((row[:x], "$covered"), (row[x], "$accent"), (row[x + 1 :], "$panel"))
            for row in area
        ]
        here = ("▲", "$accent") if axis[x] == _AXIS else (axis[x][0], "bold $background on $accent")
        marks = [*axis[:x], here, *axis[x + 1 :]]
        runs = [(sign * len(list(run)), style) for (sign, style), run in groupby(marks)]
        return self._labelled([*lines, Content.assemble(*runs)])

    def _labelled(self, lines: list[Content]) -> Content:
        left, axis = self._margins[0], len(lines) - 1
        before = {0: "100%", (axis - 1) // 2 + (axis > 1): _("cleared"), axis: clock(0)}
        after = {axis: f" {clock(self._time_ms)}"}
        lines = [
            Content.assemble(
                (f"{before.get(y, '')} ".rjust(left), "$muted"), line, (after.get(y, ""), "$muted")
            )
            for y, line in enumerate(lines)
        ]
        if self.size.height >= _ROWS_FOR_A_LEGEND:
            signs = [(_GUESS, _("forced guess")), (_MISTAKE, _("mistake"))]
            signs += [(_KNOT, _("knot"))] * bool(self.knots)
            legend = (Content.assemble(sign, (f" {name}", "$muted")) for sign, name in signs)
            lines.append(Content(" " * left) + Content("  ").join(legend))
        return Content("\n").join(lines)
