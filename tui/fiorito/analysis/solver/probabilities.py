"""This module joins the regions' tallies through the mine total, to give each cell its chance.

The total ties the regions to each other and to the interior: the cells that touch no number. The
more mines the regions take, the fewer are left for the interior, and the number of ways to place
those is the weight of that choice.

Take a region in which either cell 2 is the only mine, or cell 3 and one of cells 0 and 1 are
mines. There are four interior cells, and two mines in all:

    mines in the region   its layouts   ways for the interior   weight
             1                 1           4, for one mine         4
             2                 2           1, for no mine          2

So cell 2 is a mine in four of the six layouts, and an interior cell in one of them.

>>> region = Tally(1, [1, 2], [([0, 1], [0, 0.5]), ([2], [1, 0]), ([3], [0, 1])])
>>> found = combine([region], interior=4, mines=2)
>>> [(cells, round(6 * chance)) for cells, chance in found.chances]
[([0, 1], 1), ([2], 4), ([3], 2)]
>>> round(6 * found.interior), round(exp(found.log_layouts))
(1, 6)

Below, a region's "extra" mines are those above its fewest, and a "total" adds up the extras.
What is possible is decided exactly, on integers whose bit n is set if the total can be n. How
likely it is, is worked out in floats, which are far quicker and never decide a certainty.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, lgamma, log
from operator import mul
from typing import NamedTuple

from fiorito.analysis.solver.counting import NEARLY_ONE, TINY, Tally
from fiorito.game.shape import Cell

_LOG_OF_ZERO = -1e9
"""This stands for minus infinity: exp gives 0 for it, and sums of it stay finite."""
_NARROW_SPREAD = 40
"""With at most this many extra mines, weights fit in a float with no tilting or trimming."""
_NEGLIGIBLE = 1e-30
"""A total whose weight is below this share of the greatest cannot show in any chance."""
_MAYBE_CERTAIN = 0.999999
"""Rounding can leave a certain mine just below 1, so a chance above this is checked exactly."""
_STEEPEST_TILT = 32.0
"""The tilt is the log of a mine's odds, and no field has odds anywhere near e**32."""
# An error in the tilt is multiplied by the total, so many regions need a finer search for it.
_HALVINGS, _FINE_HALVINGS, _MANY_REGIONS = 9, 14, 200


class Probabilities(NamedTuple):
    chances: list[tuple[list[Cell], float]]
    """Cells come with the chance of a mine in each. Only a certainty is 0 or 1."""
    interior: float
    log_layouts: float


def combine(tallies: Sequence[Tally], interior: int, mines: int) -> Probabilities | None:
    """Returns None if no layout has exactly this many mines."""
    chances, varying, log_layouts = [], [], 0.0
    for tally in tallies:
        mines -= tally.fewest
        if len(tally.counts) > 1:
            varying.append(tally)
        else:  # This region always holds the same number of mines, so the total cannot sway it.
            chances += [(cells, shares[0]) for cells, shares in tally.groups]
            log_layouts += log(tally.counts[0])
    counts = [tally.counts for tally in varying]
    spread = sum(map(len, counts)) - len(counts)
    least, most = max(mines - interior, 0), min(mines, spread)
    if least > most:
        return None
    from_least_to_most = (2 << most) - (1 << least)
    possible, totals = _possible_extras(counts, from_least_to_most)
    if not totals:
        return None

    logs = [[log(count) if count else _LOG_OF_ZERO for count in some] for some in counts]
    tilt = _tilt(logs, interior, mines) if spread > _NARROW_SPREAD else 0.0
    weights = []
    for some in logs:
        scaled, scale = _scaled([value + tilt * extra for extra, value in enumerate(some)])
        weights.append(scaled)
        log_layouts += scale
    # Each further mine in the regions changes the interior's ways by a simple ratio.
    ratios = (log((mines - t) / (interior - mines + t + 1)) - tilt for t in range(least, most))
    log_ways_at_least = _log_comb(interior, mines - least) - tilt * least
    ways, scale = _scaled(list(accumulate(ratios, initial=0.0)))
    interior_weights = [0.0] * least + ways + [0.0] * (spread - most)
    likely, mean_total, log_sum = _chances_of_extras(weights, interior_weights)

    for tally, shares, allowed in zip(varying, likely, possible, strict=True):
        chances += _chances_of_cells(tally, shares, allowed)
    if totals.bit_count() > 1:
        inside = min(max((mines - mean_total) / interior, TINY), NEARLY_ONE)
    else:
        only_total = totals.bit_length() - 1
        inside = interior and (mines - only_total) / interior
    return Probabilities(chances, inside, log_layouts + log_ways_at_least + scale + log_sum)


