"""With few layouts left, the whole game tree is searched for the guess that wins most often."""

from collections.abc import Sequence
from itertools import combinations
from math import log

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import cells_of
from fiorito.analysis.solver.counting import layouts, sweep
from fiorito.game.position import DIGITS
from fiorito.game.size import Cell, Size

_Choice = tuple[Cell, int, list[int]]
"""A choice holds a cell, the layouts in which it is safe, and those split by its number."""
_FEW_LAYOUTS, _FEW_CELLS = 500, 80
"""Up to these limits, searching every way that the game can go usually fits in its budget."""


def best_opening(analysis: Analysis, budget: Budget) -> Cell | None:
    """Returns None if there is too much to search, or if no cell tells anything."""
    if not (doubtful := _few_doubtful(analysis)):
        return None
    whole = _layouts(analysis, doubtful, budget)
    choices = _choices(analysis.position.size, doubtful, whole)
    return _Search(budget).best((1 << len(whole)) - 1, choices)[1]


def chances_of_winning(
    analysis: Analysis, cells: Sequence[Cell], budget: Budget
) -> list[float] | None:
    """Gives the chance that the best play wins after each of these doubtful cells is tried."""
    if not (doubtful := _few_doubtful(analysis)):
        return None
    whole = _possible(analysis, doubtful, _layouts(analysis, doubtful, budget))
    choices = _choices(analysis.position.size, doubtful, whole)
    search, shows = _Search(budget), {cell: parts for cell, _safe, parts in choices}
    wins = (sum(search.wins(part, choices) for part in shows[cell]) for cell in cells)
    return [count / len(whole) for count in wins]


def _few_doubtful(analysis: Analysis) -> list[Cell]:
    """Lists the doubtful cells, or none if there is too much to search."""
    if not analysis.exact or analysis.log_layouts >= log(_FEW_LAYOUTS):
        return []
    cells = [cell for cell, chance in enumerate(analysis.chances) if chance and chance < 1]
    return cells if len(cells) <= _FEW_CELLS else []


def _possible(analysis: Analysis, doubtful: list[Cell], whole: list[int]) -> list[int]:
    """The listing can leave out a mine that only the total proves. This drops such layouts."""
    bit = {cell: 1 << index for index, cell in enumerate(doubtful)}
    clues = [
        (need - len(analysis.mines.intersection(cells)), sum(bit.get(cell, 0) for cell in cells))
        for region in analysis.regions
        for need, cells in region
    ]
    return [one for one in whole if all((one & bits).bit_count() == need for need, bits in clues)]


def _choices(size: Size, cells: list[Cell], whole: list[int]) -> list[_Choice]:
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


def _layouts(analysis: Analysis, doubtful: list[Cell], budget: Budget) -> list[int]:
    """Bit i of a layout says that doubtful[i] is a mine."""
    bit = dict.fromkeys(analysis.mines, 0) | {
        cell: 1 << index for index, cell in enumerate(doubtful)
    }
    left = analysis.position.mines - len(analysis.mines)
    partial, inside = [0], set(doubtful)
    for region, tally in analysis.regions.items():
        budget.spend(len(partial) * sum(tally.counts))
        own = layouts(sweep(region, budget), bit)
        partial = [
            both for one in partial for other in own if (both := one | other).bit_count() <= left
        ]
        inside -= cells_of(region)
    bits = [bit[cell] for cell in sorted(inside)]
    return [
        layout | sum(rest)
        for layout in partial
        for rest in combinations(bits, left - layout.bit_count())
    ]


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}

    def wins(self, layouts: int, choices: list[_Choice]) -> int:
        if layouts.bit_count() <= 1:
            return 1
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, choices)[0]
        return self._wins[layouts]

    def best(self, layouts: int, choices: list[_Choice]) -> tuple[int, Cell | None]:
        """Returns in how many of these layouts the best play wins, and where it begins."""
        self._budget.spend(len(choices))
        telling = []
        for cell, safe, shows in choices:
            parts = [part for some in shows if (part := some & layouts)]
            if len(parts) > 1:
                safe &= layouts
                if safe == layouts:  # A free move is never wrong.
                    return sum(self.wins(part, choices) for part in parts), cell
                telling.append((cell, safe, parts))
        telling.sort(key=lambda choice: -choice[1].bit_count())
        most, chosen = 1, None
        for cell, safe, parts in telling:
            hope = safe.bit_count()
            if hope <= most:
                break
            for part in parts:
                hope -= part.bit_count() - self.wins(part, telling)
                if hope <= most:
                    break
            else:
                most, chosen = hope, cell
        return most, chosen
