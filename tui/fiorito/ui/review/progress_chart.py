from collections.abc import Mapping
from itertools import groupby

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.analysis.judging import Judgement, Verdict
from fiorito.game.timeline import Timeline

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS, _GUESS, _MISTAKE = ("─", "$muted"), ("?", "bold $warning"), ("!", "bold $error")


class ProgressChart(Widget):
    """Progress over time, above an axis that marks guesses, mistakes and the selected move."""

    column = reactive(0)
    judgements: reactive[Mapping[int, Judgement]] = reactive({}, always_update=True)

    def __init__(self, timeline: Timeline, time_ms: int, progress: float) -> None:
        super().__init__()
        self._timeline, self._time_ms, self._progress = timeline, max(time_ms, 1), progress
        self._ms = 0.0
        self._drawn: tuple[list[str], list[tuple[str, str]]] | None = None

    def point_to(self, ms: float) -> None:
        self._ms, self.column = ms, self._column_of(ms)

    def ms_at(self, screen_x: float) -> float:
        return self._time_ms * (screen_x - self.region.x) / max(self.size.width - 1, 1)

    def _column_of(self, ms: float) -> int:
        return round(min(ms / self._time_ms, 1) * max(self.size.width - 1, 0))

    def on_resize(self) -> None:
        self._drawn = None
        self.point_to(self._ms)

    def watch_judgements(self) -> None:
        self._drawn = None

    def _draw(self) -> tuple[list[str], list[tuple[str, str]]]:
        width, rows, frames = self.size.width, self.size.height - 1, self._timeline.frames
        shares = [frame.progress for frame in frames] + [self._progress]
        heights = [
            max(
                round(8 * rows * shares[self._timeline.played_by(self.ms_at(self.region.x + x))]), 1
            )
            for x in range(width)
        ]
        area = [
            "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights)
            for row in reversed(range(rows))
        ]
        axis = [_AXIS] * width
        for frame in frames:
            judged, x = self.judgements.get(frame.number), self._column_of(frame.move.ms)
            if judged and judged.mistake:
                axis[x] = _MISTAKE
            elif judged and judged.verdict == Verdict.FORCED_GUESS and axis[x] == _AXIS:
                axis[x] = _GUESS
        return area, axis

    def render(self) -> Content:
        if not self.size.width:
            return Content()
        if self._drawn is None or len(self._drawn[1]) != self.size.width:
            self._drawn = self._draw()
        (area, axis), x = self._drawn, min(self.column, self.size.width - 1)
        lines = [
            Content.assemble((row[:x], "$covered"), (row[x], "$accent"), (row[x + 1 :], "$panel"))
            for row in area
        ]
        here = ("▲", "$accent") if axis[x] == _AXIS else (axis[x][0], "bold $background on $accent")
        marks = [*axis[:x], here, *axis[x + 1 :]]
        runs = [(sign * len(list(run)), style) for (sign, style), run in groupby(marks)]
        return Content("\n").join([*lines, Content.assemble(*runs)])
