"""This module counts the layouts of one region exactly, without listing them.

Cells that touch the same clues are interchangeable, so they form a group. A sweep takes the
groups in turn, and tries each number of mines in each. Its state is what every clue still needs.
Partial layouts that reach the same state can be finished in the same ways, so they are merged and
only their count is kept. That is what keeps the work small.

Take one mine in cells 0, 1 and 2, and one mine in cells 2 and 3. The groups are {0, 1}, {2} and
{3}. With each state written as the two needs, the sweep finds two paths:

              {0, 1}                   {2}                  {3}
    (1, 1) -- no mine --------> (1, 1) -- 1 mine ---> (0, 0) -- no mine --> (0, 0)   1 layout
    (1, 1) -- 1 mine, 2 ways -> (0, 1) -- no mine --> (0, 1) -- 1 mine ---> (0, 0)   2 layouts

>>> swept = sweep([(1, (0, 1, 2)), (1, (2, 3))], Budget())
>>> swept.total
3

A tally sorts these by their number of mines, which the mine total will need. One layout has one
mine and two have two. Cells 0 and 1 are safe in the first, and even chances in the others.

>>> counted = tally(swept, Budget())
>>> counted.fewest, counted.counts
(1, [1, 2])
>>> counted.groups
[([0, 1], [0.0, 0.5]), ([2], [1.0, 0.0]), ([3], [0.0, 1.0])]
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.clues import Clue
from fiorito.game.shape import Cell

TINY = 1e-150
"""A possible mine never gets a chance below this, whose square is still above 0 as a float."""
NEARLY_ONE = 1 - 2**-53
"""This is the largest float below 1, for a mine that is likely but not proven."""

State: TypeAlias = int
"""A state has a slot of five bits for each clue: four for what it needs, and a guard bit on top.

Placing a mine is one subtraction, of a 1 in the slot of each clue that it touches. A clue that is
given too many mines borrows from its guard bit, so one mask tests all the clues at once.
"""
_SLOT_BITS = 5
_GUARD = 1 << _SLOT_BITS - 1

Edge: TypeAlias = tuple[State, State, int, int]
"""An edge holds the states before and after a group, its mines, and the ways to place them."""

_LARGEST_GROUP = 8
_CHOICES = [
    [(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(_LARGEST_GROUP + 1)
]
"""For a group of each size, this lists each number of mines with the ways to place them."""

Counts: TypeAlias = int
"""Counts of layouts with no mine, one mine and so on are packed side by side in one integer.

They are the coefficients of a polynomial. Adding a mine to every layout is then a shift, and
joining every first half of a layout to every second half is one multiplication.
"""
_HEADROOM_BITS = _LARGEST_GROUP.bit_length()
"""A count is multiplied by the mines of a group, and must not spill into the next count."""
_FLOAT_SAFE_BITS = 50
"""A ratio of counts that are this short cannot round to 0 or 1, as a float holds 53 bits."""
_LONG_REGION = 40
"""With more groups than this, it pays to shift out the low counts, which are all zero."""

# These turn work into the budget's steps. A step costs more as the integers grow longer, and
# multiplying them grows by about the power 1.6. The figures steer where the solver gives up, so
# changing one can change a seeded board.
_CLUES_TO_DOUBLE_A_STEP = 200
_BITS_ADDED_A_STEP = 300
_BITS_MULTIPLIED_A_STEP = 1000
_MULTIPLYING_POWER = 1.6
# Telling the budget takes time too, so small amounts are gathered up or left out.
_STEPS_WORTH_SPENDING = 500
_EDGES_WORTH_SPENDING = 100


class Contradiction(Exception):
    """No layout meets all the clues of this region."""

    def __init__(self, region: tuple[Clue, ...]) -> None:
        self.region = region


class Sweep(NamedTuple):
    """Each path of edges from `start` to `end` stands for some of the `total` layouts."""

    layers: list[tuple[list[Cell], list[Edge]]]
    """Each group comes with its edges, some of which lead to dead ends."""
    start: State
    end: State
    total: int


class Tally(NamedTuple):
    fewest: int
    counts: list[int]
    """These count the layouts with `fewest` mines, with one more, and so on."""
    groups: list[tuple[list[Cell], list[float]]]
    """Cells come with their chance of a mine at each count. Only a certainty is 0 or 1."""


def sweep(clues: Sequence[Clue], budget: Budget, order: Sequence[Cell] = ()) -> Sweep:
    """Takes the cells in `order`, or else as the clues name them."""
    # A cell's `touched` has a 1 in the slot of each of its clues, and `room` counts their cells.
    touched_by = dict.fromkeys(order, 0)
    needs = room = guards = 0
    slot = 1
    for need, cells in clues:
        if not 0 <= need <= len(cells):
            return Sweep([], 0, 0, 0)
        guards += _GUARD * slot
        needs += need * slot
        room += len(cells) * slot
        for cell in cells:
            touched_by[cell] = touched_by.get(cell, 0) + slot
        slot <<= _SLOT_BITS
    groups: dict[int, list[Cell]] = {}
    for cell, touched in touched_by.items():
        groups.setdefault(touched, []).append(cell)

    start, end = guards + needs, guards
    # Taking a state from `room` cancels one set of guards, and leaves the other to test.
    room += 2 * guards
    states, layers = {start: 1}, []
    work, step_cost = 0.0, 1 + len(clues) / _CLUES_TO_DOUBLE_A_STEP
    for touched, group in groups.items():
        room -= len(group) * touched
        choices, edges = _CHOICES[len(group)], []
        reached: dict[State, int] = {}
        for state, count in states.items():
            after = state
            for mines, ways in choices:
                if after & guards != guards:  # Some clue has been given too many mines.
                    break
                if (room - after) & guards == guards:  # Every clue has room for what it needs.
                    reached[after] = reached.get(after, 0) + count * ways
                    edges.append((state, after, mines, ways))
                after -= touched
        layers.append((group, edges))
        states = reached
        work += (len(edges) + 2) * step_cost
        if work > _STEPS_WORTH_SPENDING:
            budget.spend(work)
            work = 0
    budget.spend(work + len(clues))
    return Sweep(layers, start, end, states.get(end, 0))


def forced(swept: Sweep) -> dict[Cell, bool]:
    """Returns the cells that are the same in every layout, and whether they are mines."""
    facts, leads_to_end = {}, {swept.end}
    for group, edges in reversed(swept.layers):
        before, held = set(), 0  # Bit n of `held` is set if the group can hold n mines.
        for state, after, mines, _ways in edges:
            if after in leads_to_end:
                before.add(state)
                held |= 1 << mines
        always_empty, always_full = held == 1, held == 1 << len(group)
        if always_empty or always_full:
            facts.update(dict.fromkeys(group, always_full))
        leads_to_end = before
    return facts


_Endings: TypeAlias = tuple[list[Cell], list[tuple[State, State, int, int, Counts]], int]
"""This holds a group, its edges that lead to the end, and the mines shifted out after it.

