"""Clearing a known board by logic alone, at speed: for dealing and for autoplay, never for hints.

The field is one integer with a bit for each cell and a spare column, so a rule is applied to
every number at once. Knowing the layout only saves the arithmetic: "this number has all its
mines" is the same as "no unknown mine is next to it". Nothing is concluded that the visible
numbers do not prove.
"""

from collections.abc import Iterator
from functools import lru_cache

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver.clues import Clue
from fiorito.analysis.solver.counting import Sweep, forced, sweep, tally
from fiorito.analysis.solver.probabilities import combine
from fiorito.analysis.solver.regions import Region, split
from fiorito.game.size import Cell, Size


class Grid:
    def __init__(self, size: Size) -> None:
        self.size, self.stride = size, size.width + 1
        self.all = int(("0" + "1" * size.width) * size.height, 2)
        self.block = self.grow(2 << self.stride)

    def bit(self, cell: Cell) -> int:
        return 1 << cell + cell // self.size.width

    def cells(self, bits: int) -> list[Cell]:
        return [place - place // self.stride for place in places(bits)]

    def grow(self, bits: int) -> int:
        """With every neighbour, and some bits off the field, which the caller masks."""
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.stride | bits >> self.stride


@lru_cache(maxsize=2)
def grid_of(size: Size) -> Grid:
    return Grid(size)


def places(bits: int) -> Iterator[int]:
    digits = bin(bits)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


class BitboardSolver:
    def __init__(self, grid: Grid, mines: int, first: int) -> None:
        self.grid = grid
        self.opened = first
        self.mines = mines
        """The mines not yet proven."""
        self.safe = grid.all & ~mines & ~first
        """The safe cells not yet opened."""
        self.rounds = 0
        self._fruitless: dict[Region, Sweep] = {}

    def open(self, bits: int) -> None:
        self.opened |= bits
        self.safe &= ~bits

    def advance(self) -> None:
        """As far as single numbers and pairs of neighbouring numbers go."""
        stride, opened, mines, safe = self.grid.stride, self.opened, self.mines, self.safe
        rounds = 0
        while safe and mines:
            rounds += 1
            row = mines | mines << 1 | mines >> 1
            bits = opened & ~(row | row << stride | row >> stride)
            bits |= bits << 1 | bits >> 1
            found = safe & (bits | bits << stride | bits >> stride)
            safe ^= found
            opened |= found
            row = safe | safe << 1 | safe >> 1
            bits = opened & ~(row | row << stride | row >> stride)
            bits |= bits << 1 | bits >> 1
            proven = mines & (bits | bits << stride | bits >> stride)
            if not (found or proven):
                rounds += 2
                both = _pairs(opened, mines, safe, 1, stride) | _pairs(
                    opened, mines, safe, stride, 1
                )
                found, proven = both & safe, both & mines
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
        """As far as any logic goes. True if that is to the end."""
        while True:
            self.advance()
            if not self.safe:
                return True
            try:
                known = self._count(budget)
            except OutOfBudget:
                return False
            if not known:
                return False
            self.mines &= ~known
            self.open(known & self.safe)

    def _count(self, budget: Budget) -> int:
        unknown, sweeps = self.mines | self.safe, []
        for region in sorted(split(self._clues(unknown)), key=len):
            if region not in self._fruitless:
                swept = sweep(region, budget)
                if facts := forced(swept):
                    return sum(1 << place for place in facts)
                self._fruitless[region] = swept
            sweeps.append(self._fruitless[region])

        # The total decides nothing while the interior can take up any change in the regions.
        frontier = unknown & self.grid.grow(self.opened)
        interior = unknown ^ frontier
        if (self.mines & interior).bit_count() > (self.safe & frontier).bit_count() and (
            self.safe & interior
        ).bit_count() > (self.mines & frontier).bit_count():
            return 0
        tallies = [tally(swept, budget) for swept in sweeps]
        probabilities = combine(tallies, interior.bit_count(), self.mines.bit_count())
        assert probabilities
        certain = [
            place for some, chance in probabilities.chances if chance in (0, 1) for place in some
        ]
        return sum(1 << place for place in certain) | interior * (probabilities.interior in (0, 1))

    def _clues(self, unknown: int) -> Iterator[Clue]:
        margin, block = self.grid.stride + 1, self.grid.block
        around, mines = unknown << margin, self.mines << margin
        for place in places(self.opened & self.grid.grow(unknown)):
            cells = _neighbours(place - margin, around >> place & block)
            yield (mines >> place & block).bit_count(), cells


@lru_cache(maxsize=1 << 15)
def _neighbours(corner: int, block: int) -> tuple[int, ...]:
    return tuple(corner + place for place in places(block))


def _pairs(opened: int, mines: int, safe: int, along: int, across: int) -> int:
    """Two numbers side by side differ by the three cells at each far end of the pair.

    Where one end holds only mines and the other only safe cells, that difference proves both.
    """
    any_mine = mines | mines << across | mines >> across
    any_safe = safe | safe << across | safe >> across
    pair, far = opened & opened >> along, 2 * along
    mixed = (any_mine << along | any_safe >> far) & (any_safe << along | any_mine >> far)
    decided = pair & ~mixed
    ends = decided >> along | decided << far
    return ends | ends << across | ends >> across
