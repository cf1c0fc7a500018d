"""This module works out what would be known for each number that a cell could show."""

from collections.abc import Collection, Iterator
from math import exp
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import Analysis, Memory, count
from fiorito.analysis.solver.clues import Clue, cells_of, given
from fiorito.analysis.solver.counting import Contradiction, Tally
from fiorito.analysis.solver.probabilities import combine
from fiorito.analysis.solver.regions import split
from fiorito.game.size import Cell

_SECOND_SAFEST = 0.2
"""The second safest cell has this weight, because two fair guesses are better than one."""
_WORK_TO_COMBINE, _WORK_A_REGION = 50, 20
"""Combining tallies takes no budget of its own, so its cost is charged here."""
_ANY_NUMBER = -1
"""No real clue needs this many mines, so it can stand for the number that the cell will show."""


class Outcome(NamedTuple):
    log_layouts: float
    frees_a_cell: bool
    next_safety: float
    """This weighs the next move's two safest cells, while `next_risk` is that of the safest."""
    next_risk: float


class Lookahead:
    """Only the regions next to the cell are counted again."""

    def __init__(self, analysis: Analysis, budget: Budget, memory: Memory) -> None:
        self._analysis, self._budget, self._memory = analysis, budget, memory
        self._regions = list(analysis.regions.items())
        self.region_of = {
            cell: index
            for index, (region, _tally) in enumerate(self._regions)
            for _need, cells in region
            for cell in cells
        }
        outside = analysis.mines - self.region_of.keys()
        self._left = analysis.position.mines - len(outside)
        covered = len(analysis.chances) - analysis.chances.count(None)
        self._interior = covered - len(outside) - len(self.region_of)

    def outcomes(self, cell: Cell) -> Iterator[Outcome]:
        """Yields an outcome for each number that the cell can show, the likeliest first."""
        analysis = self._analysis
        near = analysis.position.size.neighbours(cell)
        around = tuple(other for other in near if 0 < analysis.risk(other) < 1)
        clues, others, interior = self._around((cell, *around))
        clues = [given(clue, {cell: False}) if cell in clue[1] else clue for clue in clues]
        # Any number splits the clues the same way, so that is done once, with a stand-in.
        regions = split([*clues, (_ANY_NUMBER, around)])
        expected = sum(map(analysis.risk, around))
        for need in sorted(range(len(around) + 1), key=lambda need: abs(need - expected)):
            try:
                tallies = [
                    count(
                        tuple([(need, around) if clue[0] < 0 else clue for clue in region]),
                        self._budget,
                        self._memory,
                    )
                    for region in regions
                ]
            except Contradiction:
                continue
            self._budget.spend(_WORK_TO_COMBINE + _WORK_A_REGION * len(others))
            if probabilities := combine(others + tallies, interior, self._left):
                risks = [risk for cells, risk in probabilities.chances for _cell in cells[:2]]
                safest, second = sorted(
                    [*risks, *[probabilities.interior] * min(interior, 2), 1, 1]
                )[:2]
                done = safest in (0, 1)
                safety = 1 if done else 1 - safest - _SECOND_SAFEST * (second - safest)
                yield Outcome(probabilities.log_layouts, done, safety, 0 if done else safest)

    def chance_of(self, extra: list[Clue]) -> float:
        """Returns the share of layouts that would also meet these clues about doubtful cells."""
        cells = cells_of(extra)
        clues, others, interior = self._around(cells)
        try:
            tallies = [count(part, self._budget, self._memory) for part in split(clues + extra)]
        except Contradiction:
            return 0
        probabilities = combine(others + tallies, interior, self._left)
        return exp(probabilities.log_layouts - self._analysis.log_layouts) if probabilities else 0

    def _around(self, cells: Collection[Cell]) -> tuple[list[Clue], list[Tally], int]:
        """Returns the clues of these cells' regions, the other tallies, and the interior's size."""
        region_of = self.region_of
        touched = {region_of[cell] for cell in cells if cell in region_of}
        return (
            [clue for index in sorted(touched) for clue in self._regions[index][0]],
            [tally for index, (_region, tally) in enumerate(self._regions) if index not in touched],
            self._interior - sum(cell not in region_of for cell in cells),
        )
