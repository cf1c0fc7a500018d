"""Changes to a position, each of which returns a new one, and where typing goes next."""

from dataclasses import replace

from fiorito.game.diagram import NO_EDGE, Diagram, Edge
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION
from fiorito.game.shape import MAX_SIDE, Cell, Shape
from fiorito.game.size import Size
from fiorito.language import _


def all_covered(size: Shape) -> Diagram:
    """Whoever types a position in means the flags that they type."""
    return Diagram(size, size.all_covered, trusts_flags=True)


def cleared(diagram: Diagram) -> Diagram:
    return replace(all_covered(diagram.size), mines=diagram.mines, goes_on=diagram.goes_on)


def with_face(diagram: Diagram, cell: Cell, face: int) -> Diagram:
    """The doubtful cells that looked like this one get the face too."""
    if cell in diagram.beyond or cell in diagram.size.holes:
        return diagram
    if alike := next((group for group in diagram.doubts if cell in group), None):
        each = (face if other in alike else old for other, old in enumerate(diagram.faces))
        return replace(diagram, faces=bytes(each))
    faces = diagram.faces[:cell] + bytes([face]) + diagram.faces[cell + 1 :]
    supposing = face == FLAG and not diagram.trusts_flags
    supposed = diagram.supposed | {cell} if supposing else diagram.supposed - {cell}
    return replace(diagram, faces=faces, supposed=supposed)


def confirmed(diagram: Diagram, cell: Cell) -> Diagram:
    """A click may be only one step towards the right face, so it does not end a doubt by itself."""
    if cell not in diagram.doubtful:
        return diagram
    return replace(diagram, doubts=tuple(group for group in diagram.doubts if cell not in group))


def opened_face(diagram: Diagram, cell: Cell) -> int:
    """A cell opens as the number of flags around it, which is often right and always quick."""
    return BLANK + sum(diagram.faces[other] == FLAG for other in diagram.size.neighbours(cell))


def opened(diagram: Diagram, cell: Cell) -> Diagram:
    is_covered = diagram.position.can_open(cell)
    return with_face(diagram, cell, opened_face(diagram, cell)) if is_covered else diagram


def flagged(diagram: Diagram, cell: Cell) -> Diagram:
    return with_face(diagram, cell, FLAG) if diagram.position.can_open(cell) else diagram


def covered(diagram: Diagram, cell: Cell) -> Diagram:
    return with_face(diagram, cell, COVERED)


def counted_up(diagram: Diagram, cell: Cell) -> Diagram:
    most = len(diagram.size.neighbours(cell))
    return with_face(diagram, cell, BLANK + (diagram.position.number(cell) + 1) % (most + 1))


def next_face(diagram: Diagram, cell: Cell) -> Diagram:
    """A doubtful cell may be anything, so clicks take it through every face."""
    faces = DIGITS + bytes([COVERED, FLAG, QUESTION])
    return with_face(diagram, cell, faces[(faces.index(diagram.faces[cell]) + 1) % len(faces)])


def within(diagram: Diagram, cell: Cell) -> Cell:
    """Returns the nearest cell that does not lie beyond an edge."""
    (x, y), columns, rows = diagram.size.xy(cell), diagram.columns, diagram.rows
    x, y = min(max(x, columns[0]), columns[-1]), min(max(y, rows[0]), rows[-1])
    return diagram.size.cell_near(y * diagram.size.width + x)


def along(diagram: Diagram, cell: Cell, step: int) -> Cell:
    """Goes forwards or back in reading order, and stops at either end."""
    if diagram.size.holes:
        cells = diagram.size.cells
        return cells[min(max(cells.index(cell) + step, 0), len(cells) - 1)]
    (x, y), columns, rows = diagram.size.xy(cell), diagram.columns, diagram.rows
    row, column = divmod(rows.index(y) * len(columns) + columns.index(x) + step, len(columns))
    return diagram.size.cell(columns[column], rows[row]) if 0 <= row < len(rows) else cell


def next_row(diagram: Diagram, cell: Cell) -> Cell:
    y = diagram.size.xy(cell)[1] + 1
    row = (diagram.size.cell(x, y) for x in diagram.columns if diagram.size.holds(x, y))
    return next(row, cell) if y in diagram.rows else cell


def own_size(diagram: Diagram) -> Shape:
    """Leaves out the lines that stand for what lies beyond."""
    return Size(len(diagram.columns), len(diagram.rows)) if diagram.goes_on else diagram.size


def resized(
    diagram: Diagram, size: Shape, goes_on: Edge = NO_EDGE, mines: int | None = None
) -> Diagram:
    """The top left corner stays where it is. Each edge that goes on adds a line to `size`.

    Any other shape than a rectangle is kept for as long as its sides are.
    """
    if not (goes_on or diagram.goes_on) and size == Size(diagram.size.width, diagram.size.height):
        return replace(diagram, mines=mines)
    left, top = Edge.LEFT in goes_on, Edge.TOP in goes_on
    width = left + size.width + (Edge.RIGHT in goes_on)
    height = top + size.height + (Edge.BOTTOM in goes_on)
    if max(width, height) > MAX_SIDE:
        message = _("An edge that goes on takes a line, and a side can have only {most}.")
        raise FioritoError(message.format(most=MAX_SIDE))
    faces, kept = bytearray([COVERED]) * (width * height), min(len(diagram.columns), size.width)
    moved: dict[Cell, Cell] = {}
    marked = diagram.supposed | diagram.doubtful
    for y, old_y in enumerate(diagram.rows[: size.height], top):
        start, old_start = y * width + left, old_y * diagram.size.width + diagram.columns.start
        faces[start : start + kept] = diagram.faces[old_start : old_start + kept]
        moved |= {old_start + x: start + x for x in range(kept) if old_start + x in marked}
    supposed, *doubts = (
        frozenset(moved[cell] for cell in cells if cell in moved)
        for cells in (diagram.supposed, *diagram.doubts)
    )
    return Diagram(
        Size(width, height),
        bytes(faces).replace(b" ", b"H"),
        mines,
        goes_on,
        diagram.trusts_flags,
        supposed,
        tuple(filter(None, doubts)),
    )
