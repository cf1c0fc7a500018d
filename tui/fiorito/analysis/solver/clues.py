"""This module reads a position's numbers, and settles all that one number at a time can prove.

Two rules are applied until neither finds anything. A number that touches as many known mines as
it shows is full, so its other cells are safe. A number that needs all of its unknown cells is
tight, so they are mines. Whatever a number still needs after that is its clue.

In this row, the 1 at cell 0 is tight, so cell 1 is a mine. That makes the 1 at cell 2 full, so
cell 3 is safe. The last 1 is left with a clue: there is one mine in cells 4 and 6.

>>> from fiorito.game.size import Size
>>> reading = read(Position(Size(7, 1), 2, b"1H1HH1H"), Budget())
>>> list(reading.kinds) == [OPEN, MINE, OPEN, SAFE, UNKNOWN, OPEN, UNKNOWN]
True
>>> reading.clues
{5: (1, (4, 6))}

For speed, the whole field is one integer with a byte for each cell, from the lowest byte up. The
bytes hold counts, or 1 and 0 for a set of cells. One addition then adds up every cell at once.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from fiorito.analysis.budget import Budget
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK, DIGITS, IS_NUMBER, IS_OPEN, SILENT, Position
from fiorito.game.shape import Cell
from fiorito.language import _

Clue: TypeAlias = tuple[int, tuple[Cell, ...]]
"""A clue says that exactly so many mines lie among these cells."""

OPEN, UNKNOWN, SAFE, MINE = range(4)

_CELL_BITS = 8
_TOP_BIT = _CELL_BITS - 1
"""No count is above 9, so the top bit of each byte is free to hold the result of a comparison."""
_NUMBERS = bytes(max(DIGITS.find(face), 0) for face in range(256))
"""This table for bytes.translate turns a digit into its value, and a covered cell into 0."""


class Impossible(FioritoError):
    """No layout agrees with the position."""

    def __init__(self, message: str = "", near: Cell | None = None) -> None:
        super().__init__(message)
        self.near = near
        """The trouble was noticed at this number, or else at the total."""


class Reading(NamedTuple):
    kinds: bytes
    """Each cell is OPEN, UNKNOWN, SAFE or MINE."""
    clues: dict[Cell, Clue]
    """Each number that touches an unknown cell has a clue."""
    counts: Sequence[Clue] = ()


def where(kinds: bytes, kind: int) -> Iterator[Cell]:
    cell = kinds.find(kind)
    while cell >= 0:
        yield cell
        cell = kinds.find(kind, cell + 1)


def given(clue: Clue, facts: Mapping[Cell, bool]) -> Clue:
    """Returns the clue without the cells that are known to be mines (True) or safe (False)."""
    need, cells = clue
    unknown = tuple(cell for cell in cells if cell not in facts)
    return need - sum(facts.get(cell, 0) for cell in cells), unknown


def cells_of(clues: Iterable[Clue]) -> set[Cell]:
    return {cell for _need, cells in clues for cell in cells}


def read(
    position: Position, budget: Budget, facts: Mapping[Cell, bool] = {}, counts: Sequence[Clue] = ()
) -> Reading:
    """Applies both rules to every number at once, starting from any facts already proven.

    Numbers that an undo has covered again are read too, and their cells are safe.
    `counts` are further clues, over any cells at all. They get the keys from -2 downwards.
    """
    size, faces = position.size, position.seen
    facts = {**facts, **dict.fromkeys(position.undone.hit, True)}
    count_around, ones = size.block_sums, size.ones
    top_bits = ones << _TOP_BIT

    def at_least(counts: int, others: int) -> int:
        """Compares cell by cell: a byte keeps its top bit unless the subtraction borrows it.

        Only the lowest bit of each byte is the answer, so the caller masks it with a set of cells.
        """
        return ((counts | top_bits) - others) >> _TOP_BIT

    opened = _packed(faces.translate(IS_OPEN))
    numbers = _packed(faces.translate(_NUMBERS))
    numbered = _packed(faces.translate(IS_NUMBER)) if SILENT in faces else opened
    unknown, mines = ones ^ opened, 0
    covered = (
        ones ^ _packed(position.faces.translate(IS_OPEN)) if position.undone.numbers else unknown
    )
    if facts:
        settled, mined = bytearray(size.area), bytearray(size.area)
        for cell, is_mine in facts.items():
            settled[cell], mined[cell] = 1, is_mine
        unknown, mines = unknown & ~_packed(settled), _packed(mined)
    while True:
        budget.poll()
        found, room = count_around(mines), count_around(unknown)
        most = found + room
        possible = numbered & at_least(numbers, found) & at_least(most, numbers)
        if possible != numbered:
            raise _conflict(position, _first_cell(numbered ^ possible), _unpacked(found, size.area))
        unfinished = numbered & at_least(room, ones)
        full = unfinished & at_least(found, numbers)
        tight = unfinished & at_least(numbers, most)
        if not (full or tight):
            break
        mines |= unknown & at_least(count_around(tight), ones)
        unknown ^= unknown & at_least(count_around(full | tight), ones)

    safe = covered ^ unknown ^ mines
    kinds = _unpacked(UNKNOWN * unknown + SAFE * safe + MINE * mines, size.area)
    mines_around, table = _unpacked(found, size.area), size.neighbour_table
    clues = {
        cell: (
            faces[cell] - BLANK - mines_around[cell],
            tuple([near for near in table[cell] if kinds[near] == UNKNOWN]),
        )
        for cell in where(_unpacked(unfinished, size.area), 1)
    }
    for key, (need, cells) in enumerate(counts, 2):
        need -= sum(kinds[cell] == MINE for cell in cells)
        cells = tuple(cell for cell in cells if kinds[cell] == UNKNOWN)
        if not 0 <= need <= len(cells):
            raise Impossible(_("A count of flowers cannot be met."))
        clues |= {-key: (need, cells)} if cells else {}
    return Reading(kinds, clues, counts)


def _packed(values: bytes | bytearray) -> int:
    return int.from_bytes(values, "little")


def _unpacked(field: int, area: int) -> bytes:
    return field.to_bytes(area, "little")


def _first_cell(cells: int) -> Cell:
    lowest_bit = cells & -cells
    return lowest_bit.bit_length() // _CELL_BITS


def _conflict(position: Position, cell: Cell, mines_around: bytes) -> Impossible:
    if len(position.covered_around(cell)) < position.number(cell):
        message = _("The {number} at {x},{y} touches fewer covered cells than that.")
    elif mines_around[cell] <= position.number(cell):
        message = _(
            "The numbers near the {number} at {x},{y} leave it too few cells for its flowers."
        )
    else:
        message = _("The numbers near the {number} at {x},{y} give it too many flowers.")
    x, y = position.size.xy(cell)
    return Impossible(message.format(number=position.number(cell), x=x, y=y), cell)
