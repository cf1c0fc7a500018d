"""Lays two fields out on one screen, each under its own heading."""

from typing import NamedTuple

from textual.geometry import Region
from textual.geometry import Size as ScreenSize

from fiorito.game.shape import Shape
from fiorito.ui.field.geometry import extent, sizes_for

HEADING_ROWS, _GAP = 2, 2
_NARROWEST_HEADING, _WIDEST_WORDS = 26, 78
_NARROW_CELL = ScreenSize(1, 1)
"""Only with these cells do two Expert fields fit in 80 columns."""


class ParLayout(NamedTuple):
    cell: ScreenSize
    headings: list[Region]
    fields: list[Region]
    words: Region


def lay_out_pair(size: Shape, space: ScreenSize, cells: tuple[ScreenSize, ...]) -> ParLayout:
    """Takes the largest cells that show both fields whole. Failing that, both fields scroll."""
    height = space.height - _word_rows(space) - 1
    beside = ScreenSize((space.width - _GAP) // 2, height - HEADING_ROWS)
    stacked = ScreenSize(space.width, (height - 1) // 2 - HEADING_ROWS)
    rooms = [beside, stacked] if beside.width >= _NARROWEST_HEADING else [stacked]
    for cell in sizes_for(size, (*cells, ScreenSize(2, 1), _NARROW_CELL)):
        field = extent(size, cell)
        for room in rooms:
            if field.width <= room.width and field.height <= room.height:
                return _placed(cell, field, room is beside, space)
    # The extra column and row are for the scrollbars.
    room = rooms[0]
    cell = _NARROW_CELL if size.width < room.width <= 2 * size.width else ScreenSize(2, 1)
    (cell,) = sizes_for(size, (cell,))
    whole = extent(size, cell) + ScreenSize(1, 1)
    view = ScreenSize(*(max(min(pair), 1) for pair in zip(room, whole, strict=True)))
    return _placed(cell, view, room is beside, space)


def _word_rows(space: ScreenSize) -> int:
    return 3 if space.width >= _WIDEST_WORDS else 5


def _placed(cell: ScreenSize, field: ScreenSize, beside: bool, space: ScreenSize) -> ParLayout:
    width = min(max(field.width, _NARROWEST_HEADING), space.width)
    height = field.height + HEADING_ROWS
    gap = min(space.width - 2 * width, 3 * _GAP)
    across, down = (width + gap, 0) if beside else (0, height + 1)
    left = (space.width - width - across) // 2
    top = max((space.height - height - down - _word_rows(space) - 1) // 2, 0)
    corners = [(left, top), (left + across, top + down)]
    span = max(width + across, min(space.width - 2, _WIDEST_WORDS))
    below = top + down + height + 1
    return ParLayout(
        cell,
        [Region(x, y, width, HEADING_ROWS) for x, y in corners],
        [Region(x + (width - field.width) // 2, y + HEADING_ROWS, *field) for x, y in corners],
        Region((space.width - span) // 2, below, span, max(space.height - below, 0)),
    )
