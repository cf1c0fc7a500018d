"""Chooses how large the cells are, and keeps the status bar, the field and the words together.

The words go in a panel beside the field where there is room, and otherwise below it. Their room is
kept for them either way, so the field does not move when they appear.
"""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Offset, Region
from textual.geometry import Size as ScreenSize

from fiorito.game.setup import Drawing
from fiorito.game.shape import Shape
from fiorito.ui.field.drawing import squeeze, stretch
from fiorito.ui.field.geometry import extent, sizes_for

# A character is about twice as tall as it is wide, so these look square.
CELL_SIZES = tuple(
    ScreenSize(*size) for size in ((11, 5), (9, 4), (7, 3), (6, 3), (5, 2), (3, 1), (2, 1))
)
CHOSEN_CELL_SIZES = {
    "auto": CELL_SIZES,
    "small": CELL_SIZES[-1:],
    "medium": CELL_SIZES[4:6],
    "large": CELL_SIZES[:4],
    "touch": CELL_SIZES[:5],
}

_MARGIN, _GAP = 1, 2
_NARROWEST_PANEL, _USUAL_PANEL, _WIDEST_PANEL, _LOWEST_PANEL = 30, 38, 46, 12
_WIDEST_WORDS, _NARROWEST_STATUS = 78, 78
_ROWS_KEPT, _ROWS_LIKED = 3, 15
"""Words below the field always have the first of these, and the field is centred for the second."""
_LEAST_ROWS_TO_SCROLL = 12


class Needs(NamedTuple):
    """What a screen has to show besides the field."""

    word_rows: int = 0
    """The words now on show would take this many rows below the field."""
    chart_rows: int = 0
    """At least this many rows are wanted right under the field."""
    aside: int = 0
    """This many columns are wanted beside the field, where there is no room for a panel."""
    aside_first: bool = False
    """Those columns matter more than the size of the cells."""
    aside_rows: int = 0
    """What goes beside the field is this high, which may be more than the field is."""


class Arrangement(NamedTuple):
    cell: ScreenSize
    field: Region
    status: Region
    words: Region
    beside: bool
    """The words are in a panel beside the field."""
    chart: Region
    aside: Region
    drawing: Region
    lines: tuple[str, ...]


class _Block(NamedTuple):
    """This is the field with its drawing, before it has a place on the screen."""

    cell: ScreenSize
    size: ScreenSize
    field: Region
    lines: tuple[str, ...] = ()


def words_width(space: ScreenSize) -> int:
    """Words below the field have at least this many columns."""
    return max(min(space.width - 2 * _MARGIN, _WIDEST_WORDS), 1)


def arrange(
    size: Shape,
    drawing: Drawing | None,
    space: ScreenSize,
    cells: tuple[ScreenSize, ...],
    needs: Needs,
) -> Arrangement:
    """Takes the largest of `cells` that shows everything. A drawing matters more than they do."""
    rooms, cells = list(_rooms(space, needs)), sizes_for(size, cells)
    drawing = None if size.is_staggered else drawing
    for frame in dict.fromkeys((drawing, None)):
        for cell in cells:
            for beside, room in rooms:
                if block := _whole(size, frame, room, cell):
                    return _placed(block, beside, space, needs)
    roomy, smallest = rooms[-1][1], cells[-1]
    tight = roomy.with_height(roomy.height + max(_ROWS_KEPT - needs.word_rows, 0))
    beside, room = rooms[0]
    if block := _whole(size, None, tight, smallest):
        return _placed(block, False, space, needs)
    if not (beside and extent(size, smallest).width < room.width):
        beside, room = False, roomy if roomy.height >= _LEAST_ROWS_TO_SCROLL else tight
    return _placed(_scrolling(size, room, smallest), beside, space, needs)


def _rooms(space: ScreenSize, needs: Needs) -> Iterator[tuple[bool, ScreenSize]]:
    """Yields the room for the field with the words beside it, and then with them below."""
    height = space.height - 1 - needs.chart_rows
    if space.height >= _LOWEST_PANEL:
        yield True, ScreenSize(space.width - 2 * _MARGIN - _GAP - _NARROWEST_PANEL, height)
    width = space.width - (needs.aside + _MARGIN + 1) * needs.aside_first
    yield False, ScreenSize(width, height - max(needs.word_rows, _ROWS_KEPT))