Each edge comes with the counts of the ways to finish a layout through it.
"""


def tally(swept: Sweep, budget: Budget) -> Tally:
    """Counts the ways to finish from each edge, and then joins them to the ways to reach it."""
    bits = swept.total.bit_length() + _HEADROOM_BITS
    long = len(swept.layers) > _LONG_REGION
    endings, whole, shifted_out = _count_endings(swept, bits, long, budget)
    zeros = _empty_counts(whole, bits)
    fewest, counts = shifted_out + zeros, _unpacked(whole >> zeros * bits, bits)

    beginnings, placed = {swept.start: 1}, 0
    alike: dict[tuple[Counts, int], list[Cell]] = {}
    for group, edges, to_come in reversed(endings):
        reached: dict[State, Counts] = {}
        mined = 0  # This adds up the group's mines over all layouts.
        for state, after, mines, ways, ending in edges:
            beginning = beginnings[state]
            reached[after] = reached.get(after, 0) + (beginning * ways << mines * bits)
            if mines:
                mined += beginning * ending * mines
        shift = (fewest - placed - to_come) * bits
        from_fewest = mined >> shift if shift >= 0 else mined << -shift
        alike.setdefault((from_fewest, len(group)), []).extend(group)
        if long:
            placed += _shift_out_zeros(reached, bits)
        if long or len(edges) > _EDGES_WORTH_SPENDING:
            length = whole.bit_length() / _BITS_MULTIPLIED_A_STEP
            budget.spend(len(edges) * (1 + length**_MULTIPLYING_POWER))
        beginnings = reached
    groups = [(cells, _shares(mined, size, counts, bits)) for (mined, size), cells in alike.items()]
    return Tally(fewest, counts, groups)


def _count_endings(
    swept: Sweep, bits: int, long: bool, budget: Budget
) -> tuple[list[_Endings], Counts, int]:
    """Returns the endings, last group first, the whole region's counts, and their shift."""
    future, shifted_out, endings = {swept.end: 1}, 0, []
    for group, edges in reversed(swept.layers):
        before: dict[State, Counts] = {}
        live = []
        for state, after, mines, ways in edges:
            if after in future:
                ending = future[after] * ways << mines * bits
                before[state] = before.get(state, 0) + ending
                live.append((state, after, mines, ways, ending))
        endings.append((group, live, shifted_out))
        if long:
            shifted_out += _shift_out_zeros(before, bits)
            budget.spend(len(live) * (1 + max(before.values()).bit_length() / _BITS_ADDED_A_STEP))
        future = before
    return endings, future[swept.start], shifted_out


def _empty_counts(packed: Counts, bits: int) -> int:
    """Returns how many counts are zero before the first that is not."""
    lowest_bit = packed & -packed
    return (lowest_bit.bit_length() - 1) // bits


def _shift_out_zeros(by_state: dict[State, Counts], bits: int) -> int:
    """Drops the empty low counts that all the states share, and returns how many there were."""
    union = 0
    for packed in by_state.values():
        union |= packed
    if zeros := _empty_counts(union, bits):
        for state in by_state:
            by_state[state] >>= zeros * bits
    return zeros


def _unpacked(packed: Counts, bits: int) -> list[int]:
    mask = (1 << bits) - 1
    return [packed >> shift & mask for shift in range(0, packed.bit_length(), bits)]


def _shares(mined: Counts, size: int, counts: list[int], bits: int) -> list[float]:
    """Returns the chance of a mine in one cell of a group, at each number of mines."""
    mask, shares = (1 << bits) - 1, []
    for count in counts:
        part, mined = mined & mask, mined >> bits
        share = part / (count * size) if part else 0.0
        if bits > _FLOAT_SAFE_BITS and 0 < part < count * size:
            share = min(max(share, TINY), NEARLY_ONE)
        shares.append(share)
    return shares


def layouts(swept: Sweep, bit: dict[Cell, int]) -> list[int]:
    """Lists every layout as the sum of its mines' bits. The region must be known to have few."""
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
