"""Turns a screenshot into a position, with remarks on all that is not certain."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from fiorito.formats.content import LoadedPosition
from fiorito.game.diagram import NO_EDGE, Diagram, cells_along
from fiorito.game.errors import FioritoError
from fiorito.game.level import usual_mines
from fiorito.game.shape import Cell
from fiorito.game.size import Size
from fiorito.language import _, ngettext
from fiorito.screenshots import edges, finding, picture
from fiorito.screenshots.naming import Namer
from fiorito.screenshots.network import LABELS

_CHESSBOARD = Size(8, 8)
_PAPER = 235
"""Squared paper and empty tables are lighter than this, and covered cells are not."""
_MOST_IN_DOUBT = 0.4
"""Whatever has a greater share of doubtful cells is taken for no field at all."""


def _is_a_field(diagram: Diagram, found: finding.Found) -> bool:
    """Many things are grids. One with few numbers must look like a game that is hardly begun."""
    faces = diagram.without_doubts.faces
    if sum(map(faces.count, b"12345678")) >= 3:
        return True
    is_classic = usual_mines(diagram.size) and diagram.size != _CHESSBOARD
    is_likely = found.chances[..., LABELS.index("H")].mean() > (0.1 if is_classic else 0.8)
    is_likely &= bool(is_classic) or np.median(found.tiles.min(axis=-1)) < _PAPER
    return bool(is_likely) and found.is_clean and min(found.tiles.shape[:2]) >= 8


def read(image: Image.Image) -> LoadedPosition:
    shown = picture.Picture(image)
    no_field = FioritoError(_("No Minesweeper field was found in the picture."))
    if not (found := finding.find(shown)) or min(found.grid.cells) < finding.LEAST_LINES:
        raise no_field
    if max(found.grid.cells) > finding.MOST_LINES:
        message = _("It is too large: the limit is {most} cells on a side.")
        raise FioritoError(message.format(most=finding.MOST_LINES))
    size = Size(*found.grid.cells)
    unsure_edges = edges.near_the_border(found.grid, image.size)
    is_a_part = (unsure_edges or not usual_mines(size)) and edges.cuts_through_cells(found.tiles)
    unsure_edges = ~NO_EDGE if is_a_part else unsure_edges
    at_the_edge = cells_along(unsure_edges, size)
    reading = Namer(found.tiles, found.chances, at_the_edge).read()
    diagram = Diagram(size, reading.faces, doubts=tuple(reading.doubts))
    if len(diagram.doubtful) > _MOST_IN_DOUBT * size.area or not _is_a_field(diagram, found):
        raise no_field
    cut = unsure_edges if is_a_part or reading.is_cut else NO_EDGE
    remarks = tuple(_remarks(diagram, bool(cut), at_the_edge))
    return LoadedPosition(diagram, remarks=remarks, is_picture=True, cut=cut)


def _remarks(diagram: Diagram, is_cut: bool, at_the_edge: frozenset[Cell]) -> Iterator[str]:
    yield _("The field in the picture is {size}.").format(size=diagram.size)
    if count := len(diagram.doubtful):
        message = ngettext("{count} cell is in doubt.", "{count} cells are in doubt.", count)
        yield message.format(count=count)
    if is_cut:
        yield _("The picture seems to show only a part of the field.")
        return
    if usual := usual_mines(diagram.size):
        yield _("The total is not read. For this size it is usually {count}.").format(count=usual)
    if not usual or any(diagram.faces[cell] in b"12345678" for cell in at_the_edge):
        yield _("Every edge is taken for a wall, even if the picture is only a part.")
