"""This module splits the lines of a grid into cells, however they are separated."""

import re
from collections import Counter
from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from fiorito.formats.marks import DOTS, IN_A_POSITION, NUMBERS
from fiorito.game.errors import FioritoError
from fiorito.game.shape import MAX_SIDE, Shape
from fiorito.game.size import Size
from fiorito.language import _

FRAMED = re.compile(r"\s*\|([^|]*)\|\s*")
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:[.,]0+)?(?:[eE]\+?0+)?$")
_WRAPPING = re.compile(r"[\[\]\"'`“”‘’\\]")
_MOST_LINES = 50_000
_LONGEST_LINE = 20 * MAX_SIDE
_MOST_CELLS = 1_100_000
"""This leaves room for a spreadsheet's padding, and for a level's largest drawing."""
_FEWEST_LABELS = 3
_NOT_IN_A_TOP_ROW = "4"
"""A number in a top row that is all open touches at most three mines."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str = ""
    """This is the line as it was written, for a grid in which spaces matter."""

    @property
    def strays(self) -> list[str]:
        return [cell for cell in self.cells if cell not in IN_A_POSITION]

    @property
    def is_cells(self) -> bool:
        return any(self.cells) and not self.strays

    @property
    def is_separated(self) -> bool:
        return len(self.text.strip()) > len(self.cells)

    @property
    def is_comment(self) -> bool:
        begins = self.text.lstrip().startswith(("#", "//"))
        return begins and self.cells[0].split(" ")[0] in ("#", "//")


def lines_of(text: str) -> list[str]:
    lines = text.rstrip("\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise too_large()
    return lines


def of_text(text: str) -> list[Row]:
    """A blank line gives a row with no cells."""
    return limited(Row(number, split(line), line) for number, line in enumerate(lines_of(text), 1))


def limited(rows: Iterable[Row]) -> list[Row]:
    found, cells = [], 0
    for row in rows:
        found.append(row)
        if (cells := cells + len(row.cells)) > _MOST_CELLS or len(found) > _MOST_LINES:
            raise too_large()
    return found


def too_large() -> FioritoError:
    message = _("The file has too many lines, or too long a line, for a {most}x{most} field.")
    return FioritoError(message.format(most=MAX_SIDE))


def split(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise too_large()
    line = _WRAPPING.sub("", line)
    if not line.strip():
        return []
    separator = next((mark for mark in ";,|\t" if mark in line), None)
    cells = [cell.strip() for cell in line.split(separator)]
    if len(cells) == 1 and cells[0] not in ("-1", "−1"):
        return list(cells[0])
    return [_ZERO_DECIMALS.sub("", cell) if len(cell) > 2 else cell for cell in cells]


def cells_of(text: str) -> list[str]:
    """Returns the cells of a line, inside its frame if it has one, or none if it is no row."""
    framed = FRAMED.fullmatch(text)
    cells = split(framed[1] if framed else text)
    return cells if IN_A_POSITION.keys() >= set(cells) else []


def is_rectangle(rows: list[Row]) -> bool:
    return bool(rows) and all(
        len(row.cells) == len(rows[0].cells) and not row.strays for row in rows
    )


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if row.is_cells)
    return widths.most_common(1)[0][0] if widths else 0


def size_of(rows: list[Row]) -> Shape:
    """Raises an error that names the line, unless the rows are a rectangle of cells."""
    width = len(rows[0].cells)
    for row in rows:
        if row.strays:
            raise not_a_cell(row)
        if len(row.cells) != width:
            message = _("On line {line}: the row is {count} wide, but line {first} is {width}.")
            raise FioritoError(
                message.format(line=row.line, count=len(row.cells), first=rows[0].line, width=width)
            )
    return Size(width, len(rows))


def not_a_cell(row: Row) -> FioritoError:
    message = _(
        "On line {line}: {cell!r} is not a cell. Write * for a mine, ? for a covered cell"
        " and . for a blank."
    )
    return FioritoError(message.format(line=row.line, cell=row.strays[0][:20]))


def without_padding(rows: list[Row]) -> list[Row]:
    """Drops a spreadsheet's empty rows and columns, unless empty cells are how it writes blanks."""
    written = {cell for row in rows if not row.strays for cell in row.cells}
    if "" not in written:
        return rows
    if not written & {"0", "o", "O", "_", *filter(None, DOTS)}:
        return _without_last_separator(rows) if written & NUMBERS else rows
    grid = (row for row in rows if not row.strays)
    used = {index for row in grid for index, cell in enumerate(row.cells) if cell}
    columns = slice(min(used), max(used) + 1)
    return [
        row if row.strays else row._replace(cells=row.cells[columns] if any(row.cells) else [])
        for row in rows
    ]


def _without_last_separator(rows: list[Row]) -> list[Row]:
    """No blank touches a mine, so an empty last column beside one is only a separator too many."""
    ends = [row.cells[-2:] for row in rows if row.is_cells]
    if any(end[-1] for end in ends) or all(IN_A_POSITION[end[0]].isdigit() for end in ends):
        return rows
    return [row._replace(cells=row.cells[:-1]) if row.is_cells else row for row in rows]


def without_labels(rows: list[Row]) -> list[Row] | None:
    """Returns the grid under a line that counts its columns, or None if it has no such line."""
    labels, body = [cell for cell in rows[0].cells if cell], rows[1:]
    if len(labels) < _FEWEST_LABELS or not body or not _counts_up(labels):
        return None
    sides = [row.cells[0] for row in body]
    if _counts_up(sides) and all(len(row.cells) == len(labels) + 1 for row in body):
        return [row._replace(cells=row.cells[1:]) for row in body]
    if all(IN_A_POSITION.get(cell) in ("H", "F") for row in body for cell in row.cells):
        return None  # They are the position's only numbers.
    return body if _NOT_IN_A_TOP_ROW in labels else None


def _counts_up(labels: list[str]) -> bool:
    return any(labels == [str(n) for n in range(start, start + len(labels))] for start in (0, 1))


def by_columns(rows: list[Row], has_numbers: bool) -> list[Row]:
    """Takes each cell from its place in the line, with a dot for a space."""
    places = sorted({at for row in rows for at, mark in enumerate(row.text) if mark != " "} or {0})
    # Numbers stand next to a mine, so the smallest step between marks is one cell.
    step = (has_numbers and gcd(*(at - places[0] for at in places))) or 1
    length = max(len(row.text) for row in rows)
    if length // step > MAX_SIDE + 1 or len(rows) > MAX_SIDE:
        raise too_large()
    lines = (row.text.ljust(length)[places[0] % step :: step].replace(" ", ".") for row in rows)
    return [row._replace(cells=list(line)) for row, line in zip(rows, lines, strict=True)]
