from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.wording import clock

_AVERAGE_OF = 5


class _Point(NamedTuple):
    glyph: str
    style: str


_TIME, _AVERAGE, _EMPTY = _Point("•", "$accent"), _Point("─", "$secondary"), _Point(" ", "")


def rolling_average(values: Sequence[int]) -> list[float]:
    windows = (values[max(end - _AVERAGE_OF, 0) : end] for end in range(1, len(values) + 1))
    return [sum(window) / len(window) for window in windows]


class TimesChart(Widget):
    """The latest winning times as dots, over the line of their rolling average."""

    times: reactive[Sequence[int]] = reactive(())

    def render(self) -> Content:
        width, height = self.size
        if not self.times or width < 12 or height < 2:
            return Content()
        margin = len(clock(max(self.times))) + 2
        room = width - margin
        times, averages = self.times[-room:], rolling_average(self.times)[-room:]
        low = min(*times, *averages) // 1000 * 1000
        high = max(-(-max(*times, *averages) // 1000) * 1000, low + 1000)
        step = min(room // len(times), 6)
        grid = [[_EMPTY] * room for _row in range(height)]

        def plot(x: int, ms: float, point: _Point) -> None:
            grid[round((high - ms) / (high - low) * (height - 1))][x] = point

        for x in range((len(times) - 1) * step + 1):
            index, part = divmod(x, step)
            rise = (averages[index + 1] - averages[index]) * part / step if part else 0
            plot(x, averages[index] + rise, _AVERAGE)
        for index, ms in enumerate(times):
            plot(index * step, ms, _TIME)

        labels = {0: clock(int(high)), height - 1: clock(int(low))}
        return Content("\n").join(
            Content.assemble((f"{labels.get(y, '')} │".rjust(margin), "$muted"), *row)
            for y, row in enumerate(grid)
        )
