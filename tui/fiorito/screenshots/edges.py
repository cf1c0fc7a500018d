"""Finds the edges at which a picture may show only a part of its field."""

import numpy as np

from fiorito.game.diagram import NO_EDGE, Edge
from fiorito.screenshots.finding import Grid
from fiorito.screenshots.looks import apart, sample
from fiorito.screenshots.network import MARGIN, Array

_SAME_STRIP, _FLAT = 7, 3
"""These are in levels of colour."""


def near_the_border(grid: Grid, picture_size: tuple[int, int]) -> Edge:
    """At these edges the picture has no room for another line, so it may have cut one off."""
    (columns, rows), (width, height), edges = grid, picture_size, NO_EDGE
    for edge, room, lines in (
        (Edge.LEFT, columns.start, columns),
        (Edge.RIGHT, width - columns.end, columns),
        (Edge.TOP, rows.start, rows),
        (Edge.BOTTOM, height - rows.end, rows),
    ):
        edges |= edge if room < lines.pitch else NO_EDGE
    return edges


def cuts_through_cells(tiles: Array) -> bool:
    """Says whether what lies beyond some edge looks like the start of more cells."""
    for turns in range(4):
        strips = np.rot90(np.rot90(tiles, turns), turns, (2, 3))[:, :, :MARGIN].astype(np.float32)
        outer, inner = (part.reshape(-1, strips[0, 0].size) for part in (strips[0], strips[1:]))
        inner = inner[sample(list(range(len(inner))))]
        is_alike = np.median([apart(inner, strip).min() for strip in outer]) < _SAME_STRIP
        # A frame is the same all along its length, and cells are not.
        if is_alike and np.median(strips[0, :, 0].std(axis=1).mean(axis=1)) > _FLAT:
            return True
    return False
