"""Turns a screenshot into a position, with remarks on all that is not certain."""

from PIL import Image

from fiorito.formats.content import LoadedPosition
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.level import usual_mines
from fiorito.game.size import Size
from fiorito.language import _, ngettext
from fiorito.screenshots import finding, picture
from fiorito.screenshots.naming import Namer
from fiorito.screenshots.network import LABELS

_CHESSBOARD = Size(8, 8)
_MOST_IN_DOUBT = 0.4
"""Whatever has a greater share of doubtful cells is taken for no field at all."""


def _is_a_field(diagram: Diagram, found: finding.Found) -> bool:
    """Many things are grids. One with few numbers must look like a game that is hardly begun."""
    faces = diagram.without_doubts.faces
    if sum(map(faces.count, b"12345678")) >= 3:
        return True
    is_classic = usual_mines(diagram.size) and diagram.size != _CHESSBOARD
    is_likely = found.chances[..., LABELS.index("H")].mean() > (0.1 if is_classic else 0.8)
    return bool(is_likely) and found.is_clean and min(found.tiles.shape[:2]) >= 8


def read(image: Image.Image) -> LoadedPosition:
    shown = picture.Picture(image)
    no_field = FioritoError(_("No Minesweeper field was found in the picture."))
    if not (found := finding.find(shown)):
        raise no_field
    if max(found.tiles.shape[:2]) > finding.MOST_LINES:
        message = _("It is too large: the limit is {most} cells on a side.")
        raise FioritoError(message.format(most=finding.MOST_LINES))
    size = Size(found.grid.columns.cells, found.grid.rows.cells)
    at_the_edge = frozenset(
        cell
        for axis, lines in enumerate(found.grid)
        for line, room in ((0, lines.start), (lines.cells - 1, shown.size[axis] - lines.end))
        for cell in size.cells
        if room < lines.pitch and size.xy(cell)[axis] == line
    )
    reading = Namer(found.tiles, found.chances, at_the_edge).read()
    diagram = Diagram(size, reading.faces, doubts=tuple(reading.doubts))
    count = len(diagram.doubtful)
    if count > _MOST_IN_DOUBT * size.area or not _is_a_field(diagram, found):
        raise no_field
    message = ngettext("{count} cell is in doubt.", "{count} cells are in doubt.", count)
    remarks = [_("The picture shows a {size} field.").format(size=size)]
    remarks += [message.format(count=count)] * bool(count)
    if reading.is_cut:
        remarks.append(_("Its numbers say that it goes on past the picture's edge."))
    elif usual := usual_mines(size):
        remarks.append(
            _("It does not give the total, which is usually {count}.").format(count=usual)
        )
    elif at_the_edge:
        remarks.append(_("Every edge is taken for a wall, even if the picture is only a part."))
    return LoadedPosition(diagram, remarks=tuple(remarks), is_picture=True)
