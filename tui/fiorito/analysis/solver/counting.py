"""Counting the layouts of one region exactly, without listing them.

Cells that touch the same clues form a group. A sweep takes the groups in turn, and its state is
what each clue still needs: layouts that agree on that share all their futures. A state is one
integer with five bits for each clue, whose top bit clears when the clue is overdrawn.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.clues import Clue
from fiorito.game.size import Cell

_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_CHOICES = [list(enumerate(ways)) for ways in _WAYS]
TINY = 1e-150
NEARLY_ONE = 1 - 2**-53


class Contradiction(Exception):
    def __init__(self, region: tuple[Clue, ...]) -> None:
        self.region = region


class Sweep(NamedTuple):
    layers: list[tuple[list[Cell], list[tuple[int, int, int, int]]]]
    """Each group, and its edges: the states before and after, the mines, and the ways."""
    start: int
    end: int
    total: int


class Tally(NamedTuple):
    fewest: int
    counts: list[int]
    """The layouts with `fewest` mines, with one more, and so on."""
    groups: list[tuple[list[Cell], list[float]]]
    """Cells, and the chance of a mine in each at every count. Only a certainty is 0 or 1."""


def sweep(clues: Sequence[Clue], budget: Budget, order: Sequence[Cell] = ()) -> Sweep:
    units = dict.fromkeys(order, 0)
    start = room = guards = 0
    unit = 1
    for need, cells in clues:
        if not 0 <= need <= len(cells):
            return Sweep([], 0, 0, 0)
        guards += 16 * unit
        start += need * unit
        room += len(cells) * unit
        for cell in cells:
            units[cell] = units.get(cell, 0) + unit
        unit <<= 5
    groups: dict[int, list[Cell]] = {}
    for cell, unit in units.items():
        groups.setdefault(unit, []).append(cell)

    start += guards
    room += 2 * guards
    states, layers = {start: 1}, []
    work, weight = 0.0, 1 + len(clues) / 200
    for unit, group in groups.items():
        room -= len(group) * unit
        choices, edges = _CHOICES[len(group)], []
        reached: dict[int, int] = {}
        for state, count in states.items():
            after = state
            for mines, ways in choices:
                if after & guards != guards:
                    break
                if (room - after) & guards == guards:
                    reached[after] = reached.get(after, 0) + count * ways
                    edges.append((state, after, mines, ways))
                after -= unit
        layers.append((group, edges))
        states = reached
        work += (len(edges) + 2) * weight
        if work > 500:
            budget.spend(work)
            work = 0
    budget.spend(work + len(clues))
    return Sweep(layers, start, guards, states.get(guards, 0))


def forced(swept: Sweep) -> dict[Cell, bool]:
    """The cells that are the same in every layout, and whether they are mines."""
    facts, alive = {}, {swept.end}
    for group, edges in reversed(swept.layers):
        before, seen = set(), 0
        for state, after, mines, _ways in edges:
            if after in alive:
                before.add(state)
                seen |= 1 << mines
        if seen == 1 or seen == 1 << len(group):
            facts.update(dict.fromkeys(group, seen != 1))
        alive = before
    return facts


def tally(swept: Sweep, budget: Budget) -> Tally:
    """A count for each number of mines is a polynomial, packed in one integer.

    Placing a mine is then a shift, and joining the layouts before a group to those after it is
    one multiplication. On long regions, the powers that no layout has are shifted out.
    """
    bits = swept.total.bit_length() + 4
    long = len(swept.layers) > 40
    future, fewest, passes = {swept.end: 1}, 0, []
    for group, edges in reversed(swept.layers):
        before: dict[int, int] = {}
        live = []
        for state, after, mines, ways in edges:
            if after in future:
                rest = future[after] * ways << mines * bits
                before[state] = before.get(state, 0) + rest
                live.append((state, after, mines, ways, rest))
        passes.append((group, live, fewest))
        if long:
            fewest += _lower(before, bits)
            budget.spend(len(live) * (1 + max(before.values()).bit_length() / 300))
        future = before

    whole = future[swept.start]
    fewest += _lower(future, bits)
    counts = _unpack(future[swept.start], bits)
    past, placed = {swept.start: 1}, 0
    alike: dict[tuple[int, int], list[Cell]] = {}
    for group, live, to_come in reversed(passes):
        reached: dict[int, int] = {}
        mined = 0
        for state, after, mines, ways, rest in live:
            so_far = past[state]
            reached[after] = reached.get(after, 0) + (so_far * ways << mines * bits)
            if mines:
                mined += so_far * rest * mines
        shift = (fewest - placed - to_come) * bits
        alike.setdefault(
            (mined >> shift if shift >= 0 else mined << -shift, len(group)), []
        ).extend(group)
        if long:
            placed += _lower(reached, bits)
        if long or len(live) > 100:
            budget.spend(len(live) * (1 + (whole.bit_length() / 1000) ** 1.6))
        past = reached
    groups = [(cells, _shares(mined, size, counts, bits)) for (mined, size), cells in alike.items()]
    return Tally(fewest, counts, groups)


def _lower(polynomials: dict[int, int], bits: int) -> int:
    union = 0
    for packed in polynomials.values():
        union |= packed
    power = ((union & -union).bit_length() - 1) // bits
    if power:
        for state in polynomials:
            polynomials[state] >>= power * bits
    return power


def _unpack(packed: int, bits: int) -> list[int]:
    mask = (1 << bits) - 1
    return [packed >> shift & mask for shift in range(0, packed.bit_length(), bits)]


def _shares(mined: int, size: int, counts: list[int], bits: int) -> list[float]:
    mask, shares = (1 << bits) - 1, []
    for count in counts:
        part, mined = mined & mask, mined >> bits
        share = part and part / (count * size)
        if bits > 50 and 0 < part < count * size:
            share = min(max(share, TINY), NEARLY_ONE)
        shares.append(share)
    return shares


def layouts(swept: Sweep, bit: dict[Cell, int]) -> list[int]:
    """Every layout, as the sum of its mines' bits. For regions known to have few."""
    futures = {swept.end: [0]}
    for group, edges in reversed(swept.layers):
        before: dict[int, list[int]] = {}
        for state, after, mines, _ways in edges:
            if after in futures:
                placings = map(sum, combinations([bit[cell] for cell in group], mines))
                joined = [here | rest for here in placings for rest in futures[after]]
                before.setdefault(state, []).extend(joined)
        futures = before
    return futures.get(swept.start, [])
