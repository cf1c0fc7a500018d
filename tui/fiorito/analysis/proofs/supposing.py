"""The harder reasons suppose the opposite, and find the fewest numbers that refute it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.proofs.steps import Kind, Link, Step
from fiorito.analysis.solver.clues import Clue, cells_of, given
from fiorito.analysis.solver.counting import sweep, tally
from fiorito.analysis.solver.regions import outwards, split, touching
from fiorito.game.size import Cell

_FEWEST = 3
"""Whatever two numbers prove is found before anything is supposed."""
_FIRST_REACH = 4
"""Most refutations lie in this many of the nearest numbers. If not, half as many again join."""
_WORK_TO_SHORTEN = 60_000
"""A shorter reason is welcome but not needed, so the search for one is brief."""


class Supposing:
    def __init__(self, clues: Mapping[Cell, Clue], budget: Budget) -> None:
        self._number_of = {clue: number for number, clue in clues.items()}
        self._clues = list(self._number_of)
        self._users = touching(self._clues)
        self._budget = budget

    def by_numbers(self, truths: Mapping[Cell, bool]) -> Step | None:
        """Finds the shortest refutation for any of these cells, and the first among equals."""
        cores: dict[Cell, list[int]] = {}
        with suppress(OutOfBudget):
            for cell, is_mine in truths.items():
                if core := self._core(cell, is_mine):
                    cores[cell] = core
                    if len(core) <= _FEWEST:
                        break
        if not cores:
            return None
        cell = min(cores, key=lambda cell: len(cores[cell]))
        with suppress(OutOfBudget):
            self._shorten(cores, truths, len(cores[cell]))
        cell = min(cores, key=lambda cell: len(cores[cell]))
        step = self._step(Kind.SUPPOSE, cores[cell], cell, truths[cell])
        return step._replace(story=_story(step.clues, {cell: not truths[cell]}))

    def by_count(self, cell: Cell, is_mine: bool, left: int, unknown: int) -> Step:
        """If the work runs out, more numbers than needed are kept, which proves no less."""
        kept, totals = list(range(len(self._clues))), 0

        def reach(some: list[int]) -> int:
            return self._totals(self._supposed(some, cell, is_mine), unknown - 1) << (not is_mine)

        with suppress(OutOfBudget):
            totals = reach(kept)
            for index in sorted(kept, key=lambda index: self._clues[index][0]):
                fewer = [other for other in kept if other != index]
                if not (wider := reach(fewer)) >> left & 1:
                    kept, totals = fewer, wider
        span = (
            ((totals & -totals).bit_length() - 1, totals.bit_length() - 1) if totals else (0, left)
        )
        return self._step(Kind.COUNT, kept, cell, is_mine)._replace(left=left, span=span)

    def _totals(self, clues: list[Clue], unknown: int) -> int:
        """Bit n is set if the unknown cells can hold n mines."""
        totals = (2 << unknown - len(cells_of(clues))) - 1
        for region in split(clues):
            swept = sweep(region, self._budget)
            if not swept.total:
                return 0
            counted, before, totals = tally(swept, self._budget), totals, 0
            for mines, count in enumerate(counted.counts, counted.fewest):
                totals |= before << mines if count else 0
        return totals

    def _step(self, kind: Kind, some: Sequence[int], cell: Cell, is_mine: bool) -> Step:
        clues = {self._number_of[self._clues[index]]: self._clues[index] for index in some}
        return Step(kind, clues, *(((), (cell,)) if is_mine else ((cell,), ())))

    def _supposed(self, some: Sequence[int], cell: Cell, is_mine: bool) -> list[Clue]:
        clues = (self._clues[index] for index in some)
        return [given(clue, {cell: not is_mine}) if cell in clue[1] else clue for clue in clues]

    def _refuter(self, cell: Cell, is_mine: bool, budget: Budget) -> Callable[[list[int]], bool]:
        return lambda some: not sweep(self._supposed(some, cell, is_mine), budget).total

    def _core(self, cell: Cell, is_mine: bool) -> list[int]:
        """Takes in numbers from the cell outwards, then drops each that it can do without."""
        refutes = self._refuter(cell, is_mine, self._budget)
        order, reach = outwards(self._users.get(cell, []), self._clues, self._users), _FIRST_REACH
        while not refutes(core := order[:reach]):
            if reach >= len(order):
                return []
            reach += reach // 2
        for index in reversed(core):
            if refutes(fewer := [other for other in core if other != index]):
                core = fewer
        return core

    def _shorten(
        self, cores: dict[Cell, list[int]], truths: Mapping[Cell, bool], best: int
    ) -> None:
        """A core with nothing to spare may not be the smallest, so each smaller one is tried."""
        budget = self._budget.beside(_WORK_TO_SHORTEN)
        grown = {cell: {frozenset([index]) for index in self._users[cell]} for cell in cores}
        for length in range(2, best):
            for cell, smaller in grown.items():
                grown[cell] = {
                    some | {other}
                    for some in smaller
                    for near in cells_of(self._clues[index] for index in some)
                    for other in self._users[near]
                    if other not in some
                }
                budget.spend(len(grown[cell]))
                refutes = self._refuter(cell, truths[cell], budget)
                for core in sorted(map(sorted, grown[cell])) if length >= _FEWEST else ():
                    if refutes(core):
                        cores[cell] = core
                        return


def _story(clues: Mapping[Cell, Clue], facts: dict[Cell, bool]) -> tuple[Link, ...]:
    """Follows the supposition a number at a time. The story is empty if that finds no fault."""
    story: list[Link] = []
    while True:
        now = {number: given(clue, facts) for number, clue in clues.items()}
        for number, (need, cells) in now.items():
            if not 0 <= need <= len(cells):
                return (*story, Link(number, need < 0))
        for number, (need, cells) in now.items():
            if cells and need in (0, len(cells)):
                story.append(Link(number, need == 0))
                facts |= dict.fromkeys(cells, need > 0)
                break
        else:
            return ()
