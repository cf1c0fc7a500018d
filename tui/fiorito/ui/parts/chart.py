"""Labelled charts that fill their widget, in characters that every terminal font has.

Textual's Sparkline has no axes and does not start from zero. textual-plot needs numpy, which takes
about as long to import as the game takes to start.
"""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import ceil, floor
from statistics import median, quantiles
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.wording import clock

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ROUND_STEPS = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600, 1800, 3600)
"""These are round both as counts and as seconds."""
_MOST_TICKS, _WIDEST_COLUMN, _LABEL_GAP = 10, 12, 4
_DOTS_AVERAGED = 5

_Grid = list[list[tuple[str, str]]]
"""Characters and their styles, with the bottom row first."""


class Bar(NamedTuple):
    label: str
    value: float
    style: str = "$secondary"


def round_step(least: float) -> int:
    """The smallest round number that is at least this large."""
    return next((step for step in _ROUND_STEPS if step >= least), 3600 * ceil(least / 3600))


def rolling_average(values: Sequence[float], span: int) -> list[float]:
    windows = (values[max(end - span, 0) : end] for end in range(1, len(values) + 1))
    return [sum(window) / len(window) for window in windows]


def highest_usual(values: Sequence[float]) -> float:
    """Leaves out what is far above the rest, so that one such value cannot flatten a chart."""
    if len(values) < _DOTS_AVERAGED:
        return max(values)
    low, _middle, high = quantiles(values, method="inclusive")
    limit = max(high + 3 * (high - low), 1.5 * high)
    return max(value for value in values if value <= limit)


