"""A grid holds a set of cells as one integer, so that a few shifts apply a rule to every number.

`Grid` serves any shape. `RectangleGrid` gives the same answers much faster, and seeded boards
depend on exactly what its shortcuts find.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from fiorito.analysis.solver.clues import Clue
from fiorito.game.board import MINE, Board
from fiorito.game.shape import Cell, Shape
from fiorito.game.size import Size

_REMEMBERED_BLOCKS = 1 << 15
"""Boards are tried by the thousand, and the same cells come up around the same numbers."""


@lru_cache(maxsize=4)
def grid_of(size: Shape) -> "Grid":
    return RectangleGrid(size) if isinstance(size, Size) else Grid(size)


def places(bits: int) -> Iterator[int]:
    """Yields the place of each set bit. Searching text is quicker than shifting a long integer."""
    lowest_first = bin(bits)[:1:-1]
    place = lowest_first.find("1")
    while place >= 0:
        yield place
        place = lowest_first.find("1", place + 1)


class Grid:
    """The index of a cell's bit is called its place. Each row ends in a spare bit.

    The rules take the open cells, the mines that are not yet proven, and the safe cells that are
    not yet open. They may return bits off the field, which the caller masks.
    """

    def __init__(self, size: Shape) -> None:
        self.size = size
        self.stride = size.width + 1
        """A shift by this many places moves a cell by one row."""
        self.all = int(("0" + "1" * size.width) * size.height, 2)
        self.all ^= sum(map(self.bit, size.holes))
        self._around = cache(self._find_around)

    def bit(self, cell: Cell) -> int:
        spare_bits_before = cell // self.size.width
        return 1 << cell + spare_bits_before

    def cells(self, bits: int) -> list[Cell]:
        return [place - place // self.stride for place in places(bits)]

    def mines_of(self, board: Board) -> int:
        return self.showing(board.faces, bytes([MINE]))

    def showing(self, faces: bytes, wanted: bytes) -> int:
        """Returns the cells with any of these faces.

        It spells the bits out in binary, which is far quicker than adding them one by one.
        """
        digits = faces.translate(_as_binary_digits(wanted))
        return int(b"0".join(self.size.rows(digits))[::-1], 2)

    @cached_property
    def _shifts(self) -> dict[int, int]:
        """For each distance between the places of neighbours, these cells have one further on."""
        found = defaultdict[int, bytearray](lambda: bytearray(self.size.area))
        for cell in range(self.size.area):
            for other in self.size.neighbours(cell):
                if other > cell:
                    rows = other // self.size.width - cell // self.size.width
                    found[other - cell + rows][cell] = 1
        return {shift: self.showing(bytes(cells), b"\1") for shift, cells in found.items()}

    def grow(self, bits: int) -> int:
        """Adds every neighbour."""
        grown = bits
        for shift, cells in self._shifts.items():
            grown |= (bits & cells) << shift | bits >> shift & cells
        return grown

    def around_numbers_clear_of(self, cells: int, opened: int) -> int:
        """Returns every neighbour of the numbers that touch none of these cells.

        A number that touches no unproven mine is full, so its neighbours are safe. One that
        touches no unopened safe cell needs all of its neighbours.
        """
        return self.grow(opened & ~self.grow(cells))

    def decided_by_two_numbers(self, opened: int, mines: int, safe: int) -> int:
        """Two numbers differ only by the mines that one touches and the other does not.

        If the unknown cells that only A touches are all mines, and those that only B touches are
        all safe, the difference is as large as it can be, which proves both.
        """
        unknown, decided = mines | safe, 0
        around = {place: self._around(place) for place in places(opened & self.grow(unknown))}
        touched = {place: (near & mines, near & safe) for place, (near, _later) in around.items()}
        for place, (a_mines, a_safe) in touched.items():
            for other in around[place][1] & touched.keys():
                b_mines, b_safe = touched[other]
                all_mines, all_safe = a_mines | b_mines, a_safe | b_safe
                a_is_richer = all_mines == a_mines and all_safe == b_safe
                if a_is_richer or (all_mines == b_mines and all_safe == a_safe):
                    decided |= a_mines ^ b_mines | a_safe ^ b_safe
        return decided

    def _find_around(self, place: int) -> tuple[int, frozenset[int]]:
        """Gives a cell's neighbours, and the later places that share one of them."""
        near = self.grow(1 << place) ^ 1 << place
        return near, frozenset(other for other in places(self.grow(near)) if other > place)

    def decided_by_quick_pairs(self, opened: int, mines: int, safe: int) -> int:
        """Returns as much of what two numbers decide as is cheap to find."""
        return self.decided_by_two_numbers(opened, mines, safe)

    def has_twins(self, mines: int, start: int) -> bool:
        """Looks for a sure 50/50, where that is cheaper than solving. It may miss one."""
        return False

    def clues(self, opened: int, mines: int, unknown: int) -> Iterator[Clue]:
        """Yields the clue of each number that touches an unknown cell, with places for cells."""
        for place in places(opened & self.grow(unknown)):
            cells = self._around(place)[0] & unknown
            yield (cells & mines).bit_count(), tuple(places(cells))


