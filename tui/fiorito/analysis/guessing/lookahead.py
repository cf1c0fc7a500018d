"""This module works out what would be known for each number that a cell could show."""

from collections.abc import Collection, Iterator
from functools import cached_property
from math import exp
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.outlook import Before, Outlook, doubt, outlook
from fiorito.analysis.solver.analysis import ROUNDING, Analysis, Memory, count
from fiorito.analysis.solver.clues import Clue, cells_of, given
from fiorito.analysis.solver.counting import Contradiction, Tally
from fiorito.analysis.solver.probabilities import combine
from fiorito.analysis.solver.regions import Region, split
from fiorito.game.shape import Cell

_WORK_TO_COMBINE, _WORK_A_REGION = 50, 20
"""Combining tallies takes no budget of its own, so its cost is charged here."""
_ANY_NUMBER = -1
"""No real clue needs this many mines, so it can stand for the number that the cell will show."""


class ShownNumber(NamedTuple):
    share: float
    """This is the share of all layouts in which the cell is safe and shows this number."""
    outlook: Outlook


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
        inside = len(analysis.mines.intersection(self.region_of))
        self._left = analysis.position.mines - (len(analysis.mines) - inside)
        self._interior = sum(cell not in self.region_of for cell in analysis.doubtful)
        """These cells are in no region, and are proven neither way."""

    def region_around(self, cell: Cell) -> Region:
        return self._regions[self.region_of[cell]][0] if cell in self.region_of else ()

    @cached_property
    def even_cells(self) -> set[Cell]:
        analysis = self._analysis
        return {cell for cell in analysis.doubtful if abs(analysis.risk(cell) - 0.5) < ROUNDING}

    @cached_property
    def rim(self) -> set[Cell]:
        """These cells touch no number, but lie in a corner or next to the frontier or a mine."""
        analysis, size = self._analysis, self._analysis.position.size
        corners = {0, size.width - 1, size.area - size.width, size.area - 1}
        if self._interior > len(analysis.mines):
            near = size.near([*self.region_of, *analysis.mines])
        else:  # Late in a large game, it is far quicker to look around the cells that are left.
            table, known = size.neighbour_table, (analysis.mines, self.region_of.keys())
            near = {c for c in analysis.doubtful if not all(k.isdisjoint(table[c]) for k in known)}
        inside = (near | corners).difference(self.region_of)
        return {cell for cell in inside if 0 < (analysis.chances[cell] or 0) < 1}

    def outcomes(self, cell: Cell) -> Iterator[ShownNumber]:
        """Yields an outcome for each number that the cell can show, the likeliest first."""
        analysis = self._analysis
        near = analysis.position.size.neighbours(cell)
        around = tuple(other for other in near if 0 < analysis.risk(other) < 1)
        clues, others, interior = self._around((cell, *around))
        clues = [given(clue, {cell: False}) if cell in clue[1] else clue for clue in clues]
        # Any number splits the clues the same way, so that is done once, with a stand-in.
        regions = split([*clues, (_ANY_NUMBER, around)])
        expected, before = sum(map(analysis.risk, around)), self._before(cell, around)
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
                share = exp(probabilities.log_layouts - analysis.log_layouts)
                size, chances = analysis.position.size, analysis.chances
                yield ShownNumber(
                    share, outlook(size, chances, cell, probabilities, interior, before)
                )

    def chance_of(self, extra: list[Clue]) -> float:
        """Returns the share of layouts that would also meet these clues about doubtful cells."""
        cells = cells_of(extra)
        clues, others, interior = self._around(cells)
        try:
            tallies = [count(part, self._budget, self._memory) for part in split(clues + extra)]
        except Contradiction:
            return 0
        self._budget.spend(_WORK_TO_COMBINE + _WORK_A_REGION * len(others))
        probabilities = combine(others + tallies, interior, self._left)
        return exp(probabilities.log_layouts - self._analysis.log_layouts) if probabilities else 0

    @cached_property
    def _frontier(self) -> Before:
        risks = list(map(self._analysis.risk, self.region_of))
        return Before(sum(map(doubt, risks)), risks.count(1))

    def _before(self, cell: Cell, around: Collection[Cell]) -> Before:
        """The cells around the guess join those that touch a number, and the guess leaves them."""
        risk, region_of = self._analysis.risk, self.region_of
        joining = sum(doubt(risk(near)) for near in around if near not in region_of)
        leaving = doubt(risk(cell)) if cell in region_of else 0
        return Before(self._frontier.doubt + joining - leaving, self._frontier.mines)

    def _around(self, cells: Collection[Cell]) -> tuple[list[Clue], list[Tally], int]:
        """Returns the clues of these cells' regions, the other tallies, and the interior's size."""
        region_of = self.region_of
        touched = {region_of[cell] for cell in cells if cell in region_of}
        return (
            [clue for index in sorted(touched) for clue in self._regions[index][0]],
            [tally for index, (_region, tally) in enumerate(self._regions) if index not in touched],
            self._interior - sum(cell not in region_of for cell in cells),
        )
