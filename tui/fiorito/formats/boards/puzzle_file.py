"""A puzzle as a text that a person can write. docs/formats.md specifies it."""

import re

from fiorito.formats.binary import reading, wrong_value
from fiorito.formats.boards import keyed
from fiorito.formats.limits import MAX_ITEMS
from fiorito.formats.text import without_spaces
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.position import COLUMN, ROW, SILENT, Count
from fiorito.game.puzzle import (
    BED_NAMES,
    MAX_SIDE,
    Puzzle,
    check_sides,
    count_of,
    in_order,
    index_of_line,
    is_bed,
    line_of,
)
from fiorito.game.shape import Shape
from fiorito.game.shapes import shape_of
from fiorito.language import _

_TITLE = keyed.title("puzzle")
_LINES = {"rows": ROW, "columns": COLUMN}
_KEYS = "shape", "mines", "beds", *_LINES
_MINE, _HOLE, _OPEN, _SILENT, _MARKS = "*", "_", "012345678o-", "?-", "*_.?012345678o-"


def recognises(text: str) -> bool:
    return bool(_TITLE.match(text))


def parts(text: str) -> list[str]:
    """A file may hold several puzzles, each under its title."""
    return re.split(r"(?i)\n(?=[^\S\n]*fiorito\s+puzzle)", text.strip(), maxsplit=MAX_ITEMS)


def write(puzzle: Puzzle) -> str:
    size = puzzle.size
    header = {"shape": size.kind * (size.kind != "square"), "mines": str(len(puzzle.board.mines))}
    for key, name in _LINES.items():
        lines = (count for count in puzzle.counts if count.name == name)
        header[key] = " ".join(str(index_of_line(size, count)) for count in lines)
    marks = {cell: ".?"[cell in puzzle.silent] for cell in size.cells}
    marks |= dict.fromkeys(puzzle.board.mines, _MINE)
    marks |= {
        cell: "-" if cell in puzzle.silent else chr(puzzle.faces[cell]) for cell in puzzle.open
    }
    text = ["Fiorito puzzle", *(f"{key}: {value}" for key, value in header.items() if value)]
    text += grid(size, marks)
    if beds := {cell: bed.name for bed in filter(is_bed, puzzle.counts) for cell in bed.cells}:
        text += ["beds:", *grid(size, dict.fromkeys(size.cells, ".") | beds)]
    return "\n".join([*text, ""])


def grid(size: Shape, marks: dict[int, str]) -> list[str]:
    return [
        " " * (y % 2 * size.is_staggered)
        + " ".join(marks.get(y * size.width + x, _HOLE) for x in range(size.width))
        for y in range(size.height)
    ]


def read(text: str) -> Puzzle:
    with reading(_("puzzle file")):
        header, lines = keyed.read(text, _TITLE, _KEYS, 2 * MAX_SIDE)
        rows = [row for line in lines if (row := without_spaces(line).lower())]
        if not rows or len({len(row) for row in rows}) > 1:
            raise FioritoError(_("A puzzle needs rows of cells, all of the same length."))
        after = "".join(re.split(r"(?im)^\s*beds\s*[:=]", text)[1:])
        bed_rows = sum(map(bool, keyed.read(after, _TITLE, _KEYS, 2 * MAX_SIDE)[1]))
        height = len(rows) - bed_rows
        if "beds" in header and (header["beds"] or bed_rows != height):
            raise FioritoError(_("After beds: come as many rows as the field has."))
        check_sides(len(rows[0]), height)
        marks, beds = "".join(rows[:height]), "".join(rows[height:])
        for cells, known in ((marks, _MARKS), (beds, f"{BED_NAMES}._")):
            if unknown := cells.strip(known)[:1]:
                message = _("{mark!r} is not a mark of a puzzle. Here the marks are: {known}")
                raise FioritoError(message.format(mark=unknown, known=" ".join(known)))
        holes = _where(marks, _HOLE)
        size = shape_of(header.get("shape", "square").lower(), len(rows[0]), height, holes)
        board = Board(size, _where(marks, _MINE))
        counts = _lines(board, header)
        each = {name: _where(beds, name) - holes for name in BED_NAMES}
        counts += [count_of(board, name, cells) for name, cells in each.items() if cells]
        puzzle = Puzzle(board, _where(marks, _OPEN), _where(marks, _SILENT), in_order(counts))
    _check_numbers(puzzle, marks, header.get("mines"))
    return puzzle


def _where(marks: str, wanted: str) -> frozenset[int]:
    return frozenset(cell for cell, mark in enumerate(marks) if mark in wanted)


def _lines(board: Board, header: dict[str, str]) -> list[Count]:
    counts = []
    for key, name in _LINES.items():
        if not re.fullmatch(r"(?:[0-9]{1,3}\b[\s,;]*)*", value := header.get(key, "")):
            raise wrong_value(key)
        counts += [line_of(board, name, at) for at in {*map(int, re.findall(r"\d+", value))}]
    return counts


def _check_numbers(puzzle: Puzzle, marks: str, total: str | None) -> None:
    for cell, mark in enumerate(marks):
        if mark.isdigit() and (face := puzzle.faces[cell]) not in (ord(mark), SILENT):
            message = _("The layout does not fit: the {mark} at {x},{y} should be {number}.")
            x, y = puzzle.size.xy(cell)
            raise FioritoError(message.format(mark=mark, x=x, y=y, number=chr(face)))
    count = len(puzzle.board.mines)
    if total is not None and not re.fullmatch(f"0*{count}", total):
        message = _("The layout does not fit: its flowers number {count}, not {total}.")
        raise FioritoError(message.format(count=count, total=total[:20]))
