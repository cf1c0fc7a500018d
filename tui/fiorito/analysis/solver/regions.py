"""This module splits clues into regions that share no cell, and orders a region for counting."""

from collections.abc import Iterable, Sequence
from math import log
from typing import TypeAlias

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.clues import Clue
from fiorito.game.shape import Cell

Region: TypeAlias = tuple[Clue, ...]

_STARTS = 8
"""A greedy order depends on its first cell, so this many are tried, spread along the region."""
_SHORT_REGION = 5
"""With at most this many clues, any order is quick, so no end is looked for."""
_WIDEST = 200
"""Wider states are hopeless anyway, and their cost would overflow a float."""
_NARROWING = 0.4
"""A clue's states are taken to narrow by this share as its cells are done, to favour finishing."""


def touching(clues: Sequence[Clue]) -> dict[Cell, list[int]]:
    found: dict[Cell, list[int]] = {}
    for index, (_need, cells) in enumerate(clues):
        for cell in cells:
            if cell in found:
                found[cell].append(index)
            else:
                found[cell] = [index]
    return found


def outwards(starts: list[int], clues: Sequence[Clue], users: dict[Cell, list[int]]) -> list[int]:
    """Lists the clues connected to these, the nearest first."""
    order, seen = list(starts), set(starts)
    for index in order:
        for cell in clues[index][1]:
            for other in users[cell]:
                if other not in seen:
                    seen.add(other)
                    order.append(other)
    return order


def split(clues: Iterable[Clue]) -> list[Region]:
    """Each region runs from one of its ends, so that few clues are half counted at a time."""
    distinct = list(dict.fromkeys(clues))
    users, regions = touching(distinct), []
    seen: set[int] = set()
    for start in range(len(distinct)):
        if start not in seen:
            order = outwards([start], distinct, users)
            if len(order) > _SHORT_REGION:
                order = outwards(order[-1:], distinct, users)
            seen.update(order)
            regions.append(tuple([distinct[index] for index in order]))
    return regions


def narrowest_order(region: Region, budget: Budget) -> list[Cell]:
    """Orders a tangled region's cells, which can change the work by orders of magnitude."""
    users = touching(region)
    cells = list(users)
    starts = {cells[index * (len(cells) - 1) // (_STARTS - 1)] for index in range(_STARTS)}
    starts |= {min(cells), max(cells)}
    return min(_greedy(region, users, start, budget) for start in sorted(starts))[1]


def _greedy(
    region: Region, users: dict[Cell, list[int]], start: Cell, budget: Budget
) -> tuple[float, list[Cell]]:
    """Always takes the cell that leaves the half-counted clues with the fewest states."""
    widening = [_widening(need, len(cells)) for need, cells in region]
    done = [0] * len(region)
    waiting, order = {start: None}, dict[Cell, None]()
    width = cost = 0.0
    while waiting:
        budget.spend(len(waiting))
        change, _age, cell = min(
            (sum([widening[clue][done[clue]] for clue in users[cell]]), age, cell)
            for age, cell in enumerate(waiting)
        )
        del waiting[cell]
        order[cell] = None
        width += change
        cost += 2 ** min(width, _WIDEST)
        for clue in users[cell]:
            done[clue] += 1
            waiting |= {other: None for other in region[clue][1] if other not in order}
    return cost, list(order)


def _widening(need: int, size: int) -> list[float]:
    """Estimates the bits of state that each further cell of a clue adds, evened out ahead."""
    most = log(max(min(need, size - need), 1) + 1, 2)
    bits = [0, *(most * (1 - _NARROWING * done / size) for done in range(1, size)), 0]
    return [bits[done + 1] - bits[done] for done in range(size)]
