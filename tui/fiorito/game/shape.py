"""A shape knows a field's cells and which of them are neighbours. Nothing else works that out.

A new shape states only its `kind` and `touching`, and all the rest follows. `Size` is the classic
rectangle, which replaces the slower methods with fast ones. Any other may have holes: places in
its rectangle that are no cells, and that touch nothing.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import ClassVar, TypeAlias

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.language import _

MAX_SIDE, MAX_SIDE_WITH_HOLES = 500, 100
HOLE = ord(" ")
"""This is the face of a place that is no cell."""

Cell: TypeAlias = int
"""A cell is known by its place in reading order: y * width + x."""

Span: TypeAlias = tuple[Cell, Cell]
"""A span is some cells side by side in one row, from the first to just past the last."""


@dataclass(frozen=True)
class Shape(ABC):
    width: int
    height: int
    holes: frozenset[Cell] = field(default=frozenset(), repr=False, kw_only=True)

    kind: ClassVar[str] = "square"
    wraps: ClassVar[bool] = False
    is_staggered: ClassVar[bool] = False
    """Odd rows lie half a cell to the right of even ones."""
    touches_far: ClassVar[bool] = False
    """A cell's neighbours are not just those beside it on the screen."""

    def __post_init__(self) -> None:
        checks.store(
            self,
            width=checks.whole_number("width", self.width),
            height=checks.whole_number("height", self.height),
        )
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            message = _("A field cannot be {size}: each side must be from 1 to {most}.")
            raise FioritoError(message.format(size=self, most=MAX_SIDE))
        if self.holes and max(self.width, self.height) > MAX_SIDE_WITH_HOLES:
            message = _("A field with an outline can have up to {most} cells on a side.")
            raise FioritoError(message.format(most=MAX_SIDE_WITH_HOLES))
        if self.holes and not self.holes < set(range(self.area)):
            raise FioritoError(_("The outline of a {size} field holds no cell.").format(size=self))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}" + f" {self.kind}" * (self.kind != "square")

    @property
    def text(self) -> str:
        """This is one word that holds the whole shape. For a rectangle it is the plain size."""
        outline = f":{sum(1 << hole for hole in self.holes):x}" * bool(self.holes)
        is_plain = self.kind == "square" and not outline
        return f"{self.width}x{self.height}" + f":{self.kind}{outline}" * (not is_plain)

    @cached_property
    def cells(self) -> Sequence[Cell]:
        places = range(self.area)
        return [cell for cell in places if cell not in self.holes] if self.holes else places

    def with_holes(self, faces: bytes) -> bytes:
        """Gives the faces, with each hole shown as one."""
        shown = bytearray(faces)
        for hole in self.holes:
            shown[hole] = HOLE
        return bytes(shown)

    @cached_property
    def all_covered(self) -> bytes:
        return self.with_holes(b"H" * self.area)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Cell:
        return self.cell_near(self.height // 2 * self.width + self.width // 2)

    def cell_near(self, place: Cell) -> Cell:
        """In place of a hole this gives the nearest of the cells that have most neighbours."""
        if place not in self.holes:
            return place
        most = max(len(self.neighbours(cell)) for cell in self.cells)
        return self.nearest((c for c in self.cells if len(self.neighbours(c)) == most), place) or 0

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and y * self.width + x not in self.holes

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

    def step(self, cell: Cell, dx: int, dy: int, wrap: bool = False) -> Cell:
        """Moves as a cursor does. It stops at an edge or, with `wrap`, comes in at the other."""
        (x, y), width, height = self.xy(cell), self.width, self.height
        if self.holes and (dx or dy):
            return self._step_over_holes(cell, dx, dy, wrap)
        if wrap:
            return self.cell((x + dx) % width, (y + dy) % height)
        return self.cell(min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1))

    def _step_over_holes(self, cell: Cell, dx: int, dy: int, wrap: bool) -> Cell:
        """At the end of its line a single step follows the outline, so no cell is out of reach."""
        along, steps = (0, dx) if dx else (1, dy)
        at = self.xy(cell)
        line = [other for other in self.cells if self.xy(other)[1 - along] == at[1 - along]]
        to = line.index(cell) + steps
        if wrap or 0 <= to < len(line) or abs(steps) > 1:
            return line[to % len(line) if wrap else min(max(to, 0), len(line) - 1)]
        ahead = (other for other in self.cells if (self.xy(other)[along] - at[along]) * steps > 0)
        return cell if (found := self.nearest(ahead, cell)) is None else found

    def rows(self, cells: bytes) -> list[bytes]:
        return [cells[start : start + self.width] for start in range(0, self.area, self.width)]

    @abstractmethod
    def touching(self, x: int, y: int) -> Iterable[tuple[int, int]]:
        """Gives up to eight places that touch this one. Any off the field are left out later."""

    def find_neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        places = () if cell in self.holes else self.touching(*self.xy(cell))
        return tuple(sorted({self.cell(*place) for place in places if self.holds(*place)} - {cell}))

    @cached_property
    def neighbour_table(self) -> dict[Cell, tuple[Cell, ...]]:
        """This gives each cell's neighbours, for loops too hot to call a method."""
        return _neighbour_table(self)

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self.neighbour_table[self.checked(cell)]

    def near(self, cells: Iterable[Cell]) -> set[Cell]:
        """Returns every cell that touches one of these."""
        table = self.neighbour_table
        return {neighbour for cell in cells for neighbour in table[cell]}

    def window(self, cell: Cell, reach: int) -> tuple["Shape", Sequence[Cell]]:
        """Returns a field that holds all within `reach` steps, and which of our cells it has."""
        return self, range(self.area)

    def chain(self, cell: Cell) -> Span:
        """Returns a span around the cell in which each is sure to touch the next."""
        return cell, cell + 1

    def around(self, start: Cell, stop: Cell) -> list[Span]:
        """Returns spans that hold this one and every cell that touches it."""
        return [(start, stop), *((cell, cell + 1) for cell in self.near(range(start, stop)))]

    def groups(self, marked: bytes) -> list[list[Span]]:
        """Finds the connected groups of the cells that are marked with a 1."""
        unseen, groups = {cell for cell, mark in enumerate(marked) if mark}, []
        while unseen:
            group = [unseen.pop()]
            for cell in group:
                group += (found := unseen.intersection(self.neighbour_table[cell]))
                unseen -= found
            groups.append([(cell, cell + 1) for cell in sorted(group)])
        return sorted(groups)

    @cached_property
    def offsets(self) -> dict[int, bytearray]:
        """For each difference between neighbours, this marks the cells that have such a one."""
        found = defaultdict[int, bytearray](lambda: bytearray(self.area))
        for cell in range(self.area):
            for neighbour in self.neighbour_table[cell]:
                found[neighbour - cell][cell] = 1
        return found

    @cached_property
    def ones(self) -> int:
        """This is the field as one integer, with a byte for each cell and a 1 in every byte."""
        return int.from_bytes(b"\1" * self.area, "little")

    def block_sums(self, field: int) -> int:
        """Adds its neighbours' bytes to each byte of such an integer, with a shift an offset."""
        return field + sum(
            (field >> 8 * offset if offset > 0 else field << -8 * offset)
            & 255 * int.from_bytes(cells, "little")
            for offset, cells in self.offsets.items()
        )

    def count_around(self, marked: bytes) -> bytes:
        """Counts the cells marked with a 1 among each cell and its neighbours."""
        return self.block_sums(int.from_bytes(marked, "little")).to_bytes(self.area, "little")


def require_shape(size: object) -> None:
    """The error names `Size`, which is the one shape of the public API."""
    if not isinstance(size, Shape):
        raise checks.wrong_type("size", size, "Size")


class _NeighbourTable(dict[Cell, tuple[Cell, ...]]):
    """The table is filled as it is read, so that a large field pays only for the cells in play."""

    def __init__(self, shape: Shape) -> None:
        self._find = shape.find_neighbours

    def __missing__(self, cell: Cell) -> tuple[Cell, ...]:
        found = self[cell] = self._find(cell)
        return found


_neighbour_table = lru_cache(maxsize=4)(_NeighbourTable)
"""Equal shapes share one table."""
