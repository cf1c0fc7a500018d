"""A puzzle's code, which docs/formats.md specifies. One puzzle has only one code."""

import re

from fiorito.formats.binary import reading, too_new
from fiorito.formats.boards import share_code
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.position import COLUMN, ROW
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
from fiorito.game.shapes import parse_shape
from fiorito.language import _

_START = re.compile(r"""[\s"'`]*PFZ(\d{1,3})-""", re.IGNORECASE)
_LONGEST = 400
_OPEN, _SILENT, _MINE, _STATES = 1, 2, 4, 5
_BASE = _STATES * (len(BED_NAMES) + 1)
_LINES = [(name, index) for name in (ROW, COLUMN) for index in range(MAX_SIDE)]


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(puzzle: Puzzle) -> str:
    size, number = puzzle.size, 0
    beds = {c: BED_NAMES.index(b.name) + 1 for b in filter(is_bed, puzzle.counts) for c in b.cells}
    for cell in reversed(size.cells):
        state = _OPEN * (cell in puzzle.open) + _SILENT * (cell in puzzle.silent)
        state += _MINE * (cell in puzzle.board.mines)
        number = number * _BASE + state + _STATES * beds.get(cell, 0)
    number <<= len(_LINES)
    for line in (count for count in puzzle.counts if not is_bed(count)):
        number |= 1 << _LINES.index((line.name, index_of_line(size, line)))
    body = f"{size.text} ".encode() + number.to_bytes(-(-number.bit_length() // 8))
    return f"PFZ1-{share_code.letters_of(body)}"


def read(text: str) -> Puzzle:
    start = _START.match(text)
    with reading(_("puzzle code")):
        if start and int(start[1]) > 1:
            raise too_new()
        if not (body := share_code.body_of(text[start.end() if start else 0 :], _LONGEST)):
            raise FioritoError(_("It is cut short, or has a typo."))
        shape, _space, packed = body.partition(b" ")
        size = parse_shape(shape.decode(errors="replace"))
        check_sides(size.width, size.height)
        number, lines = divmod(int.from_bytes(packed), 1 << len(_LINES))
        digits = {cell: number // _BASE**at % _BASE for at, cell in enumerate(size.cells)}
        mines, opened, silent = (
            frozenset(cell for cell, digit in digits.items() if digit % _STATES & bit)
            for bit in (_MINE, _OPEN, _SILENT)
        )
        board = Board(size, mines)
        counts = [line_of(board, *line) for at, line in enumerate(_LINES) if lines >> at & 1]
        for bed, name in enumerate(BED_NAMES, 1):
            if cells := [cell for cell, digit in digits.items() if digit // _STATES == bed]:
                counts.append(count_of(board, name, cells))
        return Puzzle(board, opened, silent, in_order(counts))
