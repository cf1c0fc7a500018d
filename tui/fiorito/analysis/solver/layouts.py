"""This module draws one of the layouts that fit a position, each with the same chance.

It is counting, run backwards. First it draws how many mines all the regions hold, then how many
each one holds, and then a path through each region's sweep. Every choice is weighed by the exact
number of layouts that it leaves, so the weights cancel and all layouts are equally likely.

>>> from fiorito.game.size import Size
>>> position = Position(Size(5, 1), 2, b"H1HHH")
>>> Layouts(position, {}, Budget()).total
4
>>> Layouts(position, {0: False, 4: False}, Budget()).draw(lambda: 0.5) == {2, 3}
True
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import comb

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver import clues
from fiorito.analysis.solver.clues import MINE, UNKNOWN, Impossible, cells_of, where
from fiorito.analysis.solver.counting import Counts, State, sweep
from fiorito.analysis.solver.regions import Region, narrowest_order, split
from fiorito.analysis.solver.totals import Totals
from fiorito.game import dealing
from fiorito.game.dealing import Chance
from fiorito.game.position import Position
from fiorito.game.shape import Cell

_FLOAT_BITS = 53
_EASY_WORK = 20_000
"""A region that takes more than this is worth putting in a better order first."""
_BITS_A_STEP = 2000
"""This turns work on long integers into the budget's steps."""


def pick(weights: Sequence[int], chance: Chance) -> int:
    """Draws an index in proportion to its weight. Weights may be far too large for a float."""
    sums = list(accumulate(weights))
    return bisect_right(sums, int(chance() * 2**_FLOAT_BITS) * sums[-1] >> _FLOAT_BITS)


class Layouts:
    """`facts` say which covered cells must be mines (True), and which must be safe (False)."""

    def __init__(self, position: Position, facts: Mapping[Cell, bool], budget: Budget) -> None:
        self.total = 0
        try:
            kinds, found, _counts = clues.read(position, budget, facts)
        except Impossible:
            return
        self._certain = list(where(kinds, MINE))
        self._regions = [_RegionLayouts(region, budget) for region in split(found.values())]
        if not all(region.counts for region in self._regions):
            return
        touched = cells_of(found.values())
        self._interior = [cell for cell in where(kinds, UNKNOWN) if cell not in touched]
        self._loose = position.mines - len(self._certain) - sum(r.fewest for r in self._regions)
        totals = Totals()
        self._before: list[list[int]] = []
        """For each region, these count the layouts of all earlier ones, by their extra mines."""
        for region in self._regions:
            self._before.append(totals.counts)
            totals.add(region.counts)
            if len(region.counts) > 1:
                length = 1 + max(totals.counts).bit_length() / _BITS_A_STEP
                budget.spend(len(totals.counts) * length)
        ways = _interior_ways(len(self._interior), self._loose, len(totals.counts))
        self._weights = [count * some for count, some in zip(totals.counts, ways, strict=True)]
        self.total = sum(self._weights)
        for region in self._regions:
            if len(region.counts) == 1:  # Totals leaves these out, as they sway no choice.
                self.total *= region.counts[0]

    def draw(self, chance: Chance) -> frozenset[Cell]:
        """Returns the mines of one layout. There must be at least one."""
        extras = pick(self._weights, chance)
        mines = self._certain + dealing.draw(self._interior[:], self._loose - extras, chance)
        for region, before in zip(reversed(self._regions), reversed(self._before), strict=True):
            weights = [
                count * before[extras - extra] if 0 <= extras - extra < len(before) else 0
                for extra, count in enumerate(region.counts)
            ]
            extra = pick(weights, chance)
            mines += region.draw(region.fewest + extra, chance)
            extras -= extra
        return frozenset(mines)


def _interior_ways(cells: int, mines: int, totals: int) -> list[int]:
    """Counts the interior's layouts for each total of extra mines. Each follows from the last."""
    ways, least = [0] * totals, max(mines - cells, 0)
    for extras in range(least, min(mines + 1, totals)):
        left = mines - extras
        ways[extras] = (
            comb(cells, left)
            if extras == least
            else ways[extras - 1] * (left + 1) // (cells - left)
        )
    return ways


class _RegionLayouts:
    def __init__(self, region: Region, budget: Budget) -> None:
        try:
            self._swept = sweep(region, budget.part(_EASY_WORK))
        except OutOfBudget:
            self._swept = sweep(region, budget, narrowest_order(region, budget))
        self._bits = self._swept.total.bit_length() + 1
        self._endings: list[dict[State, Counts]] = [{self._swept.end: 1}]
        """Before each group, these count the ways to finish from each state, by their mines."""
        for _group, edges in reversed(self._swept.layers):
            later, endings = self._endings[-1], dict[State, Counts]()
            for state, after, mines, ways in edges:
                if after in later:
                    more = later[after] * ways << mines * self._bits
                    endings[state] = endings.get(state, 0) + more
            self._endings.append(endings)
            longest = max(endings.values(), default=0).bit_length()
            budget.spend(len(edges) * (1 + longest / _BITS_A_STEP))
        self._endings.reverse()
        whole = self._endings[0][self._swept.start] if self._swept.total else 0
        counts = [self._count(whole, n) for n in range(-(-whole.bit_length() // self._bits))]
        self.fewest = next((mines for mines, count in enumerate(counts) if count), 0)
        self.counts = counts[self.fewest :]

    def draw(self, total: int, chance: Chance) -> list[Cell]:
        """Returns the mines of a layout that has so many."""
        state, drawn = self._swept.start, list[Cell]()
        for (group, edges), later in zip(self._swept.layers, self._endings[1:], strict=True):
            left = total - len(drawn)
            onward = [edge for edge in edges if edge[0] == state and edge[2] <= left]
            weights = [
                ways * self._count(later.get(after, 0), left - mines)
                for _state, after, mines, ways in onward
            ]
            _state, state, mines, _ways = onward[pick(weights, chance)]
            drawn += dealing.draw(group[:], mines, chance)
        return drawn

    def _count(self, packed: Counts, mines: int) -> int:
        return packed >> mines * self._bits & (1 << self._bits) - 1
