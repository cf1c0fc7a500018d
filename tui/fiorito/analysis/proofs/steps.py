"""One step of a proof. Nearly every step is the same rule: a sum of numbers.

Each number is an equation: the mines in its unknown cells add up to what it still needs. So is the
mine total. Add some equations and subtract others, and every cell gets a weight.

    . a b c      The 3 says d+e+g+h+i = 3. The 1s say a+b+c+d+e = 1 and f+g+h = 1.
    . . 1 d      The 3 minus both 1s leaves i - a - b - c - f = 1.
    . 1 3 e      The left side reaches 1 only if i is a mine, and a, b, c and f are safe.
    f g h i

If the right side is more than the left can ever reach, the sum cannot be met, which ends a
supposition.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from fiorito.analysis.solver.clues import Clue
from fiorito.game.shape import Cell

TOTAL = -1
"""The mine total takes part in a sum as a number in this place, which touches every cell."""

Clues: TypeAlias = Mapping[Cell, Clue]
"""For each number, what it still needs of which unknown cells."""


class Kind(IntEnum):
    """The kinds go from the simplest to the hardest."""

    ONE = 1
    TWO = 2
    SUM = 3
    COUNT = 4
    SUPPOSE = 5


class Step(NamedTuple):
    kind: Kind
    plus: Clues
    """These numbers are added. They are the ones that need mines."""
    minus: Clues
    """These numbers are subtracted. They are the ones that limit the mines."""
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    steps: tuple["Step", ...] = ()
    """A supposition holds what follows from the opposite of its one cell. Any other step that
    holds steps stands for them all, and is told as one: a pattern, or several plain numbers."""
    pattern: str = ""
    """Numbers in a row have a name, such as "1-2", by what they still need."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.safe + self.mines

    @property
    def facts(self) -> dict[Cell, bool]:
        return dict.fromkeys(self.safe, False) | dict.fromkeys(self.mines, True)

    @property
    def clues(self) -> dict[Cell, Clue]:
        return {**self.plus, **self.minus}

    @property
    def numbers(self) -> list[Cell]:
        return [number for number in self.clues if number != TOTAL]

    @property
    def counts_twice(self) -> bool:
        """Says whether two numbers on one side share a cell, which is hard to put in words."""
        sides = ([c for _need, cells in s.values() for c in cells] for s in (self.plus, self.minus))
        return any(len(side) > len(set(side)) for side in sides)

    @property
    def weights(self) -> Counter[Cell]:
        """Each cell has the added numbers that it touches, less the subtracted ones."""
        weights = Counter(cell for _need, cells in self.plus.values() for cell in cells)
        weights.subtract(cell for _need, cells in self.minus.values() for cell in cells)
        return weights

    def sums(self) -> Iterator["Step"]:
        """Yields every single sum in this step, those inside a supposition included."""
        if not self.steps:
            yield self
        for step in self.steps:
            yield from step.sums()


def sum_of(clues: Clues, plus: Iterable[Cell], minus: Iterable[Cell]) -> Step | None:
    """Returns what the sum proves, or None. One that cannot be met has no cells."""
    added = {number: clues[number] for number in plus if number in clues}
    taken = {number: clues[number] for number in minus if number in clues}
    weights: dict[Cell, int] = {}
    right = 0
    for sign, side in ((1, added), (-1, taken)):
        for need, cells in side.values():
            right += sign * need
            for cell in cells:
                weights[cell] = weights.get(cell, 0) + sign
    reach = sum(weight for weight in weights.values() if weight > 0)
    counts = TOTAL in added or TOTAL in taken
    kind = Kind.COUNT if counts else Kind(min(max(len(added) + len(taken), 1), Kind.SUM))
    if right > reach:
        return Step(kind, added, taken, (), ())
    if right < reach or not any(weights.values()):
        return None
    safe = tuple(sorted(cell for cell, weight in weights.items() if weight < 0))
    return Step(kind, added, taken, safe, tuple(sorted(c for c, w in weights.items() if w > 0)))


def by_one(clues: Clues) -> Iterator[Step]:
    """A number is full, or needs all its cells. Under a supposition it can also be broken."""
    for number, clue in clues.items():
        need, cells = clue
        if need < 0 or (need == 0 and cells):
            yield Step(Kind.ONE, {}, {number: clue}, cells * (need == 0), ())
        elif need > len(cells) or need == len(cells) > 0:
            yield Step(Kind.ONE, {number: clue}, {}, (), cells * (need == len(cells)))


def by_two(clues: Clues) -> Iterator[Step]:
    """One number needs more than another by at least the cells that it has to itself."""
    users = numbers_by_cell(clues)
    for small, (need, cells) in clues.items():
        for large in sorted({other for cell in cells for other in users[cell]}):
            more, theirs = clues[large]
            if more >= need and large != small:
                own = sum(cell not in cells for cell in theirs)
                if more - need >= own and (step := sum_of(clues, [large], [small])):
                    yield step


def numbers_by_cell(clues: Clues) -> dict[Cell, list[Cell]]:
    users: dict[Cell, list[Cell]] = {}
    for number, (_need, cells) in clues.items():
        for cell in cells:
            users.setdefault(cell, []).append(number)
    return users
