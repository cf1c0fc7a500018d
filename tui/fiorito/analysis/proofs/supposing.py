"""Where no sum serves: suppose the opposite, and go on by sums until one cannot be met."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.proofs.steps import (
    TOTAL,
    Clues,
    Kind,
    Step,
    by_one,
    by_two,
    numbers_by_cell,
    sum_of,
)
from fiorito.analysis.solver.clues import given
from fiorito.game.shape import Cell

_DEEPEST = 3
"""Nobody could follow more suppositions than this, one inside another."""
_MOST_NESTED_TRIES = 12
_SHORT_ENOUGH = 4
"""The search for a better supposition stops at one with this few sums."""


def by_supposing(clues: Clues, truths: Mapping[Cell, bool], budget: Budget) -> Step | None:
    """Returns the shortest supposition found for any of these cells, and the first among equals.

    The numbers alone are tried first, and one supposition before several.
    """
    best: Step | None = None
    without_total = {number: clue for number, clue in clues.items() if number != TOTAL}
    with suppress(OutOfBudget):
        for depth, some in product(range(_DEEPEST), (without_total, clues)):
            for cell, is_mine in truths.items():
                step = _supposition(some, cell, is_mine, depth, budget)
                if step and (best is None or _length(step) < _length(best)):
                    best = step
                if best and _length(best) <= _SHORT_ENOUGH:
                    break
            if best:
                break
    return best


def _length(step: Step) -> int:
    return sum(len(one.clues) for one in step.sums())


def _supposition(
    clues: Clues, cell: Cell, is_mine: bool, depth: int, budget: Budget
) -> Step | None:
    """Proves the cell by refuting its opposite, with up to `depth` suppositions inside."""
    facts, steps = {cell: not is_mine}, list[Step]()
    now = _given(clues, facts)
    while not steps or steps[-1].cells:
        budget.spend(10 * len(now))
        step = _next_sum(now) or _nested(now, clues, depth, budget)
        if step is None:
            return None
        steps.append(step)
        now = _given(now, step.facts)
    kept = _needed(clues, steps)
    return Step(Kind.SUPPOSE, {}, {}, (cell,) * (not is_mine), (cell,) * is_mine, kept)


def _given(clues: Clues, facts: Mapping[Cell, bool]) -> Clues:
    """A number with no cell left stays only if it is broken."""
    rest = {n: c if facts.keys().isdisjoint(c[1]) else given(c, facts) for n, c in clues.items()}
    return {number: clue for number, clue in rest.items() if clue != (0, ())}


def _next_sum(clues: Clues) -> Step | None:
    """Takes the smallest sum, and one that cannot be met before any other of its size."""
    for find in (by_one, by_two, _by_three, _too_many_for_the_total):
        if steps := list(find(clues)):
            step = min(steps, key=lambda step: (bool(step.cells), TOTAL in step.clues))
            return sum_of(clues, step.plus, step.minus)
    return None


def _by_three(clues: Clues) -> Iterator[Step]:
    users = numbers_by_cell(clues)
    for middle, (_need, cells) in clues.items():
        near = sorted({other for cell in cells for other in users[cell]} - {middle})
        for ends in combinations(near, 2):
            for step in (sum_of(clues, [middle], ends), sum_of(clues, ends, [middle])):
                if step and not step.counts_twice:
                    yield step


def _too_many_for_the_total(clues: Clues) -> Iterator[Step]:
    """Numbers that share no cell may need more mines than are left, or allow too few."""
    numbers = [number for number in clues if number != TOTAL] if TOTAL in clues else []
    for added, first in product((True, False), numbers):
        chosen, used = [], set[Cell]()
        densest = sorted(numbers, key=lambda n: clues[n][0] / len(clues[n][1]), reverse=added)
        for number in (first, *densest):
            if used.isdisjoint(clues[number][1]):
                chosen.append(number)
                used.update(clues[number][1])
        sides = (chosen, [TOTAL]) if added else ([TOTAL], chosen)
        if step := sum_of(clues, *sides):
            yield step


def _nested(now: Clues, before: Clues, depth: int, budget: Budget) -> Step | None:
    """Tries first the cells of the numbers that the supposition has already reached."""
    if not depth:
        return None
    numbers = sorted(now.keys() - {TOTAL}, key=lambda n: (now[n] == before[n], len(now[n][1]), n))
    cells = dict.fromkeys(cell for number in numbers for cell in now[number][1])
    tries = list(product(cells, (False, True)))[:_MOST_NESTED_TRIES]
    found = (_supposition(now, cell, is_mine, depth - 1, budget) for cell, is_mine in tries)
    return min(filter(None, found), key=_length, default=None)


def _needed(clues: Clues, steps: list[Step]) -> tuple[Step, ...]:
    """Keeps only the steps that the last one rests on."""
    kept, read = [], set[Cell]()
    for step in reversed(steps):
        if not step.cells or not read.isdisjoint(step.cells):
            kept.append(step)
            read.update(c for one in step.sums() for n in one.clues for c in clues[n][1])
    return tuple(reversed(kept))
