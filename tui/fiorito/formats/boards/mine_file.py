"""A .mine file holds what a player sees, as JSMinesweeper writes it."""

import re
from collections.abc import Iterator
from itertools import islice

from fiorito.formats.content import LoadedPosition
from fiorito.formats.grids import reading
from fiorito.formats.grids.legend import Legend
from fiorito.formats.text import filled_lines, without_spaces
from fiorito.game.board import Board
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.level import Level
from fiorito.game.position import Position
from fiorito.game.shape import Shape
from fiorito.game.size import Size
from fiorito.language import _

_SIZE = r"(\d{1,12}) ?[xX×] ?(\d{1,12}) ?[xX×] ?(\d{1,12})[^\S\n]*(?:\n|\Z)"
_HEADER = re.compile(rf"\s*{_SIZE}")
_NEXT_HEADER = re.compile(rf"^[^\S\n]*+{_SIZE}", re.MULTILINE)
_FACES = {face: face for face in "012345678"} | dict.fromkeys("Hh?m", "H")
_FACES |= dict.fromkeys("FfM*🚩💣", "F")
_BLANKS, _COVERED = frozenset(". -·oO"), frozenset("Hh?xX#_U⬜")


def parts(text: str) -> Iterator[str]:
    """Yields each position in a text that begins with one."""
    header, start = _HEADER.match(text), 0
    while header:
        rows = islice(re.compile(r"\S.*").finditer(text, header.end()), min(int(header[2]), 1000))
        end = max((row.end() for row in rows), default=len(text))
        header = _NEXT_HEADER.search(text, end)
        yield text[start : header.start() if header else None]
        start = header.start() if header else 0


def read(text: str, legend: Legend | None = None) -> LoadedPosition:
    """The board is known when the file marks every mine, and the numbers agree."""
    header = _HEADER.match(text)
    if not header:
        raise FioritoError(_("A .mine position begins with a line such as 30x16x99."))
    level = Level(Size(int(header[1]), int(header[2])), int(header[3]))
    size = level.size
    lines = list(islice(filled_lines(text, header.end()), size.height + 1))
    lines, after = lines[: size.height], "".join(lines[size.height :]).strip()
    if len(lines) < size.height or any(line.startswith("MSG:") for line in lines):
        message = _("The .mine position is cut short: it should have {height} rows.")
        raise FioritoError(message.format(height=size.height))
    rows = [_row(line, y, size) for y, line in enumerate(lines)]
    spellings, remarks = _spellings(rows, size, legend or Legend())
    filler = " " if spellings.get(" ") == "0" else "H"
    if filler == "H" and any(len(row) < size.width for row in rows):
        remarks.append(_("Short rows were filled up with covered cells."))
    if len(after) == size.width and _FACES.keys() >= set(after):
        remarks.append(_("The rows past the {size} field were left out.").format(size=size))
    cells = "".join(row.ljust(size.width, filler) for row in rows)
    faces = "".join(map(spellings.__getitem__, cells))
    diagram = Diagram(size, faces.encode(), level.mines, trusts_flags="*" in cells)
    remarks += [_("Its flags are taken to be right.")] * diagram.trusts_flags
    mines = frozenset(mine.start() for mine in re.finditer("[FfMm?*💣]", cells))
    board = Board(size, mines) if len(mines) == level.mines else None
    agrees = board and all(
        digit[0] == chr(board.faces[digit.start()]) for digit in re.finditer("[0-8]", faces)
    )
    return LoadedPosition(diagram, board if agrees else None, tuple(remarks))


def _spellings(rows: list[str], size: Shape, legend: Legend) -> tuple[dict[str, str], list[str]]:
    """JSMinesweeper takes any other mark for covered. But a person's dots beside x are blanks."""
    given = {mark: legend[mark].in_a_position for mark in legend.given}
    used = set("".join(rows)) - given.keys()
    odd, remarks = used - _FACES.keys(), []
    blanks = odd & _BLANKS if used & _COVERED and "0" not in used else set()
    if blanks:
        cells = "".join(row.ljust(size.width, " " if " " in blanks else "H") for row in rows)
        faces = "".join("0" if cell in blanks else _FACES.get(cell, "H") for cell in cells)
        if reading.blank_touches_covered(size, faces.encode()):
            blanks = set()
    if blanks:
        remarks.append(reading.read_as_blank(blanks))
    if covered := odd - blanks:
        remarks.append(reading.read_as_covered(covered))
    return _FACES | dict.fromkeys(blanks, "0") | dict.fromkeys(covered, "H") | given, remarks


def _row(line: str, y: int, size: Shape) -> str:
    row = line.rstrip()
    if len(row) > size.width:
        row = without_spaces(row)
    if len(row) > size.width:
        message = _("Row {row} of the .mine position is {count} wide, not {width}.")
        raise FioritoError(message.format(row=y + 1, count=len(row), width=size.width))
    if "9" in row:
        raise FioritoError(_("Row {row} of the .mine position has a 9.").format(row=y + 1))
    return row


def write(position: Position) -> bytes:
    rows = str(position).replace("?", "H")
    return f"{position.size}x{position.mines}\n{rows}\n".encode()
