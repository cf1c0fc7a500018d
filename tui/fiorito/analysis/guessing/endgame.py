"""With few layouts left, the whole game tree is searched for the guess that wins most often."""

from collections.abc import Sequence

from fiorito.analysis.budget import Budget
from fiorito.game.position import DIGITS
from fiorito.game.size import Cell, Size

_Choice = tuple[Cell, int, list[int]]
"""A choice holds a cell, the layouts in which it is safe, and those split by its number."""


def best_opening(
    size: Size, cells: Sequence[Cell], layouts: list[int], budget: Budget
) -> Cell | None:
    """Bit i of a layout says that cells[i] is a mine. Returns None if no cell tells anything."""
    bit = {cell: 1 << index for index, cell in enumerate(cells)}
    choices = []
    for cell in cells:
        around, own = sum(bit.get(near, 0) for near in size.neighbours(cell)), bit[cell]
        shows = [0] * len(DIGITS)
        for index, layout in enumerate(layouts):
            if not layout & own:
                shows[(layout & around).bit_count()] |= 1 << index
        choices.append((cell, sum(shows), [some for some in shows if some]))
    return _Search(budget).best((1 << len(layouts)) - 1, choices)[1]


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
