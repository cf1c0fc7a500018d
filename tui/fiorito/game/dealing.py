"""Dealing is uniform, and gives the same board from a seed on every platform.

Python promises a stable sequence only for Random.random(), so nothing here uses another method.
"""

import os
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from fiorito.game.board import Board
from fiorito.game.level import Level, Start
from fiorito.game.shape import Cell

Chance: TypeAlias = Callable[[], float]

_SEED_BYTES = 6
"""A seed is short enough to survive as a JSON number."""


def deal(level: Level, first: Cell, seed: int | None = None) -> Board:
    """Deals a board on which `first` is safe, with every other layout equally likely."""
    chance = chance_from(seed)
    return Board(level.size, frozenset(draw(places(level, first, chance), level.mines, chance)))


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(_SEED_BYTES), "big")


def seed_from(chance: Chance) -> int:
    return int(chance() * (1 << 8 * _SEED_BYTES))


def nth_seed(seed: int, index: int) -> int:
    """Returns one seed of a series. The series of two nearby seeds do not overlap."""
    return seed_from(Random(f"{seed}/{index}").random) if index else seed


def chance_from(seed: int | None) -> Chance:
    # The seed is made text, because a negative integer would give the boards of its positive twin.
    return Random(str(fresh_seed() if seed is None else seed)).random


def places(level: Level, first: Cell, chance: Chance) -> list[Cell]:
    """Lists where mines may lie. A crowded field spares as many neighbours as it can."""
    spared = [first]
    if level.start == Start.OPENING:
        neighbours = list(level.size.neighbours(first))
        room = level.safe_cells - 1
        spared += neighbours if room >= len(neighbours) else draw(neighbours, room, chance)
    cells = list(range(level.size.area))
    for cell in sorted({*spared, *level.size.holes}, reverse=True):
        del cells[cell]
    return cells


def draw(cells: list[Cell], count: int, chance: Chance) -> list[Cell]:
    """Shuffles just enough of `cells`, in place, to take `count` of them."""
    total = len(cells)
    for taken in range(count):
        pick = taken + int(chance() * (total - taken))
        cells[taken], cells[pick] = cells[pick], cells[taken]
    return cells[:count]