class _Axis(NamedTuple):
    """A vertical scale whose round values fall exactly on rows."""

    low: int
    step: int
    steps: int
    rows_a_step: int

    @classmethod
    def covering(cls, low: float, high: float, rows: int) -> "_Axis":
        """Of the round steps that leave a line between labels, the one that draws it largest."""
        most = min(max((rows - 1) // 2, 2), _MOST_TICKS)
        step = round_step((high - low) / most)
        axes: list[_Axis] = []
        while len(axes) < 3:
            if (steps := max(ceil(high / step) - floor(low / step), 1)) <= most:
                axes.append(cls(floor(low / step) * step, step, steps, (rows - 1) // steps))
            step = round_step(step + 1)
        return max(axes, key=lambda axis: axis.rows_a_step / axis.step)

    @property
    def rows(self) -> int:
        return self.steps * self.rows_a_step + 1

    def row_of(self, value: float) -> float:
        return (value - self.low) / self.step * self.rows_a_step


class _Plot(Widget):
    """The axes and their labels. A subclass draws between them."""

    def __init__(self, tick_label: Callable[[int], str] = str) -> None:
        super().__init__()
        self._tick_label = tick_label

    def _axis(self, rows: int) -> _Axis | None:
        """There is none while there is nothing to draw."""
        raise NotImplementedError

    def _draw(self, grid: _Grid, axis: _Axis) -> dict[int, str]:
        """Fills the grid in, and returns the labels to centre under its columns."""
        raise NotImplementedError

    def render(self) -> Content:
        width, height = self.size
        if height < 5 or not (axis := self._axis(rows=height - 2)):
            return Content()
        ticks = {
            n * axis.rows_a_step: self._tick_label(axis.low + n * axis.step)
            for n in range(axis.steps + 1)
        }
        margin = max(map(len, ticks.values())) + 2
        if (room := width - margin) < 2:
            return Content()
        grid = [[(" ", "")] * room for _row in range(axis.rows)]
        labels = self._draw(grid, axis)
        lines = [
            Content.assemble(
                ((f"{ticks[y]} ┤" if y in ticks else "│").rjust(margin), "$muted"),
                *((sign * len(list(run)), style) for (sign, style), run in groupby(grid[y])),
            )
            for y in reversed(range(axis.rows))
        ]
        under = ["└".rjust(margin) + "─" * room, " " * margin + _spaced(labels, room)]
        return Content("\n").join([*lines, *(Content.styled(line, "$muted") for line in under)])


def _spaced(labels: dict[int, str], room: int) -> str:
    """A label that would touch the one after it is left out, so the last always shows."""
    line, free = "", room
    for x, label in reversed(labels.items()):
        start = min(max(x - len(label) // 2, 0), room - len(label))
        if start >= 0 and start + len(label) + 2 * bool(line) <= free:
            line, free = label.ljust(free - start) + line, start
    return (" " * free + line).rstrip()


class Points(NamedTuple):
    values: Sequence[float] = ()
    label: Callable[[int], str] = str
    """This names the value at an index, along the bottom."""


class LineChart(_Plot):
    """A line through a series. Where values are too many to fit, a point is the median of a run."""

    series = reactive(Points())

    def __init__(self, tick_label: Callable[[int], str] = str, is_share: bool = False) -> None:
        """A share's axis runs from 0 to 100. Any other covers just the usual values."""
        super().__init__(tick_label)
        self._is_share = is_share
        self._starts: list[int] = []
        self._points: list[float] = []

    def render(self) -> Content:
        values = self.series.values
        points = min(len(values), max(self.size.width - 10, 1))
        self._starts = [n * len(values) // points for n in range(points)]
        runs = pairwise([*self._starts, len(values)])
        self._points = [median(values[start:end]) for start, end in runs]
        return super().render()

    def _axis(self, rows: int) -> _Axis | None:
        if not self._points:
            return None
        if self._is_share:
            return _Axis(0, 50, 2, (rows - 1) // 2)
        return _Axis.covering(min(self._points), highest_usual(self._points), rows)

    def _draw(self, grid: _Grid, axis: _Axis) -> dict[int, str]:
        last_x = len(grid[0]) - 1
        xs = [round((n + 0.5) * last_x / len(self._points)) for n in range(len(self._points))]
        self._plot(grid, xs, [axis.row_of(point) for point in self._points])
        labels, free_from, before = {}, 0, ""
        for x, label in zip(xs, map(self.series.label, self._starts), strict=True):
            if x >= free_from and label != before:
                labels[x], before = label, label
                free_from = max(x, len(label) // 2) + len(label) + _LABEL_GAP
        return labels

    def _plot(self, grid: _Grid, xs: list[int], rows: list[float]) -> None:
        _join(grid, xs[-1], round(rows[-1]), round(rows[-1]))
        for (left, start), (right, end) in pairwise(zip(xs, rows, strict=True)):
            width = max(right - left, 1)
            steps = [round(start + (end - start) * n / width) for n in range(width + 1)]
            for x, (before, after) in enumerate(pairwise(steps), left):
                _join(grid, x, before, after)


class TrendChart(LineChart):
    """Dots over the line of their average. An arrow stands for a dot above the scale."""

    def _plot(self, grid: _Grid, xs: list[int], rows: list[float]) -> None:
        top = len(grid) - 1
        super()._plot(grid, xs, rolling_average([min(row, top) for row in rows], _DOTS_AVERAGED))
        for x, row in zip(xs, rows, strict=True):
            grid[min(round(row), top)][x] = ("•" if round(row) <= top else "▲", "$accent")


class Line(NamedTuple):
    percents: Sequence[float]
    """These are at even steps along the chart, and stop where the line does."""
    style: str
    sign: str
    """This stands at the line's end, so that it can be told without colour."""


class LinesChart(_Plot):
    """Several shares over the same time. A later line is drawn over an earlier one."""

    STEPS = 200
    lines: reactive[tuple[Sequence[Line], int]] = reactive(((), 0))
    """With them is the time that the chart spans, in milliseconds."""

    def _axis(self, rows: int) -> _Axis | None:
        return _Axis(0, 50, 2, (rows - 1) // 2) if self.lines[0] else None

    def _draw(self, grid: _Grid, axis: _Axis) -> dict[int, str]:
        (lines, ms), last = self.lines, len(grid[0]) - 1
        ends = []
        for line in lines:
            end = (len(line.percents) - 1) * last // self.STEPS
            shares = [
                *(line.percents[x * self.STEPS // last] for x in range(end)),
                line.percents[-1],
            ]
            rows = [int(axis.row_of(share)) for share in shares]
            for x, (before, after) in enumerate(pairwise([rows[0], *rows])):
                _join(grid, x, before, after, line.style)
            ends.append((rows[-1], end, line))
        for y, end, line in ends:
            for x, sign in enumerate(line.sign, max(end - len(line.sign) + 1, 0)):
                grid[y][min(x, last)] = sign, f"bold {line.style}"
        step = 1000 * round_step(ms / 1000 * 2 * _LABEL_GAP / last)
        return {at * last // max(ms, 1): clock(at) for at in range(0, ms + 1, step)}


def _join(grid: _Grid, x: int, before: int, after: int, style: str = "$secondary") -> None:
    """Draws one column of a line, which comes in on one row and leaves on another."""
    signs = dict.fromkeys(range(min(before, after), max(before, after)), "│")
    ends = "──" if before == after else "╯╭" if after > before else "╮╰"
    for y, sign in (signs | {before: ends[0], after: ends[1]}).items():
        grid[y][x] = (sign, style)


class ColumnChart(_Plot):
    """Upright bars that start from zero."""

    bars: reactive[Sequence[Bar]] = reactive(())

    def _axis(self, rows: int) -> _Axis | None:
        return _Axis.covering(0, max(bar.value for bar in self.bars), rows) if self.bars else None

    def _draw(self, grid: _Grid, axis: _Axis) -> dict[int, str]:
        bars = self.bars[: len(grid[0])]
        pitch = min(len(grid[0]) // len(bars), _WIDEST_COLUMN)
        gap, labels = int(pitch > 1), {}
        for n, bar in enumerate(bars):
            # A tick is drawn halfway up its row, so a bar ends there too.
            eighths = round(8 * axis.row_of(bar.value)) + 4 if bar.value else 0
            for y, row in enumerate(grid):
                sign = _EIGHTHS[min(max(eighths - 8 * y, 0), 8)]
                row[n * pitch + gap : (n + 1) * pitch] = [(sign, bar.style)] * (pitch - gap)
            labels[n * pitch + (pitch + gap) // 2] = bar.label
        return labels


class BarChart(Widget):
    """A line for each bar, with its label and its value."""

    bars: reactive[Sequence[Bar]] = reactive((), layout=True)

    def render(self) -> Content:
        labels = max((len(bar.label) for bar in self.bars), default=0)
        most = max((bar.value for bar in self.bars), default=0) or 1
        room = self.size.width - labels - len(str(most)) - 3
        return Content("\n").join(
            Content.assemble(
                (bar.label.ljust(labels + 2), "$muted"),
                (str(bar.value).rjust(len(str(most))), "bold"),
                (" " + "▆" * ceil(room * bar.value / most), bar.style),
            )
            for bar in self.bars
        )
