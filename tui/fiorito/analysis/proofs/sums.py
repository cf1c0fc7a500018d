"""Finding the smallest sums of three numbers or more.

The solver already knows which cells are certain. In a sum that proves something, every other cell
must cancel, a certain mine may only weigh 0 or more, and a safe cell 0 or less. So the search
starts from one number, takes the offending cell that the fewest numbers could cancel, and tries
each of them. It goes one number deeper at a time, so the smallest sums come first.
"""

from collections.abc import Iterable, Iterator, Mapping

from fiorito.analysis.budget import Budget
from fiorito.analysis.proofs.steps import Clues, numbers_by_cell
from fiorito.game.shape import Cell

Signs = dict[Cell, int]
"""A sum, as 1 for each number that is added and -1 for each that is subtracted."""

_WORK_A_CELL = 0.6


class SumSearch:
    def __init__(self, clues: Clues, certain: Mapping[Cell, bool], budget: Budget) -> None:
        self._clues, self._users, self._budget = clues, numbers_by_cell(clues), budget
        self._allowed = {cell: 1 if is_mine else -1 for cell, is_mine in certain.items()}
        self._widest = max((len(cells) for _need, cells in clues.values()), default=1)
        self.exhausted = False
        """This is set when no search has been cut short, so that a deeper one is pointless."""

    def around(self, cells: Iterable[Cell], most: int) -> Iterator[Signs]:
        """Yields sums of up to so many numbers that begin at these certain cells."""
        self.exhausted = True
        tried: set[tuple[Cell, int]] = set()
        for cell in cells:
            for number in self._users.get(cell, ()):
                if (start := (number, self._allowed[cell])) not in tried:
                    weights = dict.fromkeys(self._clues[number][1], start[1])
                    yield from self._grow({number: start[1]}, weights, most - 1, set(tried))
                    tried.add(start)

    def with_total(self, sign: int, most: int) -> Iterator[Signs]:
        """Yields the numbers that complete the total. Cells that touch none are the caller's."""
        self.exhausted = True
        return self._grow({}, dict.fromkeys(self._users, sign), most, set())

    def _grow(
        self, signs: Signs, weights: dict[Cell, int], room: int, tried: set[tuple[Cell, int]]
    ) -> Iterator[Signs]:
        """A number in `tried` has had every sum that holds it, with that sign, looked at."""
        self._budget.spend(5 + _WORK_A_CELL * len(weights))
        allowed = self._allowed
        offending = [c for c, w in weights.items() if w and w * allowed.get(c, 0) <= 0]
        if not offending:
            yield dict(signs)
            return
        if len(offending) > room * self._widest:
            self.exhausted = False
            return
        choices = min((self._cancellers(c, weights, signs, tried) for c in offending), key=len)
        for number, sign in choices:
            changed = dict(weights)
            for cell in self._clues[number][1]:
                changed[cell] = changed.get(cell, 0) + sign
            yield from self._grow(signs | {number: sign}, changed, room - 1, tried)
            tried.add((number, sign))
        tried.difference_update(choices)

    def _cancellers(
        self, cell: Cell, weights: dict[Cell, int], signs: Signs, tried: set[tuple[Cell, int]]
    ) -> list[tuple[Cell, int]]:
        sign = -1 if weights[cell] > 0 else 1
        return [(n, sign) for n in self._users[cell] if n not in signs and (n, sign) not in tried]
