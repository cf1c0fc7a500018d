"""This module finds the fewest numbers of an impossible position that cannot all be right.

First it finds a conflict that has no number to spare, by halving. Then it looks for a smaller
one. A "repair" is a set of numbers without which the others fit, so every conflict holds a number
from every repair. The smallest set that does so for the repairs known so far either conflicts,
and is the answer, or it fits, and then it can be grown until what is left over is a new repair.

>>> from fiorito.game.size import Size
>>> fewest_in_conflict(Diagram(Size(7, 1), b"1H0H1H1"), 0, Budget())
[0, 2]
"""

from collections.abc import Sequence
from contextlib import suppress

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver.analysis import Memory, count
from fiorito.analysis.solver.clues import Clue, cells_of, given, where
from fiorito.analysis.solver.counting import Contradiction
from fiorito.analysis.solver.regions import split, touching
from fiorito.game.diagram import Diagram
from fiorito.game.position import IS_OPEN
from fiorito.game.shape import Cell

_WORK_A_CLUE = 5


def fewest_in_conflict(diagram: Diagram, near: Cell | None, budget: Budget) -> list[Cell]:
    """The search begins at the number `near`. With None, the conflict is with the total.

    If the budget runs out, this gives the smallest conflict found so far, or nothing.
    """
    numbers = _Numbers(diagram, with_total=near is None, budget=budget)
    cells, width = list(numbers.clues), diagram.size.width
    x, y = diagram.size.xy(near or 0)
    cells.sort(key=lambda cell: (cell % width - x) ** 2 + (cell // width - y) ** 2)
    found: list[Cell] = []
    with suppress(OutOfBudget):
        if numbers.fit([]):
            found = _with_none_to_spare(numbers, cells)
            found = _smaller(numbers, cells, len(found), budget) or found
    return sorted(found)


class _Numbers:
    """This says whether any layout fits a choice of the diagram's numbers."""

    def __init__(self, diagram: Diagram, with_total: bool, budget: Budget) -> None:
        position, known = diagram.position, diagram.known
        opened = position.faces.translate(IS_OPEN)
        beside_covered = position.size.count_around(bytes(1 - is_open for is_open in opened))
        self.clues = {
            cell: given((position.number(cell), tuple(position.covered_around(cell))), known)
            for cell in where(opened, 1)
            if beside_covered[cell] or position.number(cell)
        }
        self._unknown = opened.count(0) - len(known)
        self._left = position.mines - len(known) if with_total else None
        self._budget, self._memory = budget, Memory()

    def fit(self, numbers: Sequence[Cell]) -> bool:
        self._budget.spend(_WORK_A_CLUE * len(numbers))
        clues = [self.clues[number] for number in numbers]
        try:
            facts = _forced_by_one(clues)
            rest = [clue for clue in (given(clue, facts) for clue in clues) if clue[1]]
            tallies = [count(part, self._budget, self._memory, True) for part in split(rest)]
        except Contradiction:
            return False
        if self._left is None:
            return True
        totals = {sum(facts.values())}
        for some in tallies:
            own = [mines for mines, layouts in enumerate(some.counts, some.fewest) if layouts]
            totals = {total + mines for total in totals for mines in own}
            self._budget.spend(len(totals))
        untouched = self._unknown - len(cells_of(clues))
        return any(total <= self._left <= total + untouched for total in totals)


def _forced_by_one(clues: list[Clue]) -> dict[Cell, bool]:
    facts, users = dict[Cell, bool](), touching(clues)
    waiting = list(range(len(clues)))
    while waiting:
        need, cells = given(clues[waiting.pop()], facts)
        if not 0 <= need <= len(cells):
            raise Contradiction(())
        if need in (0, len(cells)):
            facts |= dict.fromkeys(cells, bool(need))
            waiting += {index for cell in cells for index in users[cell]}
    return facts


def _with_none_to_spare(numbers: _Numbers, cells: list[Cell]) -> list[Cell]:
    """The last number of the shortest run that conflicts is needed. The next lies before it."""
    needed: list[Cell] = []
    while numbers.fit(needed):
        fitting, conflicting = 0, 1
        while conflicting < len(cells) and numbers.fit(needed + cells[:conflicting]):
            fitting, conflicting = conflicting, min(2 * conflicting, len(cells))
        while conflicting - fitting > 1:
            middle = (fitting + conflicting) // 2
            if numbers.fit(needed + cells[:middle]):
                fitting = middle
            else:
                conflicting = middle
        needed, cells = [*needed, cells[fitting]], cells[:fitting]
    return needed


def _smaller(numbers: _Numbers, cells: list[Cell], than: int, budget: Budget) -> list[Cell]:
    repairs: list[set[Cell]] = []
    for size in range(1, than):
        while (chosen := _one_of_each(repairs, size, budget)) is not None:
            if not numbers.fit(chosen):
                return chosen
            others = [cell for cell in cells if cell not in chosen]
            repairs.append(set(others) - set(_grown(numbers, chosen, others)))
    return []


def _grown(numbers: _Numbers, fitting: list[Cell], others: list[Cell]) -> list[Cell]:
    """Adds as many of the others as will fit, a half at a time."""
    if numbers.fit(fitting + others):
        return fitting + others
    if len(others) == 1:
        return fitting
    half = len(others) // 2
    return _grown(numbers, _grown(numbers, fitting, others[:half]), others[half:])


def _one_of_each(repairs: list[set[Cell]], most: int, budget: Budget) -> list[Cell] | None:
    budget.spend(1 + len(repairs))
    if not repairs:
        return []
    shortest = min(repairs, key=len)
    for cell in sorted(shortest) if most else ():
        rest = _one_of_each([one for one in repairs if cell not in one], most - 1, budget)
        if rest is not None:
            return [cell, *rest]
    return None