def _chances_of_cells(
    tally: Tally, shares: list[float], allowed: list[int]
) -> list[tuple[list[Cell], float]]:
    """Averages each group's chances over the region's extras, by the share that each extra has."""
    shares = [max(share, TINY) if can else 0.0 for share, can in zip(shares, allowed, strict=True)]
    chances = []
    for cells, by_extra in tally.groups:
        chance = sum(map(mul, shares, by_extra))
        if chance > _MAYBE_CERTAIN:
            certain = all(part == 1 for part, can in zip(by_extra, allowed, strict=True) if can)
            chance = 1.0 if certain else min(chance, NEARLY_ONE)
        chances.append((cells, chance))
    return chances


def _log_comb(cells: int, mines: int) -> float:
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)


def _scaled(logs: list[float]) -> tuple[list[float], float]:
    """Turns logs into weights whose greatest is 1, and returns the log of what was divided out."""
    top = max(logs)
    return [exp(value - top) for value in logs], top


def _possible_extras(counts: list[list[int]], wanted: int) -> tuple[list[list[int]], int]:
    """Says which extras of each region can lead to a wanted total, and which totals can occur.

    A pass forwards finds the totals that the first regions can reach. A pass backwards keeps
    those from which the later regions can still reach a wanted one.
    """
    reachable = [1]
    for some in counts:
        before, after = reachable[-1], 0
        for extra, count in enumerate(some):
            if count:
                after |= before << extra
        reachable.append(after)
    totals, allowed = reachable.pop() & wanted, []
    for some in reversed(counts):
        before = reachable.pop()
        leading_on = [count and before & wanted >> extra for extra, count in enumerate(some)]
        allowed.append(leading_on)
        wanted = 0
        for earlier_totals in leading_on:
            wanted |= earlier_totals
    return allowed[::-1], totals


def _tilt(logs: list[list[float]], interior: int, mines: int) -> float:
    """Finds the log of the odds of a mine at which the expected mines add up to the total.

    Every mine in a region multiplies its weight by these odds, and divides the interior's. That
    cancels out of the result, but it keeps the terms that matter within the range of a float.
    """
    low, high = -_STEEPEST_TILT, _STEEPEST_TILT
    for _halving in range(_FINE_HALVINGS if len(logs) > _MANY_REGIONS else _HALVINGS):
        tilt = (low + high) / 2
        expected = interior / (1 + exp(-tilt))
        for some in logs:
            weights = _scaled([value + tilt * extra for extra, value in enumerate(some)])[0]
            expected += sum(map(mul, weights, range(len(weights)))) / sum(weights)
        low, high = (tilt, high) if expected < mines else (low, tilt)
    return tilt


def _chances_of_extras(
    weights: list[list[float]], interior_weights: list[float]
) -> tuple[list[list[float]], float, float]:
    """Returns each region's chance of each extra, the mean total, and the log of all the weight.

    Going forwards, `past` weighs each total of the regions so far. Going backwards, `future`
    weighs all that can follow each such total. A region's chances come from joining the two.
    """
    pasts, past, lowest_total, log_sum = [], [1.0], 0, 0.0
    for some in weights:
        joined = [0.0] * (len(past) + len(some) - 1)
        for extra, weight in enumerate(some):
            for total, so_far in enumerate(past, extra):
                joined[total] += weight * so_far
        start, stop = 0, len(joined)
        if stop > _NARROW_SPREAD + 1:
            top = max(joined)
            start, stop = _span_above(joined, top * _NEGLIGIBLE)
            joined = [value / top for value in joined]
            log_sum += log(top)
        pasts.append((past, start, len(joined) - stop))
        past, lowest_total = joined[start:stop], lowest_total + start

    future = interior_weights[lowest_total : lowest_total + len(past)]
    by_total = list(map(mul, past, future))
    whole = sum(by_total) or TINY
    mean_total = lowest_total + sum(map(mul, by_total, range(len(by_total)))) / whole
    found = []
    for some in reversed(weights):
        past, trimmed_below, trimmed_above = pasts.pop()
        future = [0.0] * trimmed_below + future + [0.0] * trimmed_above
        shares = [w * sum(map(mul, past, future[extra:])) for extra, w in enumerate(some)]
        all_shares = sum(shares) or TINY
        found.append([share / all_shares for share in shares])
        if pasts:
            span = len(some)
            future = [
                sum(map(mul, some, future[t : t + span])) / all_shares for t in range(len(past))
            ]
    return found[::-1], mean_total, log_sum + log(whole)


def _span_above(weights: list[float], floor: float) -> tuple[int, int]:
    """Returns the bounds of the slice that is left when small weights are cut from both ends."""
    start = next(i for i, weight in enumerate(weights) if weight > floor)
    stop = next(i for i in range(len(weights), 0, -1) if weights[i - 1] > floor)
    return start, stop
