"""Metasweeper's .board holds a board as [real], what the player sees as [view], or both."""

import re
from collections.abc import Iterator

from fiorito.formats.binary import check_count, reading, wrong_value
from fiorito.formats.content import LoadedPosition, board_in_play, with_remarks
from fiorito.formats.grids import lines
from fiorito.formats.grids.legend import Legend, Row
from fiorito.formats.grids.reading import board_of, check_numbers
from fiorito.formats.limits import too_many_lines
from fiorito.game.board import Board
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.game.shape import Shape
from fiorito.game.size import Size
from fiorito.language import _

_SECTION = re.compile(r"^[^\S\n]*+\[(real|view)\][^\S\n]*+$", re.MULTILINE | re.IGNORECASE)
_LOST = "#X@❌💥💣"
# A lost game is taken back to just before its last click, when no mine was in sight.
_VIEW = (
    {digit: digit for digit in "012345678"}
    | dict.fromkeys("U?⬜❓X@💥💣", "H")
    | dict.fromkeys("F🚩#❌", "F")
)
_KEY_OR_COMMENT = re.compile(r"\s*(?:\w+\s*:|#.*(?:[a-z]{2}|MINESWEEPER))")
_HEADER_LENGTH, _LONGEST = 1 << 16, 2_000_000


def read(text: str) -> Iterator[Setup | LoadedPosition]:
    if not _SECTION.search(text, 0, _HEADER_LENGTH):
        return
    with reading(".board"):
        for header, sections in _parts(text):
            yield _one(header, sections)


def _one(header: dict[str, str], sections: dict[str, list[Row]]) -> Setup | LoadedPosition:
    some = next(iter(sections.values()))
    width = _number(header, "columns") or (len(some[0].cells) if some else 0)
    size = Size(width, _number(header, "rows") or len(some))
    for name, section in sections.items():
        if [len(row.cells) for row in section] != [size.width] * size.height:
            message = _("Its [{name}] should have {height} rows of {width} cells.")
            raise FioritoError(message.format(name=name, height=size.height, width=size.width))
    mines = _number(header, "mines")
    board = board_of(sections["real"], Legend()) if "real" in sections else None
    if board and mines is not None:
        check_count(board, mines)
    if board and "view" not in sections:
        return Setup.of_layout(board)
    return _view(sections["view"], size, mines, board)


def _parts(text: str) -> Iterator[tuple[dict[str, str], dict[str, list[Row]]]]:
    """A key or a comment after the sections begins another board."""
    header: dict[str, str] = {}
    sections: dict[str, list[Row]] = {}
    current, legend = list[Row](), Legend()
    if len(text) > _LONGEST:
        raise too_many_lines()
    for number, line in lines.numbered(text):
        if section := _SECTION.match(line):
            if (name := section[1].lower()) in sections:
                raise FioritoError(_("It has [{name}] twice.").format(name=name))
            current = sections[name] = []
        elif not sections or _KEY_OR_COMMENT.match(line):
            if sections:
                yield header, sections
                header, sections = {}, {}
            key, _colon, value = line.partition(":")
            header[key.strip().lower()] = value.strip()
        elif cells := list("".join(line.split())):
            current.append(legend.of(number, cells))
    if sections:
        yield header, sections


def _number(header: dict[str, str], key: str) -> int | None:
    if key not in header:
        return None
    if not re.fullmatch("[0-9]{1,9}", header[key]):
        raise wrong_value(key)
    return int(header[key])


def _view(
    view: list[Row], size: Shape, mines: int | None, board: Board | None
) -> Setup | LoadedPosition:
    for row in view:
        if odd := next((cell for cell in row.cells if cell not in _VIEW), None):
            message = _("On line {line}: {cell!r} is not a cell of a [view].")
            raise FioritoError(message.format(line=row.line, cell=odd))
    cells = [cell for row in view for cell in row.cells]
    faces = "".join(map(_VIEW.__getitem__, cells)).encode()
    found: Setup | LoadedPosition = LoadedPosition(Diagram(size, faces, mines))
    if board:
        check_numbers(board, faces, view)
        found = board_in_play(board, faces)
        if isinstance(found, LoadedPosition):
            safe_cells_left = faces.count(b"H") + faces.count(b"F") > len(board.mines)
            found = found._replace(under_way=safe_cells_left)
    if set(cells).isdisjoint(_LOST):
        return found
    return with_remarks(found, _("The mines that its lost game showed are covered again."))


def write(diagram: Diagram, board: Board | None) -> bytes:
    if diagram.goes_on:
        raise FioritoError(_("This format cannot say that the field goes on: use .position."))
    text = ["# MINESWEEPER-BOARD v0.1", "# Render: ascii", ""]
    text += [f"rows: {diagram.size.height}", f"columns: {diagram.size.width}"]
    if diagram.mines is not None:
        text.append(f"mines: {diagram.mines}")
    if board:
        text += ["", "[real]", str(board)]
    text += ["", "[view]", str(diagram.position).replace("H", "U"), ""]
    return "\n".join(text).encode()
