"""Chooses how large the cells are, and where the field and its drawing go."""

from typing import NamedTuple

from textual.geometry import Offset, Region
from textual.geometry import Size as ScreenSize

from fiorito.game.setup import Drawing
from fiorito.game.size import Size
from fiorito.ui.field.frame import squeeze, stretch

# A character is about twice as tall as it is wide, so these look square.
CELL_SIZES = (
    ScreenSize(11, 5),
    ScreenSize(7, 3),
    ScreenSize(5, 2),
    ScreenSize(4, 2),
    ScreenSize(2, 1),
)
CHOSEN_CELL_SIZES = {
    "auto": CELL_SIZES,
    "small": CELL_SIZES[-1:],
    "medium": CELL_SIZES[2:4],
    "large": CELL_SIZES[:2],
}
_LEAST_ROWS_TO_SCROLL = 12


class Layout(NamedTuple):
    cell: ScreenSize
    field: Region
    lines: tuple[str, ...] = ()
    corner: Offset = Offset()
    """Where the drawing's lines begin."""


def lay_out(
    size: Size,
    drawing: Drawing | None,
    room: ScreenSize,
    calm_rows: int,
    cells: tuple[ScreenSize, ...],
) -> Layout:
    """The largest of `cells` that shows everything.

    The top `calm_rows` are never needed for messages. Staying within them where possible means
    that the field does not move when one appears.
    """
    calm = ScreenSize(room.width, min(room.height, calm_rows))
    framed = [(drawing, space, cell) for cell in cells for space in (calm, room) if drawing]
    bare = [(None, space, cell) for space in (calm, room) for cell in cells]
    for attempt in (*framed, *bare):
        if found := _whole(size, *attempt):
            return found
    return _scrolling(size, calm if calm.height >= _LEAST_ROWS_TO_SCROLL else room, cells[-1])


def _whole(
    size: Size, drawing: Drawing | None, room: ScreenSize, cell: ScreenSize
) -> Layout | None:
    field = ScreenSize(size.width * cell.width, size.height * cell.height)
    if field.width > room.width or field.height > room.height:
        return None
    if drawing is None:
        return Layout(cell, field.region.translate(_centred(field, room)))
    picture = squeeze(stretch(drawing, size, *cell), field, room)
    if picture is None:
        return None
    corner = _centred(ScreenSize(picture.width, picture.height), room)
    region = field.region.translate(corner + Offset(picture.x, picture.y))
    return Layout(cell, region, tuple("".join(line) for line in picture.lines), corner)


def _scrolling(size: Size, room: ScreenSize, cell: ScreenSize) -> Layout:
    width, height = size.width * cell.width, size.height * cell.height
    # Each scrollbar takes a character, which can make the other one necessary.
    across = width + (height > room.height) > room.width
    down = height + across > room.height
    view = ScreenSize(min(width + down, room.width), min(height + across, room.height))
    return Layout(cell, view.region.translate(_centred(view, room)))


def _centred(inner: ScreenSize, room: ScreenSize) -> Offset:
    return Offset((room.width - inner.width) // 2, (room.height - inner.height + 1) // 2)
