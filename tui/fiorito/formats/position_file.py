"""A .mine file holds what a player sees, as JSMinesweeper writes it."""

import re
from itertools import islice

from fiorito.formats.text import filled_lines, without_spaces
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.level import Level
from fiorito.game.position import Position
from fiorito.game.size import Size
from fiorito.language import _

_HEADER = re.compile(r"\s*(\d{1,12}) ?[xX×] ?(\d{1,12}) ?[xX×] ?(\d{1,12})[^\S\n]*(?:\n|\Z)")
_FACES = dict.fromkeys(range(128), "H") | {ord(face): face for face in "012345678F"}
_FACES |= {ord("M"): "F", ord("f"): "F"}


def recognises(text: str) -> bool:
    return bool(_HEADER.match(text))


def read(text: str) -> tuple[Position, Board | None]:
    """The board is known when the file marks every mine, and the numbers agree."""
    header = _HEADER.match(text)
    if not header:
        raise FioritoError(_("A .mine position begins with a line such as 30x16x99."))
    level = Level(Size(int(header[1]), int(header[2])), int(header[3]))
    size = level.size
    lines = list(islice(filled_lines(text, header.end()), size.height))
    if len(lines) < size.height or any(line.startswith("MSG:") for line in lines):
        message = _("The .mine position is cut short: it should have {height} rows.")
        raise FioritoError(message.format(height=size.height))
    cells = "".join(_row(line, y, size) for y, line in enumerate(lines))
    position = Position(size, level.mines, cells.translate(_FACES).encode())
    mines = frozenset(mine.start() for mine in re.finditer("[FfMm?]", cells))
    board = Board(size, mines) if len(mines) == level.mines else None
    agrees = board and all(
        cells[digit.start()] == chr(board.faces[digit.start()])
        for digit in re.finditer("[0-8]", cells)
    )
    return position, board if agrees else None


def _row(line: str, y: int, size: Size) -> str:
    row = line.rstrip()
    if len(row) > size.width:
        row = without_spaces(row)
    if len(row) > size.width:
        message = _("Row {row} of the .mine position is {count} wide, not {width}.")
        raise FioritoError(message.format(row=y + 1, count=len(row), width=size.width))
    if "9" in row:
        raise FioritoError(_("Row {row} of the .mine position has a 9.").format(row=y + 1))
    return re.sub(r"[^ -~]", "H", row).ljust(size.width, "H")


def write(position: Position) -> bytes:
    rows = str(position).replace("?", "H")
    return f"{position.size}x{position.mines}\n{rows}\n".encode()
