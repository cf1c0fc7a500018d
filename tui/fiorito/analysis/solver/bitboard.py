"""This solver clears a known board by logic, at speed. It serves dealing, grading and autoplay.

A set of cells is one integer with a bit for each cell, so a few shifts apply a rule to every
number at once. Each row ends in a spare bit, which keeps a shift from reaching the next row.

Knowing the layout only saves the arithmetic: "this number has all its mines" is the same as "no
unproven mine is next to it". Nothing is concluded that the visible numbers do not prove.

    cells       board     bits
    0 1 2 3     0 0 1 *   0  1  2  3  (4)
    4 5 6 7     0 0 1 1   5  6  7  8  (9)

Opening cell 0 here opens the three columns on the left, because no mine touches the first two.
Both 1s then touch both cells that are left, so logic stops at a 50/50.

>>> grid = Grid(Size(4, 2))
>>> solver = BitboardSolver(grid, mines=grid.bit(3), first=grid.bit(0))
>>> solver.finish(Budget())
False
>>> grid.cells(solver.opened), grid.cells(solver.mines | solver.safe)
([0, 1, 2, 4, 5, 6], [3, 7])
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver.clues import Clue
from fiorito.analysis.solver.counting import Sweep, Tally, forced, sweep, tally
from fiorito.analysis.solver.probabilities import combine
from fiorito.analysis.solver.regions import Region, split
from fiorito.game.board import MINE, Board
from fiorito.game.size import Cell, Size

_ROUNDS_FOR_PAIRS = 2
"""Trying every pair of numbers costs about as much as two rounds of single numbers."""
_REMEMBERED_BLOCKS = 1 << 15
"""Boards are tried by the thousand, and the same cells come up around the same numbers."""


class Grid:
    """A grid says which bit stands for which cell. The index of a bit is called its place."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.stride = size.width + 1
        """A shift by this many places moves a cell by one row."""
        self.all = int(("0" + "1" * size.width) * size.height, 2)
        self.block = self.grow(1 << self.stride + 1)
        """These are the 3x3 cells in the top left corner."""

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

    def grow(self, bits: int) -> int:
        """Adds every neighbour, and some bits off the field, which the caller masks."""
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.stride | bits >> self.stride


@cache
def _as_binary_digits(wanted: bytes) -> bytes:
    return bytes(b"01"[face in wanted] for face in range(256))


@lru_cache(maxsize=2)
def grid_of(size: Size) -> Grid:
    return Grid(size)


def places(bits: int) -> Iterator[int]:
    """Yields the place of each set bit. Searching text is quicker than shifting a long integer."""
    lowest_first = bin(bits)[:1:-1]
    place = lowest_first.find("1")
    while place >= 0:
        yield place
        place = lowest_first.find("1", place + 1)