class RectangleGrid(Grid):
    """The spare bits keep a shift from reaching the next row, so nothing needs a mask."""

    def grow(self, bits: int) -> int:
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.stride | bits >> self.stride

    def around_numbers_clear_of(self, cells: int, opened: int) -> int:
        """This is the hottest code in dealing, so `grow` is written out twice."""
        stride = self.stride
        row = cells | cells << 1 | cells >> 1
        touching = opened & (row | row << stride | row >> stride)
        clear = opened ^ touching
        row = clear | clear << 1 | clear >> 1
        return row | row << stride | row >> stride

    def decided_by_two_numbers(self, opened: int, mines: int, safe: int) -> int:
        """Tries each of the twelve ways in which two numbers can share a cell."""
        unknown, margin = mines | safe, self.stride + 1
        numbers, decided = opened & self.grow(unknown), 0
        # After this shift, a neighbour in any direction is reached by a shift to the right.
        mines, safe = mines << margin, safe << margin
        for apart, only_a, only_b in self._overlaps:
            if not (pairs := numbers & numbers >> apart):
                continue
            a_has_mines = b_has_mines = pairs
            for step in only_a:
                a_has_mines &= ~(safe >> step)
                b_has_mines &= ~(mines >> step)
            for step in only_b:
                if not (a_has_mines or b_has_mines):
                    break
                a_has_mines &= ~(mines >> step)
                b_has_mines &= ~(safe >> step)
            if pairs := a_has_mines | b_has_mines:
                for step in only_a + only_b:
                    decided |= pairs << step
        return decided >> margin & unknown

    @cached_property
    def _overlaps(self) -> list[tuple[int, list[int], list[int]]]:
        """Lists how far B is from A, with the cells of each alone, from the corner of A's block."""
        block = {y * self.stride + x for y in range(3) for x in range(3)}
        distances = {one - other for one in block for other in block if one > other}
        blocks = {apart: {step + apart for step in block} for apart in sorted(distances)}
        return [(apart, sorted(block - b), sorted(b - block)) for apart, b in blocks.items()]

    def decided_by_quick_pairs(self, opened: int, mines: int, safe: int) -> int:
        in_rows = _side_by_side(opened, mines, safe, 1, self.stride)
        return in_rows | _side_by_side(opened, mines, safe, self.stride, 1)

    def has_twins(self, mines: int, start: int) -> bool:
        """Twins are a mine and a safe cell beside it that no number can tell apart."""
        safe = self.all & ~mines
        hidden = safe ^ start
        for along, across in ((1, self.stride), (self.stride, 1)):
            witness = (safe | safe << across | safe >> across) & self.all
            unlike = mines & hidden >> along | hidden & mines >> along
            if unlike & ~(witness << along | witness >> 2 * along):
                return True
        return False

    def clues(self, opened: int, mines: int, unknown: int) -> Iterator[Clue]:
        # After this shift, the block around a number begins at the number's own place.
        margin = self.stride + 1
        around, mines, block = unknown << margin, mines << margin, self.grow(1 << margin)
        for place in places(opened & self.grow(unknown)):
            cells = _places_in_block(place - margin, around >> place & block)
            yield (mines >> place & block).bit_count(), cells


@cache
def _as_binary_digits(wanted: bytes) -> bytes:
    return bytes(b"01"[face in wanted] for face in range(256))


@lru_cache(maxsize=_REMEMBERED_BLOCKS)
def _places_in_block(corner: int, block: int) -> tuple[int, ...]:
    return tuple(corner + place for place in places(block))


def _side_by_side(opened: int, mines: int, safe: int, along: int, across: int) -> int:
    """Returns the cells that two numbers side by side decide, as in the 1-2 pattern.

    x . . y     A and B share the dots, so only the two ends matter. A shift by `along` steps
    x A B y     from A to B, and one by `across` steps within an end. Each pair is marked at
    x . . y     the place of its A.
    """
    end_has_mine = mines | mines << across | mines >> across
    end_has_safe = safe | safe << across | safe >> across
    pairs, to_y = opened & opened >> along, 2 * along
    x_is_not_the_safe_end = end_has_mine << along | end_has_safe >> to_y
    y_is_not_the_safe_end = end_has_safe << along | end_has_mine >> to_y
    decided = pairs & ~(x_is_not_the_safe_end & y_is_not_the_safe_end)
    ends = decided >> along | decided << to_y
    return ends | ends << across | ends >> across
