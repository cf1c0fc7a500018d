"""Each racer's name and bar, and the chart of how they all went."""

from collections.abc import Sequence
from string import digits
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from fiorito import wording
from fiorito.controller.racing.race import Racer
from fiorito.game.category import Result
from fiorito.language import _
from fiorito.ui.field.colours import ink_of
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.chart import Line, LinesChart
from fiorito.ui.parts.kept_lines import KeptLines

COLUMNS = 18
"""This is room for a short name and a bar."""
_WIDTH_FOR_FIGURES = 34
_LONGEST_NAME = 24
_COLOURS = "$primary", "$secondary", "$foreground"


def colour_of(racer: Racer, place: int) -> str:
    return "$accent" if racer.is_own else _COLOURS[place] if place < len(_COLOURS) else "$muted"


def _cut(name: str, width: int) -> str:
    """A number at the end is kept, since it is all that tells "Player 2" from "Player 3"."""
    number = name[len(name.rstrip(digits)) :][-2:] if cell_len(name) > width > 2 else ""
    return set_cell_size(name, width - len(number)) + number


class _Row(NamedTuple):
    place: str
    name: str
    halves: int
    """The bar is this many half characters long."""
    note: str
    colour: str


class Bars(KeptLines):
    """Rivals move many times a second, so only a row that looks different is painted again."""

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self._widths = 0, 0, 0
        self._shown: object = None

    def show(self, racers: list[Racer], safe_cells: int, room: Region, ranked: bool) -> None:
        """While someone plays beside them, the rows keep their order, which is calmer to watch."""
        # The player's own time runs on all the while, and shows only once they have won.
        each = [(one.name, one.order, one.result, one.is_away, one.mines_hit) for one in racers]
        if (state := (each, room, ranked, self.app.look)) == self._shown:
            return
        self._shown = state
        in_order = sorted(range(len(racers)), key=lambda at: each[at][1])
        places = {racers[at].name: place for place, at in enumerate(in_order)}
        # With too little room the leaders are shown, and the player whatever their place.
        shown = sorted(in_order, key=lambda at: not racers[at].is_own)[: room.height]
        racers = [racers[at] for at in sorted(shown, key=in_order.index if ranked else int)]
        notes = [self._note(racer, safe_cells, room.width, ranked) for racer in racers]
        longest = max((cell_len(racer.name) for racer in racers), default=0)
        name = min(longest, _LONGEST_NAME, room.width // 3 + 1)
        note = max([4, *map(len, notes)]) if room.width >= _WIDTH_FOR_FIGURES else 0
        widths = name, max(room.width - 4 * ranked - name - note - 1 - bool(note), 1), note
        rows = [
            _Row(
                f"{places[racer.name] + 1:>2}. " * ranked if racer.result else " " * 4 * ranked,
                racer.name,
                2 * widths[1] * racer.opened // safe_cells if racer.result else -1,
                note,
                colour_of(racer, places[racer.name] if ranked else 1),
            )
            for racer, note in zip(racers, notes, strict=True)
        ]
        before, self._rows = self._rows, rows
        if (len(before), self._widths) != (len(rows), widths):
            self._widths = widths
            self.refresh()
        elif changed := [y for y, row in enumerate(rows) if row != before[y]]:
            self.refresh(*(Region(0, y, room.width, 1) for y in changed))

    def _note(self, racer: Racer, safe_cells: int, width: int, ranked: bool) -> str:
        words = {
            Result.WON: wording.exact_time(racer.time_ms),
            Result.LOST: _("out"),
            Result.ABANDONED: _("stopped"),
            Result.UNFINISHED: _("away") * racer.is_away,
            None: _("waiting"),
        }[racer.result]
        if width < _WIDTH_FOR_FIGURES or not ranked:
            return words
        hits = f"{racer.mines_hit}{self.app.look.glyphs['mine']} " * bool(racer.mines_hit)
        return hits + (words or f"{100 * racer.opened // safe_cells}%")

    def render_line(self, y: int) -> Strip:
        plain, (name, length, note) = self.rich_style, self._widths
        if y >= len(self._rows):
            return Strip.blank(self.size.width, plain)
        row, theme = self._rows[y], self.app.look
        ink, muted = (plain + ink_of(colour[1:], theme) for colour in (row.colour, "$muted"))
        full, half, empty = "#+." if theme.ascii else "━╸·"
        filled = (full * (row.halves // 2) + half * (row.halves % 2)) * (row.halves > 0)
        rest = empty if row.halves >= 0 else " "
        bar = [
            Segment(filled, ink + Style(bold=True)),
            Segment(rest * (length - len(filled)), muted),
        ]
        if row.note and not note:  # There is no room for both.
            bar = [Segment(row.note, ink)]
        who = Segment(_cut(row.name, name) + " ", ink + Style(bold=True))
        after = Segment(f" {row.note:>{note}}" * bool(note), plain)
        strip = Strip([Segment(row.place, plain), who, *bar, after])
        return strip.adjust_cell_length(self.size.width, plain)


def chart_lines(racers: list[Racer], safe_cells: int) -> tuple[Sequence[Line], int]:
    """The player's own line lies over the others."""
    span = max([1000, *(one.splits.ms[-1] for one in racers if one.splits)])
    lines = []
    for place, racer in enumerate(sorted(racers, key=lambda racer: racer.order)):
        if splits := racer.splits:
            steps = -(-splits.ms[-1] * LinesChart.STEPS // span)
            times = (step * span / LinesChart.STEPS for step in range(steps + 1))
            percents = [100 * splits.opened_by(ms) / safe_cells for ms in times]
            lines.append(
                ((racer.is_own, -place), Line(percents, colour_of(racer, place), str(place + 1)))
            )
    return [line for _order, line in sorted(lines)], span
