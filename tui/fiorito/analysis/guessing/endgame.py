"""With few layouts left, the whole game tree is searched for the guess that wins most often."""

from collections.abc import Sequence
from itertools import combinations
from math import log
from operator import itemgetter

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import cells_of, given
from fiorito.analysis.solver.counting import layouts, sweep
from fiorito.game.position import DIGITS
from fiorito.game.shape import Cell, Shape

_Choice = tuple[Cell, int, list[int]]
"""A choice holds a cell, the layouts in which it is safe, and those split by its number.

A set of layouts is an integer with a bit for each.
"""
_FEW_LAYOUTS, _FEW_CELLS = 1000, 80
"""Up to these limits, searching every way that the game can go usually fits in its budget."""


def best_opening(analysis: Analysis, budget: Budget) -> Cell | None:
    """Returns None if there is too much to search, or if no cell tells anything."""
    if not (doubtful := _few_doubtful(analysis)):
        return None
    whole = every_layout(analysis, doubtful, budget)
    choices = _choices(analysis.position.size, doubtful, whole)
    return _Search(budget).best((1 << len(whole)) - 1, choices)[1]


def chances_of_winning(
    analysis: Analysis, cells: Sequence[Cell], budget: Budget
) -> list[float] | None:
    """Gives the chance that the best play wins after each of these doubtful cells is tried."""
    if not (doubtful := _few_doubtful(analysis)):
        return None
    whole = every_layout(analysis, doubtful, budget)
    choices = _choices(analysis.position.size, doubtful, whole)
    search, shows = _Search(budget), {cell: parts for cell, _safe, parts in choices}
    wins = (sum(search.wins(part, choices) for part in shows[cell]) for cell in cells)
    return [count / len(whole) for count in wins]


def _few_doubtful(analysis: Analysis) -> list[Cell]:
    """Lists the doubtful cells, or none if there is too much to search."""
    if not analysis.exact or analysis.log_layouts >= log(_FEW_LAYOUTS):
        return []
    return analysis.doubtful if len(analysis.doubtful) <= _FEW_CELLS else []


def every_layout(analysis: Analysis, doubtful: list[Cell], budget: Budget) -> list[int]:
    """Bit i of a layout says that doubtful[i] is a mine.

    Proven cells are taken out of the clues first. A cell that only the total proves would
    otherwise be listed both ways.
    """
    bit = {cell: 1 << index for index, cell in enumerate(doubtful)}
    left = analysis.position.mines - analysis.chances.count(1)
    partial, inside = [0], set(doubtful)
    for region, tally in analysis.regions.items():
        budget.spend(len(partial) * sum(tally.counts))
        cells = cells_of(region)
        proven = {cell: analysis.chances[cell] == 1 for cell in cells if cell not in bit}
        own = layouts(sweep([given(clue, proven) for clue in region], budget), bit)
        partial = [
            both for one in partial for other in own if (both := one | other).bit_count() <= left
        ]
        inside -= cells
    bits = [bit[cell] for cell in sorted(inside)]
    return [
        layout | sum(rest)
        for layout in partial
        for rest in combinations(bits, left - layout.bit_count())
    ]


def _choices(size: Shape, cells: list[Cell], whole: list[int]) -> list[_Choice]:
    bit = {cell: 1 << index for index, cell in enumerate(cells)}
    choices = []
    for cell in cells:
        around, own = sum(bit.get(near, 0) for near in size.neighbours(cell)), bit[cell]
        shows = [0] * len(DIGITS)
        for index, layout in enumerate(whole):
            if not layout & own:
                shows[(layout & around).bit_count()] |= 1 << index
        choices.append((cell, sum(shows), [some for some in shows if some]))
    return choices


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}

    def wins(self, layouts: int, choices: list[_Choice]) -> int:
        if not layouts & layouts - 1:
            return 1
        if (known := self._wins.get(layouts)) is None:
            known = self._wins[layouts] = self.best(layouts, choices)[0]
        return known

    def best(self, layouts: int, choices: list[_Choice]) -> tuple[int, Cell | None]:
        """Returns in how many of these layouts the best play wins, and where it begins."""
        self._budget.spend(len(choices))
        telling, by_safety = [], []
        for choice in choices:
            safe = choice[1] & layouts
            # A cell tells something if the first number that it can show is not the only one.
            for some in choice[2]:
                if part := some & safe:
                    if part == safe:
                        break
                    if safe == layouts:  # A free move is never wrong.
                        return self._after_free_move(layouts, choice, choices), choice[0]
                    telling.append(choice)
                    by_safety.append((safe.bit_count(), choice))
                    break
        by_safety.sort(key=itemgetter(0), reverse=True)
        most, chosen = 1, None
        for hope, (cell, _safe, shows) in by_safety:
            if hope <= most:
                break
            lost = 0
            for some in shows:
                if part := some & layouts:
                    lost += part.bit_count() - self.wins(part, telling)
                    if hope - lost <= most:
                        break
            else:
                most, chosen = hope - lost, cell
        return most, chosen

    def _after_free_move(self, layouts: int, move: _Choice, choices: list[_Choice]) -> int:
        return sum([self.wins(part, choices) for some in move[2] if (part := some & layouts)])
