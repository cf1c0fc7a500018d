"""A layout is a grid that says where every mine is."""

import re

from fiorito.formats.marks import IN_A_BOARD
from fiorito.formats.rows import Row, size_of
from fiorito.game.board import MINE, Board
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK
from fiorito.language import _, ngettext


def write(board: Board) -> str:
    rows = str(board).replace("0", "o").split("\n")
    return "".join(" ".join(row) + " \n" for row in rows)


def read(rows: list[Row]) -> Board:
    size = size_of(rows)
    for row in rows:
        if odd := next((cell for cell in row.cells if cell not in IN_A_BOARD), None):
            message = _("On line {line}: {cell!r} does not say whether the cell is a mine.")
            raise FioritoError(message.format(line=row.line, cell=odd))
    written = "".join(IN_A_BOARD[cell] for row in rows for cell in row.cells)
    board = Board(size, frozenset(mine.start() for mine in re.finditer(r"\*", written)))
    # With no number anywhere, a 0 only says that the cell is safe.
    if re.search("[1-8]", written):
        check_numbers(board, written.encode(), rows)
    return board


def check_numbers(board: Board, written: bytes, rows: list[Row]) -> None:
    """Every digit that is written must be the board's."""
    for digit in re.finditer(rb"[0-8]", written):
        cell = digit.start()
        if written[cell] == board.faces[cell]:
            continue
        x, y = board.size.xy(cell)
        count = board.faces[cell] - BLANK
        message = ngettext(
            "On line {line}: the {number} touches one mine (column {column}).",
            "On line {line}: the {number} touches {count} mines (column {column}).",
            count,
        )
        if board.faces[cell] == MINE:
            message = _("On line {line}: the {number} stands on a mine (column {column}).")
        raise FioritoError(
            message.format(line=rows[y].line, number=digit[0].decode(), count=count, column=x + 1)
        )
