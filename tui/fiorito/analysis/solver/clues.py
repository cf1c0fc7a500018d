"""What the numbers say, once everything that a single number settles is taken out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from fiorito.analysis.budget import Budget
from fiorito.game.errors import FioritoError
from fiorito.game.position import DIGITS, IS_OPEN, Position
from fiorito.game.size import Cell, neighbour_table
from fiorito.language import _

Clue: TypeAlias = tuple[int, tuple[Cell, ...]]
"""So many mines among these cells."""

OPEN, UNKNOWN, SAFE, MINE = range(4)

_NUMBERS = bytes(max(DIGITS.find(face), 0) for face in range(256))


class Impossible(FioritoError):
    """No layout agrees with the position."""


class Reading(NamedTuple):
    kinds: bytes
    """OPEN, UNKNOWN, SAFE or MINE for each cell."""
    clues: dict[Cell, Clue]
    """For each number that touches an unknown cell."""


def where(kinds: bytes, kind: int) -> Iterator[Cell]:
    cell = kinds.find(kind)
    while cell >= 0:
        yield cell
        cell = kinds.find(kind, cell + 1)


def given(clue: Clue, facts: Mapping[Cell, bool]) -> Clue:
    """The clue without the cells that are known to be mines (True) or safe (False)."""
    need, cells = clue
    unknown = tuple(cell for cell in cells if cell not in facts)
    return need - sum(facts.get(cell, 0) for cell in cells), unknown


def cells_of(clues: Iterable[Clue]) -> set[Cell]:
    return {cell for _need, cells in clues for cell in cells}


def read(position: Position, budget: Budget, facts: Mapping[Cell, bool] = {}) -> Reading:
    """Applies every number at once, on integers with a byte for each cell.

    Adding 128 to each byte before a subtraction leaves its top bit set exactly where the result
    is not negative, so one operation compares the whole field.
    """
    size, faces = position.size, position.faces
    area, around, ones = size.area, size.block_sums, size.ones
    tops = ones << 7
    opened = int.from_bytes(faces.translate(IS_OPEN), "little")
    numbers = int.from_bytes(faces.translate(_NUMBERS), "little") + tops
    covered = unknown = ones ^ opened
    mines = 0
    for cell, is_mine in facts.items():
        unknown &= ~(1 << 8 * cell)
        mines |= is_mine << 8 * cell
    while True:
        budget.poll()
        need, room = numbers - around(mines), around(unknown)
        spare = room + tops + tops - need
        if wrong := opened & ~((need & spare) >> 7):
            raise _conflict(position, (wrong & -wrong).bit_length() // 8, need)
        active = opened & (room + tops - ones) >> 7
        full, tight = active & ~((need - ones) >> 7), active & ~((spare - ones) >> 7)
        if not (full or tight):
            break
        mines |= unknown & (around(tight) + tops - ones) >> 7
        unknown &= ~((around(full | tight) + tops - ones) >> 7)

    kinds = (2 * covered - unknown + mines).to_bytes(area, "little")
    needs, table = need.to_bytes(area, "little"), neighbour_table(size)
    clues = {
        cell: (needs[cell] - 128, tuple([near for near in table[cell] if kinds[near] == UNKNOWN]))
        for cell in where(active.to_bytes(area, "little"), 1)
    }
    return Reading(kinds, clues)


def _conflict(position: Position, cell: Cell, need: int) -> Impossible:
    if len(position.covered_around(cell)) < position.number(cell):
        message = _("The {number} at {x},{y} touches fewer covered cells than that.")
    elif need >> 8 * cell & 128:
        message = _(
            "The numbers near the {number} at {x},{y} leave it too few cells for its flowers."
        )
    else:
        message = _("The numbers near the {number} at {x},{y} give it too many flowers.")
    x, y = position.size.xy(cell)
    return Impossible(message.format(number=position.number(cell), x=x, y=y))
