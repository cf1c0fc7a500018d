"""The field's geometry is here. No other module knows which cells are neighbours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.language import _

MAX_SIDE = 500

Cell: TypeAlias = int
"""A cell is known by its place in reading order: y * width + x."""

Span: TypeAlias = tuple[Cell, Cell]
"""A span is some cells side by side in one row, from the first to just past the last."""


@dataclass(frozen=True)
class Size:
    width: int
    height: int

    def __post_init__(self) -> None:
        checks.store(
            self,
            width=checks.whole_number("width", self.width),
            height=checks.whole_number("height", self.height),
        )
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            message = _("A field cannot be {size}: each side must be from 1 to {most}.")
            raise FioritoError(message.format(size=self, most=MAX_SIDE))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Cell:
        return self.cell(self.width // 2, self.height // 2)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def cell(self, x: int, y: int) -> Cell:
        if type(x) is not int or type(y) is not int:
            x, y = checks.whole_number("x", x), checks.whole_number("y", y)
        if not self.holds(x, y):
            message = _("The cell {x},{y} is outside a {size} field, whose cells count from 0,0.")
            raise FioritoError(message.format(x=x, y=y, size=self))
        return y * self.width + x

    def checked(self, cell: Cell, name: str = "cell") -> Cell:
        """Returns the cell if it is on the field. Otherwise the error names the argument."""
        if type(cell) is not int:
            cell = checks.whole_number(name, cell)
        if not 0 <= cell < self.width * self.height:
            message = _(
                "The cell {cell} is outside a {size} field: {name} must be from 0 to {last}."
            )
            raise FioritoError(message.format(cell=cell, size=self, name=name, last=self.area - 1))
        return cell

    def xy(self, cell: Cell) -> tuple[int, int]:
        cell = self.checked(cell)
        return cell % self.width, cell // self.width

    def distance(self, a: Cell, b: Cell) -> int:
        """Returns the square of the distance, which orders cells the same way."""
        (ax, ay), (bx, by) = self.xy(a), self.xy(b)
        return (ax - bx) ** 2 + (ay - by) ** 2

    def nearest(self, cells: Iterable[Cell], to: Cell) -> Cell | None:
        """Among cells that are equally near, the first in reading order is chosen."""
        (x, y), width = self.xy(to), self.width
        by_distance = [
            ((cell % width - x) ** 2 + (cell // width - y) ** 2, cell)
            for cell in map(self.checked, cells)
        ]
        return min(by_distance)[1] if by_distance else None

    def around(self, start: Cell, stop: Cell) -> list[Span]:
        """Returns a span and every cell that touches it, as up to three spans."""
        width = self.width
        row = start - start % width
        left, right = max(start - 1, row), min(stop + 1, row + width)
        shifts = [shift for shift in (-width, 0, width) if 0 <= row + shift < width * self.height]
        return [(left + shift, right + shift) for shift in shifts]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return neighbour_table(self)[self.checked(cell)]

    def rows(self, cells: bytes) -> list[bytes]:
        return [cells[start : start + self.width] for start in range(0, self.area, self.width)]

    @cached_property
    def ones(self) -> int:
        """This is the field as one integer, with a byte for each cell and a 1 in every byte."""
        return int.from_bytes(b"\1" * self.area, "little")

    @cached_property
    def _masks(self) -> tuple[int, int]:
        but_first_column = (b"\0" + b"\xff" * (self.width - 1)) * self.height
        return int.from_bytes(but_first_column, "little"), 255 * self.ones

    def block_sums(self, field: int) -> int:
        """Adding such an integer to shifted copies of itself sums every 3x3 block at once."""
        (inner, whole), row = self._masks, 8 * self.width
        field += (field << 8 & inner) + ((field & inner) >> 8)
        return field + (field << row & whole) + (field >> row)

    def count_around(self, marked: bytes) -> bytes:
        """Counts the cells marked with a 1 in the 3x3 block around each cell."""
        return self.block_sums(int.from_bytes(marked, "little")).to_bytes(self.area, "little")

    def near(self, cells: Sequence[Cell]) -> set[Cell]:
        """Returns every cell that touches one of these."""
        table = neighbour_table(self)
        return {neighbour for cell in cells for neighbour in table[cell]}


class _NeighbourTable(dict[Cell, tuple[Cell, ...]]):
    """The table is filled as it is read, so that a large field pays only for the cells in play."""

    def __init__(self, size: Size) -> None:
        self._size = size

    def __missing__(self, cell: Cell) -> tuple[Cell, ...]:
        width = self._size.width
        found: tuple[Cell, ...]
        if 0 < cell % width < width - 1 and 0 < cell // width < self._size.height - 1:
            up, down = cell - width, cell + width
            found = (up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1)
        else:
            block = self._size.around(cell, cell + 1)
            found = tuple(other for span in block for other in range(*span) if other != cell)
        self[cell] = found
        return found


@lru_cache(maxsize=4)
def neighbour_table(size: Size) -> dict[Cell, tuple[Cell, ...]]:
    """Returns each cell's neighbours, for loops too hot to call a method."""
    return _NeighbourTable(size)