class BitboardSolver:
    def __init__(self, grid: Grid, mines: int, first: int) -> None:
        self.grid = grid
        self.opened = first
        self.mines = mines
        """These mines are not yet proven."""
        self.safe = grid.all & ~mines & ~first
        """These safe cells are not yet opened."""
        self.rounds = 0
        """This counts the work done, so that dealing can give up without reading a clock."""
        self._fruitless: dict[Region, Sweep] = {}

    def open(self, bits: int) -> None:
        self.opened |= bits
        self.safe &= ~bits

    def advance(self) -> None:
        """Goes as far as single numbers and pairs of neighbouring numbers allow."""
        self._advance(pairs=True)

    def _advance(self, pairs: bool) -> None:
        stride, opened, mines, safe = self.grid.stride, self.opened, self.mines, self.safe
        rounds = 0
        while safe and mines:
            rounds += 1
            found = safe & around_numbers_clear_of(mines, opened, stride)
            safe ^= found
            opened |= found
            proven = mines & around_numbers_clear_of(safe, opened, stride)
            if not (found or proven):
                if not pairs:
                    break
                rounds += _ROUNDS_FOR_PAIRS
                in_rows = _decided_by_pairs(opened, mines, safe, 1, stride)
                decided = in_rows | _decided_by_pairs(opened, mines, safe, stride, 1)
                found, proven = decided & safe, decided & mines
                if not (found or proven):
                    break
                safe ^= found
                opened |= found
            mines ^= proven
        self.opened, self.mines, self.safe = opened, mines, safe
        self.rounds += rounds
        if not mines:
            self.open(safe)

    def finish(self, budget: Budget) -> bool:
        """Goes as far as any logic allows, and says whether that cleared the board."""
        while True:
            self.advance()
            if not self.safe:
                return True
            try:
                decided = self._decided_by_counting(budget)
            except OutOfBudget:
                return False
            if not decided:
                return False
            self.mines &= ~decided
            self.open(decided & self.safe)

    def _decided_by_counting(self, budget: Budget) -> int:
        """Tries the smallest regions first, and the mine total only if no region proves a cell."""
        unknown, sweeps = self.mines | self.safe, []
        for region in sorted(split(self._clues(unknown)), key=len):
            if region not in self._fruitless:
                swept = sweep(region, budget)
                if facts := forced(swept):
                    return sum(1 << place for place in facts)
                self._fruitless[region] = swept
            sweeps.append(self._fruitless[region])
        return self._decided_by_total(sweeps, budget)

    def _decided_by_total(self, sweeps: list[Sweep], budget: Budget) -> int:
        unknown = self.mines | self.safe
        # The total decides nothing while the interior can take up any change in the regions.
        frontier = unknown & self.grid.grow(self.opened)
        interior = unknown ^ frontier
        can_give = (self.mines & interior).bit_count() > (self.safe & frontier).bit_count()
        can_take = (self.safe & interior).bit_count() > (self.mines & frontier).bit_count()
        if can_give and can_take:
            return 0
        tallies = [self._tally(swept, budget) for swept in sweeps]
        found = combine(tallies, interior.bit_count(), self.mines.bit_count())
        assert found
        certain = [place for some, chance in found.chances if chance in (0, 1) for place in some]
        return sum(1 << place for place in certain) | (interior if found.interior in (0, 1) else 0)

    def _tally(self, swept: Sweep, budget: Budget) -> Tally:
        return tally(swept, budget)

    def _clues(self, unknown: int) -> Iterator[Clue]:
        """Yields the clue of each number that touches an unknown cell, with places for cells."""
        # After this shift, the block around a number begins at the number's own place.
        margin, block = self.grid.stride + 1, self.grid.block
        around, mines = unknown << margin, self.mines << margin
        for place in places(self.opened & self.grid.grow(unknown)):
            cells = _places_in_block(place - margin, around >> place & block)
            yield (mines >> place & block).bit_count(), cells


@lru_cache(maxsize=_REMEMBERED_BLOCKS)
def _places_in_block(corner: int, block: int) -> tuple[int, ...]:
    return tuple(corner + place for place in places(block))


def around_numbers_clear_of(cells: int, opened: int, stride: int) -> int:
    """Returns every neighbour of the numbers that touch none of these cells.

    A number that touches no unproven mine is full, so its neighbours are safe. One that touches
    no unopened safe cell needs all of its neighbours. This is the hottest code in dealing, so
    `Grid.grow` is written out twice.
    """
    row = cells | cells << 1 | cells >> 1
    touching = opened & (row | row << stride | row >> stride)
    clear = opened ^ touching
    row = clear | clear << 1 | clear >> 1
    return row | row << stride | row >> stride


def _decided_by_pairs(opened: int, mines: int, safe: int, along: int, across: int) -> int:
    """Returns the cells that two numbers side by side decide, as in the 1-2 pattern.

        x . . y     The numbers A and B share the dots, so they differ only by the mines at the
        x A B y     two ends. If the unknown cells of one end are all mines and those of the other
        x . . y     are all safe, the difference is as large as it can be, which proves both ends.

    A shift by `along` steps from A to B, and one by `across` steps within an end. Each pair is
    marked at the place of its A.
    """
    end_has_mine = mines | mines << across | mines >> across
    end_has_safe = safe | safe << across | safe >> across
    pairs, to_y = opened & opened >> along, 2 * along
    x_is_not_the_safe_end = end_has_mine << along | end_has_safe >> to_y
    y_is_not_the_safe_end = end_has_safe << along | end_has_mine >> to_y
    decided = pairs & ~(x_is_not_the_safe_end & y_is_not_the_safe_end)
    ends = decided >> along | decided << to_y
    return ends | ends << across | ends >> across
