"""This solver clears a known board by logic, at speed. It serves dealing, grading and autoplay.

Its sets of cells are the integers of `grids`.
Knowing the layout only saves the arithmetic: "this number has all its mines" is the same as "no
unproven mine is next to it". Nothing is concluded that the visible numbers do not prove.

    cells       board     bits
    0 1 2 3     0 0 1 *   0  1  2  3  (4)
    4 5 6 7     0 0 1 1   5  6  7  8  (9)

Opening cell 0 here opens the three columns on the left, because no mine touches the first two.
Both 1s then touch both cells that are left, so logic stops at a 50/50.

>>> from fiorito.analysis.solver.grids import grid_of
>>> from fiorito.game.size import Size
>>> grid = grid_of(Size(4, 2))
>>> solver = BitboardSolver(grid, mines=grid.bit(3), first=grid.bit(0))
>>> solver.finish(Budget())
False
>>> grid.cells(solver.opened), grid.cells(solver.mines | solver.safe)
([0, 1, 2, 4, 5, 6], [3, 7])
"""

from collections.abc import Iterator

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver.clues import Clue
from fiorito.analysis.solver.counting import Sweep, Tally, forced, sweep, tally
from fiorito.analysis.solver.grids import Grid
from fiorito.analysis.solver.probabilities import combine
from fiorito.analysis.solver.regions import Region, split

_ROUNDS_FOR_PAIRS = 2
"""Trying every pair of numbers costs about as much as two rounds of single numbers."""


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
        grid, opened, mines, safe = self.grid, self.opened, self.mines, self.safe
        around_numbers_clear_of, rounds = grid.around_numbers_clear_of, 0
        while safe and mines:
            rounds += 1
            found = safe & around_numbers_clear_of(mines, opened)
            safe ^= found
            opened |= found
            proven = mines & around_numbers_clear_of(safe, opened)
            if not (found or proven):
                if not pairs:
                    break
                rounds += _ROUNDS_FOR_PAIRS
                decided = grid.decided_by_quick_pairs(opened, mines, safe)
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
        return self.grid.clues(self.opened, self.mines, unknown)
