"""This module counts the 50/50s that have not formed yet.

Two layouts are twins if they differ only by a swap within a pair of cells, or between the two
diagonals of a 2x2 box, and every cell that could tell them apart is a mine. Those cells are the
walls (w), and the edge of the field serves as well.

    w . . w      w . . w
    w a b w      . a b .
    w . . w      . b a .
                 w . . w

No play wins both of two twins. So a guess that loses one of them, on a cell of the shape or of
its walls, costs less than its risk says.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.solver.analysis import ROUNDING, Analysis
from fiorito.game.shape import Cell, Shape

_DRAWN_SHAPES = (
    ("w..w", "wabw", "w..w"),
    ("www", ".a.", ".b.", "www"),
    ("w..w", ".ab.", ".ba.", "w..w"),
)
"""The first `a` is one cell across and one down in each."""
_FOR_TWINS = 0.7
"""This weight was fitted with those of `outlook`."""
_WORTH_COUNTING = 0.004
"""A shape is skipped if the risks of its mines, multiplied together, come to less than this."""
_WORK = 60_000
"""The budget is that of the lookahead, and the rest of it is kept for the candidates."""
_MOST_CELLS = 1000
"""On a very large field, shapes are looked for around only this many cells."""


class Twins(NamedTuple):
    shares: dict[Cell, float]
    """For each cell, this adds up the share of layouts in one side of each shape or its walls."""
    safe_or_even: set[Cell]
    """Each of these is a mine only in layouts that have a twin, so trying it costs nothing."""


class _Shape(NamedTuple):
    one_side: tuple[Cell, ...]
    other_side: tuple[Cell, ...]
    walls: tuple[Cell, ...]


def find_twins(analysis: Analysis, ahead: Lookahead, budget: Budget) -> Twins:
    """Counts the shapes near numbers, mines and corners, the likeliest first, while work lasts.

    They are drawn in squares, so a field of another kind has none.
    """
    found, floor = Twins({}, set()), budget.left - _WORK
    if not analysis.exact or analysis.position.size.kind != "square":
        return found
    with suppress(OutOfBudget):
        for _estimate, shape in sorted(_possible_shapes(analysis, ahead), reverse=True):
            if budget.left < floor:
                break
            mines = shape.one_side + shape.walls
            if share := ahead.chance_of([(len(mines), mines), (0, shape.other_side)]):
                for cell in mines + shape.other_side:
                    found.shares[cell] = found.shares.get(cell, 0) + share
                for cell in shape.one_side + shape.other_side:
                    if share > analysis.risk(cell) * (1 - ROUNDING):
                        found.safe_or_even.add(cell)
    return found


def credit(twins: Twins, cell: Cell) -> float:
    """Returns what a guess gains by losing layouts that a 50/50 would have lost anyway."""
    return _FOR_TWINS * twins.shares.get(cell, 0)


def _possible_shapes(analysis: Analysis, ahead: Lookahead) -> Iterator[tuple[float, _Shape]]:
    """Yields a rough chance of each shape, and the shape with only its unproven walls."""
    size, chances = analysis.position.size, analysis.chances
    cells = [*ahead.region_of, *sorted(ahead.rim)][:_MOST_CELLS]
    steps = (0, 1, size.width, size.width + 1)
    for first in {cell - step for cell in cells for step in steps if cell >= step}:
        if not 0 < (chances[first] or 0) < 1:
            continue
        for one_side, other_side, walls in _shapes_at(size, first):
            estimate = 1.0
            for cell in walls + one_side:
                estimate *= chances[cell] or 0
            if estimate and all(0 < (chances[cell] or 0) < 1 for cell in one_side + other_side):
                unproven = tuple([cell for cell in walls if chances[cell] != 1])
                if estimate >= _WORTH_COUNTING or not unproven:
                    yield estimate, _Shape(one_side, other_side, unproven)


@lru_cache(maxsize=_MOST_CELLS)
def _shapes_at(size: Shape, first: Cell) -> list[_Shape]:
    (left, top), shapes = size.xy(first), []
    for rows in _DRAWN_SHAPES:
        on_field = [
            (letter, size.cell(x, y))
            for y, row in enumerate(rows, top - 1)
            for x, letter in enumerate(row, left - 1)
            if size.holds(x, y)
        ]
        shape = _Shape(*(tuple(c for letter, c in on_field if letter == one) for one in "abw"))
        if len(shape.one_side + shape.other_side) == 2 * "".join(rows).count("a"):
            shapes.append(shape)
    return shapes
