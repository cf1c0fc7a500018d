"""These solvers play a known board with one kind of reasoning at most, and so can grade it.

Whatever a rule proves stays proven as more is opened. So the order of play cannot change where a
solver stalls, and each rule can be applied to the whole field at once.
"""

from contextlib import suppress

from fiorito.analysis.budget import USUAL_WORK, Budget, OutOfBudget
from fiorito.analysis.solver.bitboard import BitboardSolver
from fiorito.analysis.solver.counting import Sweep, Tally, forced, sweep, tally
from fiorito.analysis.solver.grids import Grid
from fiorito.analysis.solver.regions import Region, split

_ROUNDS_FOR_ALL_PAIRS = 12
_STEPS_A_ROUND = 2
"""These put the slower kinds of reasoning into rounds, in which dealing counts its work."""


class Counted:
    """Boards that differ by one mine share most of their regions, which need counting only once."""

    def __init__(self) -> None:
        self.sweeps: dict[Region, tuple[Sweep, int]] = {}
        self.tallies: dict[int, Tally] = {}
        """These are keyed by the identity of a sweep, which `sweeps` keeps alive."""


class OneNumberSolver(BitboardSolver):
    def advance(self) -> None:
        """Goes as far as one number at a time allows."""
        self._advance(pairs=False)


class TwoNumberSolver(BitboardSolver):
    def __init__(self, grid: Grid, mines: int, first: int) -> None:
        super().__init__(grid, mines, first)
        self.counted = Counted()

    def advance(self) -> None:
        """Goes as far as any two numbers allow."""
        while True:
            super().advance()
            if not self.safe:
                return
            self.rounds += _ROUNDS_FOR_ALL_PAIRS
            decided = self.grid.decided_by_two_numbers(self.opened, self.mines, self.safe)
            if not decided:
                return
            self.take(decided)

    def take(self, decided: int) -> None:
        """Opens the safe cells among these, and takes the mines as known."""
        self.mines &= ~decided
        self.open(decided & self.safe)

    def provable(self, budget: Budget, by_total: bool = True) -> int:
        """Returns every cell that any logic decides. It may raise OutOfBudget."""
        decided, sweeps, before = 0, [], budget.left
        try:
            for region in split(self._clues(self.mines | self.safe)):
                if region not in self.counted.sweeps:
                    swept = sweep(region, budget)
                    facts = sum(1 << place for place in forced(swept))
                    self.counted.sweeps[region] = swept, facts
                swept, facts = self.counted.sweeps[region]
                sweeps.append(swept)
                decided |= facts
            return decided | self._decided_by_total(sweeps, budget) if by_total else decided
        finally:
            self.rounds += int(before - budget.left) // _STEPS_A_ROUND

    def _tally(self, swept: Sweep, budget: Budget) -> Tally:
        if id(swept) not in self.counted.tallies:
            self.counted.tallies[id(swept)] = tally(swept, budget)
        return self.counted.tallies[id(swept)]


class KnotSolver(TwoNumberSolver):
    """It also passes knots, which are stalls of two numbers where a safe cell can be proven."""

    def __init__(
        self, grid: Grid, mines: int, first: int, most: float, work: float = USUAL_WORK
    ) -> None:
        super().__init__(grid, mines, first)
        self.knots: list[int] = []
        """Each knot is given as the cells that were decided there."""
        self._most, self._work = most, work

    def advance(self) -> None:
        """Stops at a guess, at a knot too many, or at one that takes too much work."""
        super().advance()
        with suppress(OutOfBudget):
            while self.safe and len(self.knots) < self._most:
                decided = self.provable(Budget(self._work))
                if not decided & self.safe:
                    return
                self.knots.append(decided)
                self.take(decided)
                super().advance()
