"""This module searches for a cheap set of chords by simulated annealing.

A run toggles one chord at a time, and accepts a dearer set less and less often as it cools. It
seldom gets every part of a board right at once, but distant parts hardly affect each other. So the
best set is kept apart, and takes over from the run each patch in which the run does no worse.
"""

from collections.abc import Iterable, Iterator
from math import log
from random import Random

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.chord_set import ChordSet
from fiorito.game.board import Board
from fiorito.game.shape import Cell, Shape

_HOT, _COLD = 0.32, 0.15
_SWEEPS_A_RUN, _SWEEPS_A_COMPARISON = 60, 6
_RUNS = 20
_MOST_WORK = 5_000_000
"""An Expert board never needs this much. A larger one gets fewer runs, and then shorter ones."""
_WORK_A_NUMBER = 4


def cheap_chords(board: Board, start: Iterable[Cell], budget: Budget) -> set[Cell]:
    """Returns a set that takes no more clicks than the one to start from."""
    best, run, chance = ChordSet(board), ChordSet(board), Random(0)
    for chords in (best, run):
        for number in sorted(set(start)):
            budget.poll()
            chords.toggle(number, chords.cost(number))
    sweeps = min(_SWEEPS_A_RUN, _MOST_WORK // (_WORK_A_NUMBER * len(run.numbers) + 1))
    for sweep in range(_RUNS * sweeps):
        cooled = (sweep % sweeps + 1) / sweeps
        _sweep(run, _HOT + (_COLD - _HOT) * cooled, chance, budget)
        if (sweep + 1) % _SWEEPS_A_COMPARISON == 0 or cooled == 1:
            for patch in _patches(board.size, best.chords ^ run.chords):
                budget.poll()
                _adopt(best, patch)
        if run.work + best.work > _MOST_WORK:
            break
    return best.chords


def _sweep(run: ChordSet, temperature: float, chance: Random, budget: Budget) -> None:
    """Offers every number one toggle."""
    chords, local_cost, joined, random = run.chords, run.local_cost, run.joined, chance.random
    run.work += len(run.numbers)
    for number in run.numbers:
        allowed = -temperature * log(1 - random())
        # Most toggles are too dear however the groups lie, which spares a search.
        if number in chords:
            least = local_cost[number] - (not joined[number])
        else:
            least = local_cost[number] + 1 - len(joined[number])
        if least <= allowed and (cost := run.cost(number)) <= allowed:
            budget.poll()
            run.toggle(number, cost)


def _patches(size: Shape, cells: set[Cell]) -> Iterator[list[Cell]]:
    """Splits cells into patches. Two cells that share a neighbour are in the same one."""
    neighbours = size.neighbour_table
    for first in sorted(cells):
        if first in cells:
            cells.remove(first)
            patch = [first]
            for cell in patch:
                for near in neighbours[cell]:
                    if not cells.isdisjoint(neighbours[near]):
                        patch += (found := cells.intersection(neighbours[near]))
                        cells -= found
            yield patch


def _adopt(best: ChordSet, patch: list[Cell]) -> None:
    """Toggles a whole patch, and takes it back if that costs clicks."""
    before, costs = best.clicks, []
    for number in patch:
        costs.append(best.cost(number))
        best.toggle(number, costs[-1])
    if best.clicks > before:
        for number in reversed(patch):
            best.toggle(number, -costs.pop())
