"""A month of days, each marked with how its boards went."""

import calendar
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Offset
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.language import _
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.dialog import is_touched

_HEADING_ROWS = 2
_WEEKS = 6


class Month(NamedTuple):
    chosen: date
    today: date
    signs: Mapping[str, tuple[str, str]]
    """A day that was played has a sign and its style."""


def month_name(day: date) -> str:
    names = _(
        "January February March April May June July August September October November December"
    )
    return names.split()[day.month - 1]


class Calendar(Widget):
    app: BaseApp
    month: reactive[Month | None] = reactive(None, layout=True)

    @property
    def _day_size(self) -> tuple[int, int]:
        """Days stand apart where there is room, and a finger needs them larger."""
        touched, (width, height) = is_touched(self), self.app.size
        return 4 + (touched and width >= 40), 1 + (touched or height >= 24)

    def _weeks(self) -> list[list[int]]:
        assert self.month
        weeks = calendar.Calendar().monthdayscalendar(*self.month.chosen.timetuple()[:2])
        return weeks + [[0] * 7] * (_WEEKS - len(weeks))  # Every month is as high as the longest.

    def render(self) -> Content:
        if not self.month:
            return Content()
        (width, height), (chosen, today, _signs) = self._day_size, self.month
        title = f"{month_name(chosen)} {chosen.year}".center(5 * width)
        later = "›" * (chosen.replace(day=1) < today.replace(day=1))
        arrows = [(sign.center(width), "bold $accent") for sign in ("‹", later)]
        weekdays = "".join(name.rjust(3).ljust(width) for name in _("Mo Tu We Th Fr Sa Su").split())
        lines = [
            Content.assemble(arrows[0], (title, "bold"), arrows[1]),
            Content.styled(weekdays, "$muted"),
            *(Content().join(self._day(n, width) for n in week) for week in self._weeks()),
        ]
        return Content("\n" * height).join(lines)

    def _day(self, number: int, width: int) -> Content:
        assert self.month
        if not number:
            return Content(" " * width)
        chosen, today, signs = self.month
        day = chosen.replace(day=number)
        sign, style = signs.get(day.isoformat(), (" ", "$muted" if day > today else ""))
        style = "bold $background on $accent" if day == chosen else style
        return Content.styled(f"{number:3}{sign}".ljust(width), style)

    def pointed_at(self, point: Offset) -> date | int | None:
        """Gives the day under the point or, for an arrow, the months to go on."""
        (width, height), (x, y) = self._day_size, point - self.content_region.offset
        column, row = x // width, y // height - _HEADING_ROWS
        if not (self.month and 0 <= column < 7 and row < _WEEKS):
            return None
        if row < 0:
            return {0: -1, 6: 1}.get(column)
        number = self._weeks()[row][column]
        return self.month.chosen.replace(day=number) if number else None
