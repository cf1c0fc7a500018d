"""This module draws boards at random, as bits, for the dealers that try them by the thousand."""

from collections.abc import Iterator
from functools import lru_cache

from fiorito.analysis.solver.grids import Grid, grid_of
from fiorito.game.dealing import Chance
from fiorito.game.level import Level, Start
from fiorito.game.shape import Shape


def allowed_cells(level: Level, grid: Grid, start: int) -> int:
    """Returns the cells where mines may lie."""
    allowed = grid.all & ~grid.grow(start)
    if level.start == Start.SAFE or allowed.bit_count() < level.mines:
        return grid.all ^ start
    return allowed


def draws(grid: Grid, allowed: int, count: int, chance: Chance) -> Iterator[int]:
    """Yields layouts of `count` mines among the allowed cells, each as likely, without end."""
    bits = _bits(grid.size, allowed)
    choices = len(bits)
    while True:
        mines = 0
        while missing := count - mines.bit_count():
            for _mine in range(missing):
                mines |= bits[int(chance() * choices)]
        yield mines


@lru_cache(maxsize=2)
def _bits(size: Shape, allowed: int) -> list[int]:
    grid = grid_of(size)
    return [grid.bit(cell) for cell in grid.cells(allowed)]


def any_bit(bits: int, chance: Chance) -> int:
    """Picks one of the bits, each as likely, by halving the range until one is left."""
    index, low, span = int(chance() * bits.bit_count()), 0, bits.bit_length()
    while span > 1:
        half = span >> 1
        lower = bits & (1 << half) - 1
        if index < (count := lower.bit_count()):
            bits, span = lower, half
        else:
            bits, index, low, span = bits >> half, index - count, low + half, span - half
    return 1 << low
