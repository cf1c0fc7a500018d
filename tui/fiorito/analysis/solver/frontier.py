"""This solver follows a game, and works again only on the regions that its moves have changed.

It gives the same safe cells and chances as `analyse`, whose every answer costs the whole field.
It leaves the hard cases to that: a tangled region, and an ending in which the total proves cells.
"""

from collections.abc import Iterable
from contextlib import suppress
from operator import mul

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver import clues
from fiorito.analysis.solver.analysis import Memory, count
from fiorito.analysis.solver.clues import MINE, OPEN, SAFE, UNKNOWN, Clue, Reading, cells_of, where
from fiorito.analysis.solver.counting import NEARLY_ONE, TINY, Tally
from fiorito.analysis.solver.regions import Region, split
from fiorito.analysis.solver.totals import Totals
from fiorito.game.position import BLANK, IS_OPEN, Position
from fiorito.game.shape import Cell

_CELLS_READ_FOR_ONE_FOLLOWED = 100
_FEW_CELLS = 500
"""Reading the whole field is so much quicker for each cell that a large flood is not followed."""
_WORK_A_TANGLE = 100_000
"""A region that takes more than this is left to `analyse`, which can also take it apart."""


class Frontier:
    """The positions that it follows must all be of one game, in order."""

    def __init__(self) -> None:
        self.tallies: Memory = {}
        self._tangled: set[Region] = set()
        self._totals = Totals()
        self._opened = 0
        """This has a byte for each cell, which is 1 if the cell was open at the last look."""
        self._hit = frozenset[Cell]()
        self._kinds = bytearray()
        self._clues: dict[Cell, Clue] = {}
        self._region_of: dict[Cell, Region] = {}
        self._safe_by_numbers: set[Cell] = set()
        self._safe_by_counting: set[Cell] = set()
        self._fewest = self._interior = self._mines_left = 0

    def follow(self, position: Position, budget: Budget) -> bool:
        """Catches up with the position, and says whether `safe` and `risk` can be asked."""
        opened = int.from_bytes(position.faces.translate(IS_OPEN), "little")
        before, self._opened, area = self._opened, opened, position.size.area
        new = (opened ^ before).to_bytes(area, "little")
        many = new.count(1) > max(_FEW_CELLS, area // _CELLS_READ_FOR_ONE_FOLLOWED)
        undone = position.undone.numbers or position.undone.hit != self._hit
        self._hit = position.undone.hit
        if many or undone or not self._kinds:
            self._read(position, budget)
        else:
            self._open(position, list(where(new, 1)), budget)
        self._interior = self._kinds.count(UNKNOWN) - len(self._region_of)
        self._mines_left = position.mines - self._kinds.count(MINE) - self._fewest
        return not self._tangled and self._totals.prove_nothing(self._interior, self._mines_left)

    @property
    def reading(self) -> Reading:
        return Reading(bytes(self._kinds), dict(sorted(self._clues.items())))

    @property
    def safe(self) -> set[Cell]:
        return self._safe_by_numbers | self._safe_by_counting

    def region_around(self, cell: Cell) -> Region:
        return self._region_of.get(cell, ())

    def fixed_risk(self, cell: Cell) -> float:
        """This can always be asked. It is a tiny chance wherever the total sways the real one."""
        if self._kinds[cell] != UNKNOWN:
            return float(self._kinds[cell] == MINE)
        if not (counted := self.tallies.get(self.region_around(cell))):
            return TINY
        shares = _shares(counted, cell)
        possible = {share for share, some in zip(shares, counted.counts, strict=True) if some}
        return possible.pop() if len(possible) == 1 else TINY

    def risk(self, cell: Cell) -> float:
        if (fixed := self.fixed_risk(cell)) != TINY:
            return fixed
        if cell not in self._region_of:
            chance = self._totals.interior_chance(self._interior, self._mines_left)
        else:
            counted = self.tallies[self._region_of[cell]]
            extras = self._totals.chances_of_extras(
                counted.counts, self._interior, self._mines_left
            )
            chance = sum(map(mul, extras, _shares(counted, cell)))
        return min(max(chance, TINY), NEARLY_ONE)

    def _read(self, position: Position, budget: Budget) -> None:
        kinds, self._clues, _counts = clues.read(position, budget)
        self._kinds, self._safe_by_numbers = bytearray(kinds), set(where(kinds, SAFE))
        self._replace({*self.tallies, *self._tangled}, self._clues.values(), budget)

    def _open(self, position: Position, cells: list[Cell], budget: Budget) -> None:
        for cell in cells:
            self._kinds[cell] = OPEN
        self._safe_by_numbers.difference_update(cells)
        changed = self._settle(position, cells)
        # One cell stands for its region, because a long region is slow to hash.
        firsts = {region[0][1][0] for cell in changed if (region := self._region_of.get(cell))}
        stale = {self._region_of[cell] for cell in firsts}
        loose = changed.union(*map(cells_of, stale))
        numbers = position.size.near([cell for cell in loose if self._kinds[cell] == UNKNOWN])
        in_order = sorted(number for number in numbers if number in self._clues)
        self._replace(stale, map(self._clues.__getitem__, in_order), budget)

    def _settle(self, position: Position, opened: list[Cell]) -> set[Cell]:
        """Applies the two rules of `clues` outwards. Returns the cells whose clues have changed."""
        kinds, faces, table = self._kinds, position.faces, position.size.neighbour_table
        changed = self._region_of.keys() & opened  # No other cell was in a clue.
        waiting = self._clues.keys() & position.size.near(list(changed))
        waiting.update(opened)
        while waiting:
            number = waiting.pop()
            need, cells = faces[number] - BLANK, []
            for near in table[number]:
                if (kind := kinds[near]) == UNKNOWN:
                    cells.append(near)
                elif kind == MINE:
                    need -= 1
            unknown = tuple(cells)
            changed.update(unknown)
            if 0 < need < len(unknown):
                self._clues[number] = need, unknown
                continue
            self._clues.pop(number, None)
            for cell in unknown:
                kinds[cell] = MINE if need else SAFE
                waiting.update(near for near in table[cell] if near in self._clues)
            if not need:
                self._safe_by_numbers.update(unknown)
        return changed

    def _replace(self, stale: set[Region], fresh: Iterable[Clue], budget: Budget) -> None:
        regions = split(fresh)
        for region in stale.difference(regions):
            budget.poll()
            self._remove(region)
        for region in regions:
            if region not in stale:
                self._add(region, budget)

    def _add(self, region: Region, budget: Budget) -> None:
        self._region_of |= dict.fromkeys(cells_of(region), region)
        if not (counted := _counted(region, budget)):
            self._tangled.add(region)
            return
        self.tallies[region] = counted
        self._totals.add(counted.counts)
        self._fewest += counted.fewest
        for cells, shares in counted.groups:
            if not any(shares):
                self._safe_by_counting.update(cells)

    def _remove(self, region: Region) -> None:
        for cell in cells_of(region):
            del self._region_of[cell]
            self._safe_by_counting.discard(cell)
        self._tangled.discard(region)
        if counted := self.tallies.pop(region, None):
            self._totals.remove(counted.counts)
            self._fewest -= counted.fewest


def _shares(counted: Tally, cell: Cell) -> list[float]:
    return next(shares for cells, shares in counted.groups if cell in cells)


def _counted(region: Region, budget: Budget) -> Tally | None:
    for patient in (False, True):
        with suppress(OutOfBudget):
            return count(region, budget.part(_WORK_A_TANGLE), {}, patient)
    return None
