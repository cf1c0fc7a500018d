"""A level's drawing, fitted around cells of any size, and the widget that shows it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from rich.segment import Segment
from textual.reactive import reactive
from textual.strip import Strip

from fiorito.formats.text import columns
from fiorito.game.setup import Drawing
from fiorito.game.shape import Shape
from fiorito.ui.parts.kept_lines import KeptLines

Line: TypeAlias = list[str]

_ACROSS = frozenset("─━═╌╍┄┅┈┉▀▄█░▒▓")
_UPRIGHT = frozenset("│┃║╎╏┆┇┊┋▌▐█░▒▓|")
_PUNCTUATION = frozenset(".,:;!?'\"()[]")


@dataclass(frozen=True)
class Stretched:
    lines: list[Line]
    x: int
    y: int
    """With x, where the field goes."""

    @property
    def width(self) -> int:
        return len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)


def stretch(drawing: Drawing, size: Shape, width: int, height: int) -> Stretched:
    """The drawing around a field whose cells are width by height, without its outer margins."""
    lines = [columns(line) for line in drawing.lines]
    lines += [[]] * (drawing.y + size.height - len(lines))
    span = max(drawing.x + size.width, *map(len, lines))
    lines = [line + [" "] * (span - len(line)) for line in lines]
    # Counted in half columns, so that it can fall between two.
    middle = 2 * drawing.x + size.width
    lines = [_widen(line, middle, size.width * (width - 1)) for line in lines]

    tall = lines[: drawing.y]
    for y in range(drawing.y, drawing.y + size.height):
        filler = _filler(lines[y], lines[max(y - 1, 0)], lines[min(y + 1, len(lines) - 1)])
        tall += [filler] * (height // 2) + [lines[y]] + [filler] * ((height - 1) // 2)
    tall += lines[drawing.y + size.height :]

    picture = Stretched(tall, drawing.x, drawing.y)
    rows, cols = _inked(picture, size.width * width, size.height * height)
    return _keeping(picture, [*range(rows[0], rows[-1] + 1)], [*range(cols[0], cols[-1] + 1)])


def squeeze(picture: Stretched, field: tuple[int, int], room: tuple[int, int]) -> Stretched | None:
    """The picture with as many blank lines and columns removed as it takes to fit, if it can."""
    rows, cols = _inked(picture, *field)
    # One blank column stays after each inked one, or words would run together.
    cols = sorted({*cols, *(x + 1 for x in cols[:-1])})
    if len(cols) > room[0] or len(rows) > room[1]:
        return None
    return _keeping(picture, _topped_up(rows, room[1]), _topped_up(cols, room[0]))


def _widen(line: Line, middle: int, extra: int) -> Line:
    """Grows the nearest gap or frame line on each side of the middle, so text stays centred."""
    before = next((x for x in range((middle - 1) // 2, -1, -1) if _gives(line, x)), None)
    after = next((x for x in range(middle // 2, len(line)) if _gives(line, x)), None)
    left = [" " if before is None else line[before]] * (extra // 2)
    right = [" " if after is None else line[after]] * (extra - extra // 2)
    start, stop = before or 0, len(line) if after is None else after
    return line[:start] + left + line[start:stop] + right + line[stop:]


def _gives(line: Line, x: int) -> bool:
    here = line[x]
    before, after = line[x - 1] if x else " ", line[x + 1] if x + 1 < len(line) else " "
    if here == " ":
        return any(side == " " or side in _UPRIGHT for side in (before, after))
    if here in _ACROSS:
        return True
    return _is_line_art(here) and (here in (before, after) or before == after == "+")


def _filler(line: Line, above: Line, below: Line) -> Line:
    """What continues the frame's upright lines through a line that is added beside the field."""

    def continued(here: str, *neighbours: str) -> str:
        if here in _UPRIGHT or (_is_line_art(here) and here in neighbours and here not in _ACROSS):
            return here
        is_joint = re.fullmatch("[├-╋╞-╬+]", here)
        return next((other for other in neighbours if is_joint and other in _UPRIGHT), " ")

    # At the drawing's edge a line is its own neighbour, which proves nothing.
    others = [other for other in (above, below) if other is not line]
    return [continued(*column) for column in zip(line, *others, strict=True)]


def _is_line_art(column: str) -> bool:
    return columns(column) == [column] and not column.isalnum() and column not in _PUNCTUATION


def _inked(picture: Stretched, width: int, height: int) -> tuple[list[int], list[int]]:
    """The lines and the columns that hold the field or some of the drawing."""
    rows = {*range(picture.y, picture.y + height)}
    cols = {*range(picture.x, picture.x + width)}
    for y, line in enumerate(picture.lines):
        if marks := [x for x, column in enumerate(line) if column != " "]:
            rows.add(y)
            cols.update(marks)
    return sorted(rows), sorted(cols)


def _topped_up(needed: list[int], room: int) -> list[int]:
    """Adds blank ones back while there is room, first those that follow something inked."""
    blanks = [
        (blank - before, blank)
        for before, after in pairwise(needed)
        for blank in range(before + 1, after)
    ]
    return sorted(needed + [blank for _depth, blank in sorted(blanks)[: room - len(needed)]])


def _keeping(picture: Stretched, rows: list[int], cols: list[int]) -> Stretched:
    lines = [[picture.lines[y][x] for x in cols] for y in rows]
    return Stretched(lines, cols.index(picture.x), rows.index(picture.y))


class LevelDrawing(KeptLines):
    """The text that a level has around its field, which lies on top of it."""

    lines: reactive[tuple[str, ...]] = reactive(())

    def render_line(self, y: int) -> Strip:
        text, style = self.lines[y] if y < len(self.lines) else "", self.rich_style
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)
