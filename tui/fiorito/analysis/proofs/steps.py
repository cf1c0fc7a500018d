"""A reason is made of steps. The two simplest kinds read one number, or two that overlap."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from fiorito.analysis.solver.clues import Clue
from fiorito.game.size import Cell, Size

_PATTERNS = ((1, 2, 1), (1, 2, 2, 1), (1, 2), (1, 1))
"""The long patterns come first, because they begin with a short one."""
_LONGEST_PATTERN = max(map(len, _PATTERNS))


class Kind(IntEnum):
    """The kinds run from the simplest to the hardest."""

    ONE = 1
    TWO = 2
    SUPPOSE = 3
    COUNT = 4


class Link(NamedTuple):
    """Under a supposition, this number is full, or else it needs all its other cells."""

    number: Cell
    full: bool


class Step(NamedTuple):
    kind: Kind
    clues: Mapping[Cell, Clue]
    """Each number that the step reads comes with what it still needs of which cells."""
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    pattern: str = ""
    story: tuple[Link, ...] = ()
    """The opposite leads here. The last number has too many mines if full, or else too few."""
    left: int = 0
    """A count has this many mines left, and `span` is the fewest and most the opposite allows."""
    span: tuple[int, int] = (0, 0)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.safe + self.mines


def by_one(clues: Mapping[Cell, Clue]) -> Iterator[Step]:
    for number, clue in clues.items():
        need, cells = clue
        if need == 0:
            yield Step(Kind.ONE, {number: clue}, cells, ())
        elif need == len(cells):
            yield Step(Kind.ONE, {number: clue}, (), cells)


def by_two(size: Size, clues: Mapping[Cell, Clue]) -> Iterator[Step]:
    """One number needs more than another by just the cells that it has to itself."""
    for small, (need, cells) in clues.items():
        for large in sorted(size.near(cells) & clues.keys()):
            more, theirs = clues[large]
            if more >= need and theirs != cells:
                own = tuple(cell for cell in theirs if cell not in cells)
                if more - need == len(own):
                    rest = tuple(cell for cell in cells if cell not in theirs)
                    pair = {small: clues[small], large: clues[large]}
                    yield Step(Kind.TWO, pair, rest, own, _pattern(size, clues, small, large))


def _pattern(size: Size, clues: Mapping[Cell, Clue], small: Cell, large: Cell) -> str:
    """Players name only numbers that stand side by side."""
    if size.distance(small, large) != 1:
        return ""
    (x, y), (next_x, next_y) = size.xy(small), size.xy(large)
    line = [(x + n * (next_x - x), y + n * (next_y - y)) for n in range(_LONGEST_PATTERN)]
    needs = tuple(clues.get(size.cell(*xy), (0,))[0] for xy in line if size.holds(*xy))
    for pattern in _PATTERNS:
        if needs[: len(pattern)] == pattern:
            return "-".join(map(str, pattern))
    return ""