def _whole(
    size: Shape, drawing: Drawing | None, room: ScreenSize, cell: ScreenSize
) -> _Block | None:
    field = extent(size, cell)
    if field.width > room.width or field.height > room.height:
        return None
    if drawing is None:
        return _Block(cell, field, field.region)
    if (picture := squeeze(stretch(drawing, size, *cell), field, room)) is None:
        return None
    whole, lines = ScreenSize(picture.width, picture.height), tuple(map("".join, picture.lines))
    return _Block(cell, whole, field.region.translate((picture.x, picture.y)), lines)


def _scrolling(size: Shape, room: ScreenSize, cell: ScreenSize) -> _Block:
    width, height = extent(size, cell)
    # Each scrollbar takes a character, which can make the other one necessary.
    across = width + (height > room.height) > room.width
    down = height + across > room.height
    view = ScreenSize(
        max(min(width + down, room.width), 1), max(min(height + across, room.height), 1)
    )
    return _Block(cell, view, view.region)


def _placed(block: _Block, beside: bool, space: ScreenSize, needs: Needs) -> Arrangement:
    width, height = block.size
    spare_columns = space.width - width - _MARGIN
    if beside:
        # The panel gives up some of its width to let the field stand nearer the middle.
        centred = (space.width - width) // 2 - _MARGIN - _GAP
        liked = min(max(centred, _USUAL_PANEL), _WIDEST_PANEL)
        column = min(spare_columns - _MARGIN - _GAP, liked) + _GAP
    else:
        column = needs.aside + 1 if 0 < needs.aside < spare_columns else 0
    x = (space.width - width - column * (not beside)) // 2
    x = min(x, spare_columns - column) if column else x
    if column and needs.aside_rows:
        word_rows = max(needs.word_rows, _ROWS_KEPT)
        # A panel holds the words too, which take about twice the rows there.
        wanted, below = (
            (needs.aside_rows + 2 * word_rows, 0) if beside else (needs.aside_rows, word_rows)
        )
        height = max(height, min(wanted, space.height - 1 - needs.chart_rows - below))
    top, y, chart_rows = _rows(height, beside, space, needs)
    whole = Region(x, y, width, height)
    # Bars and words span the field and what is beside it, but are never too narrow to read.
    span = max(width + column, min(_NARROWEST_STATUS if beside else _WIDEST_WORDS + 2, space.width))
    left = max(min(x - (span - width - column) // 2, space.width - span), 0)
    text = Region(left, 0, span, space.height).intersection(space.region.shrink((0, 1, 0, 1)))
    apart = chart_rows > needs.chart_rows + 1
    chart = Region(text.x, whole.bottom + apart, text.width, chart_rows - apart)
    if beside:
        chart = chart.intersection(Region(0, 0, whole.right, space.height))
        words = Region(whole.right + _GAP, y, column - _GAP, space.height - y)
    else:
        below = chart.bottom + (space.height - chart.bottom > max(needs.word_rows, _ROWS_KEPT))
        words = Region(text.x, below, text.width, max(space.height - below, 0))
    aside = Region(whole.right + 1, y, column - 1, height) if column and not beside else Region()
    field, status = block.field.translate(Offset(x, y)), Region(left, top, span, 1)
    drawing = Region(x, y, *block.size)
    return Arrangement(block.cell, field, status, words, beside, chart, aside, drawing, block.lines)


def _rows(height: int, beside: bool, space: ScreenSize, needs: Needs) -> tuple[int, int, int]:
    """Returns the status bar's row, the field's first row, and the chart's height."""
    kept, needed = (0, 0) if beside else (_ROWS_KEPT, max(needs.word_rows, _ROWS_KEPT))
    spare = space.height - 1 - height - needs.chart_rows
    chart_rows = needs.chart_rows + min(max(spare - 2 * kept - 2, 0), 3 * needs.chart_rows)
    spare -= chart_rows - needs.chart_rows
    gap = spare > needed + (not beside)
    top = min((spare - gap - (0 if beside else _ROWS_LIKED)) // 2, spare - gap - needed)
    return max(top, 0), max(top, 0) + 1 + gap, chart_rows
