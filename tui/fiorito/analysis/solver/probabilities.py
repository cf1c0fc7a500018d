"""The mine total, which ties the regions to each other and to the cells that touch no number.

What is possible is decided exactly, on sets of totals held as bits. How likely it is, is worked
out in floats, which is far quicker on a large field and never decides a certainty.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, lgamma, log
from operator import mul
from typing import NamedTuple

from fiorito.analysis.solver.counting import NEARLY_ONE, TINY, Tally
from fiorito.game.size import Cell

_NEGLIGIBLE = 1e-30


class Probabilities(NamedTuple):
    chances: list[tuple[list[Cell], float]]
    """Only a certainty is 0 or 1."""
    interior: float
    log_layouts: float


def combine(tallies: Sequence[Tally], interior: int, mines: int) -> Probabilities | None:
    """None if the total cannot be met."""
    chances, varying, log_layouts = [], [], 0.0
    for tally in tallies:
        mines -= tally.fewest
        if len(tally.counts) > 1:
            varying.append(tally)
        else:
            chances += [(cells, shares[0]) for cells, shares in tally.groups]
            log_layouts += log(tally.counts[0])
    counts = [tally.counts for tally in varying]
    spread = sum(map(len, counts)) - len(counts)
    least, most = max(mines - interior, 0), min(mines, spread)
    if least > most:
        return None
    possible, totals = _possible(counts, (2 << most) - (1 << least))
    if not totals:
        return None

    logs = [[log(count) if count else -1e9 for count in some] for some in counts]
    tilt = _tilt(logs, interior, mines) if spread > 40 else 0.0
    weights = []
    for some in logs:
        scaled, scale = _scaled([value + tilt * extra for extra, value in enumerate(some)])
        weights.append(scaled)
        log_layouts += scale
    steps = (log((mines - t) / (interior - mines + t + 1)) - tilt for t in range(least, most))
    base = _log_comb(interior, mines - least) - tilt * least
    outside, scale = _scaled(list(accumulate(steps, initial=0.0)))
    likely, mean, log_sum = _posteriors(weights, [0.0] * least + outside + [0.0] * (spread - most))

    for tally, shares, allowed in zip(varying, likely, possible, strict=True):
        shares = [
            max(share, TINY) if can else 0.0 for share, can in zip(shares, allowed, strict=True)
        ]
        for cells, given in tally.groups:
            chance = sum(map(mul, shares, given))
            if chance > 0.999999:
                certain = all(part == 1 for part, can in zip(given, allowed, strict=True) if can)
                chance = 1.0 if certain else min(chance, NEARLY_ONE)
            chances.append((cells, chance))
    if totals & totals - 1:
        inside = min(max((mines - mean) / interior, TINY), NEARLY_ONE)
    else:
        inside = interior and (mines + 1 - totals.bit_length()) / interior
    return Probabilities(chances, inside, log_layouts + base + scale + log_sum)


def _log_comb(cells: int, mines: int) -> float:
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)


def _scaled(logs: list[float]) -> tuple[list[float], float]:
    top = max(logs)
    return [exp(value - top) for value in logs], top


def _possible(counts: list[list[int]], wanted: int) -> tuple[list[list[int]], int]:
    """Which of each region's counts can lead to a wanted total, and the totals that can occur."""
    reachable = [1]
    for some in counts:
        before, after = reachable[-1], 0
        for extra, count in enumerate(some):
            if count:
                after |= before << extra
        reachable.append(after)
    totals, allowed = reachable.pop() & wanted, []
    for some in reversed(counts):
        before, earlier = reachable.pop(), 0
        allowed.append([count and before & wanted >> extra for extra, count in enumerate(some)])
        for some_total in allowed[-1]:
            earlier |= some_total
        wanted = earlier
    return allowed[::-1], totals


def _tilt(logs: list[list[float]], interior: int, mines: int) -> float:
    """The price of a mine at which the regions' likeliest counts add up to the total.

    It cancels out of the result, and keeps the terms that matter within a float's range.
    """
    low, high = -32.0, 32.0
    for _halving in range(14 if len(logs) > 200 else 9):
        tilt = (low + high) / 2
        expected = interior / (1 + exp(-tilt))
        for some in logs:
            weights = _scaled([value + tilt * extra for extra, value in enumerate(some)])[0]
            expected += sum(map(mul, weights, range(len(weights)))) / sum(weights)
        low, high = (tilt, high) if expected < mines else (low, tilt)
    return tilt


def _posteriors(
    weights: list[list[float]], outside: list[float]
) -> tuple[list[list[float]], float, float]:
    """Each region's chance of each count, the mean total, and the log of the whole weight."""
    prefixes, running, start, log_sum = [], [1.0], 0, 0.0
    for some in weights:
        joined = [0.0] * (len(running) + len(some) - 1)
        for extra, weight in enumerate(some):
            for total, so_far in enumerate(running, extra):
                joined[total] += weight * so_far
        dropped, kept = 0, len(joined)
        if kept > 41:
            top = max(joined)
            dropped = next(i for i, value in enumerate(joined) if value > top * _NEGLIGIBLE)
            kept = next(i for i in range(kept, 0, -1) if joined[i - 1] > top * _NEGLIGIBLE)
            joined = [value / top for value in joined]
            log_sum += log(top)
        prefixes.append((running, dropped, len(joined) - kept))
        running, start = joined[dropped:kept], start + dropped

    future = outside[start : start + len(running)]
    terms = list(map(mul, running, future))
    whole = sum(terms) or TINY
    mean = start + sum(map(mul, terms, range(len(terms)))) / whole
    found = []
    for some in reversed(weights):
        running, before, after = prefixes.pop()
        future = [0.0] * before + future + [0.0] * after
        shares = [w * sum(map(mul, running, future[extra:])) for extra, w in enumerate(some)]
        total_share = sum(shares) or TINY
        found.append([share / total_share for share in shares])
        if prefixes:
            span = len(some)
            future = [
                sum(map(mul, some, future[t : t + span])) / total_share for t in range(len(running))
            ]
    return found[::-1], mean, log_sum + log(whole)
