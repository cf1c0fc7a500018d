"""A layout has a line for each row, in our own spelling or one that people type or export."""

import re
from typing import NamedTuple

from fiorito.game.board import MINE, Board
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK
from fiorito.game.size import MAX_SIDE, Size
from fiorito.language import _, ngettext

# Each spelling of a cell, as * (a mine), a digit, or a dot (safe, and no more is said).
_CELLS = (
    dict.fromkeys(["*", "x", "X", "M", "m", "#", "9", "-1", "−1", "✿", "❀", "💣"], "*")
    | dict.fromkeys([".", "_", "-", "·", ""], ".")
    | dict.fromkeys(["o", "O"], "0")
    | {digit: digit for digit in "012345678"}
)
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:[.,]0+)?(?:[eE]\+?0+)?$")
_MOST_LINES = 4 * MAX_SIDE
_LONGEST_LINE = 20 * MAX_SIDE
_MOST_CELLS = 1_100_000
"""This leaves room for a spreadsheet's padding, and for a level's largest drawing."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def strays(self) -> list[str]:
        return [cell for cell in self.cells if cell not in _CELLS]


def write(board: Board) -> str:
    rows = str(board).replace("0", "o").split("\n")
    return "".join(" ".join(row) + " \n" for row in rows)


def rows(text: str) -> list[Row]:
    """Splits every line that is not blank into what would be its cells."""
    lines = text.rstrip().split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise _too_large()
    found, cells = [], 0
    for number, line in enumerate(lines, 1):
        if line.strip() and (row := Row(number, _split(line))).cells:
            found.append(row)
            if (cells := cells + len(row.cells)) > _MOST_CELLS:
                raise _too_large()
    if any(row.cells.count("") for row in found):
        found = _without_padding(found)
    return found


def _too_large() -> FioritoError:
    message = _("The file has too many lines, or too long a line, for a {most}x{most} field.")
    return FioritoError(message.format(most=MAX_SIDE))


def _split(line: str) -> list[str]:
    line = re.sub(r"[\[\]\"']", "", line)
    separator = next((mark for mark in ";,|\t" if mark in line), None)
    cells = [cell.strip() for cell in line.split(separator)]
    if len(cells) == 1 and cells[0] not in _CELLS:
        return list(cells[0])
    return [_ZERO_DECIMALS.sub("", cell) if len(cell) > 2 else cell for cell in cells]


def _without_padding(found: list[Row]) -> list[Row]:
    """Drops a spreadsheet's empty rows and columns, unless empty cells are how it writes blanks."""
    grid = [row for row in found if not row.strays]
    if any("" in row.cells for row in grid) and not any(
        _CELLS[cell] in "0." for row in grid for cell in row.cells if cell
    ):
        return found
    used = {index for row in grid for index, cell in enumerate(row.cells) if cell} or {0}
    columns = slice(min(used), max(used) + 1)
    return [
        row if row.strays else Row(row.line, row.cells[columns]) for row in found if any(row.cells)
    ]


def is_grid(found: list[Row]) -> bool:
    """Says whether the lines are a rectangle of cells from first to last."""
    return has_grid(found) and all(
        len(row.cells) == len(found[0].cells) and not row.strays for row in found
    )


def has_grid(found: list[Row]) -> bool:
    return any(any(row.cells) and not row.strays for row in found)


def read(found: list[Row]) -> Board:
    """Reads the grid, without any title above it or note below it."""
    found = [row for row in found if not _is_comment(row)]
    inside = [index for index, row in enumerate(found) if _is_mostly_cells(row)]
    found = found[inside[0] : inside[-1] + 1]
    width = len(found[0].cells)
    for row in found:
        if row.strays:
            message = _("On line {line}: {cell!r} is not a cell. Write * for a mine, . for others.")
            raise FioritoError(message.format(line=row.line, cell=row.strays[0][:20]))
        if len(row.cells) != width:
            message = _("On line {line}: the row is {count} wide, but line {first} is {width}.")
            raise FioritoError(
                message.format(
                    line=row.line, count=len(row.cells), first=found[0].line, width=width
                )
            )
    size = Size(width, len(found))
    written = "".join(_CELLS[cell] for row in found for cell in row.cells)
    board = Board(size, frozenset(mine.start() for mine in re.finditer(r"\*", written)))
    # With no number anywhere, a 0 only says that the cell is safe.
    if re.search("[1-8]", written):
        _check_numbers(board, written.encode(), found)
    return board


def _is_comment(row: Row) -> bool:
    return bool(row.strays) and row.cells[0].split(" ")[0] in ("#", "//")


def _is_mostly_cells(row: Row) -> bool:
    """A row with a slip of the finger in it must be reported, not dropped as a title."""
    written = [cell for cell in row.cells if cell] if row.strays else row.cells
    return bool(written) and 3 * len(row.strays) <= len(written)


def _check_numbers(board: Board, written: bytes, found: list[Row]) -> None:
    for cell, (claimed, true) in enumerate(zip(written, board.faces, strict=True)):
        if claimed != true and claimed not in (MINE, ord(".")):
            x, y = board.size.xy(cell)
            count = true - BLANK
            message = ngettext(
                "On line {line}: the {number} touches one mine (column {column}).",
                "On line {line}: the {number} touches {count} mines (column {column}).",
                count,
            )
            raise FioritoError(
                message.format(line=found[y].line, number=chr(claimed), count=count, column=x + 1)
            )
