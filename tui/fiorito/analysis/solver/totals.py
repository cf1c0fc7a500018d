"""This module keeps the layouts of many regions joined, while regions come and go.

A region's counts are the coefficients of a polynomial, by its extra mines. Joining regions
multiplies them. The integers are exact, so a region that changes can be divided out again, and
the others need not be touched.

This is the worked case of `probabilities`, in which an interior cell is a mine one time in six:

>>> totals = Totals()
>>> totals.add([1, 2])
>>> totals.add([3, 0, 1])
>>> totals.counts
[3, 6, 1, 2]
>>> totals.remove([3, 0, 1])
>>> round(6 * totals.interior_chance(interior=4, mines=1))
1
"""

from collections import Counter
from itertools import accumulate
from math import exp, log
from operator import mul


class Totals:
    """Below, `mines` are those that are left when every region holds its fewest."""

    def __init__(self) -> None:
        self._counts = [1]
        self._waiting: Counter[tuple[int, ...]] = Counter()
        """Most regions come and go before any chance is asked for, so they are joined only then."""
        self._spreads: Counter[int] = Counter()

    def add(self, counts: list[int], times: int = 1) -> None:
        if len(counts) > 1:  # A region with a fixed number of mines sways no other chance.
            self._spreads[len(counts) - 1] += times
            self._waiting[tuple(counts)] += times

    def remove(self, counts: list[int]) -> None:
        self.add(counts, -1)

    @property
    def counts(self) -> list[int]:
        """These count the layouts of all the regions together, by their total of extra mines."""
        for counts in (-self._waiting).elements():
            self._counts = _quotient(self._counts, list(counts))
        for counts in self._waiting.elements():
            self._counts = _product(self._counts, list(counts))
        self._waiting.clear()
        return self._counts

    @property
    def _most_extras(self) -> int:
        return sum(spread * regions for spread, regions in self._spreads.items())

    def prove_nothing(self, interior: int, mines: int) -> bool:
        """If this is true, the mine total makes no cell certain. Otherwise it may or may not.

        The totals that regions can reach are never further apart than the widest region's spread.
        So in a range of twice that, the others can make up for any extra of any one region.
        """
        least, most = self._range(interior, mines)
        if not self._most_extras:
            return 0 < mines < interior
        return most - least >= min(self._most_extras, 2 * max(+self._spreads))

    def interior_chance(self, interior: int, mines: int) -> float:
        logs = self._weighed(self.counts, 0, self._log_ways(interior, mines))
        top = max(logs.values())
        weights = [exp(value - top) for value in logs.values()]
        return (mines - sum(map(mul, logs, weights)) / sum(weights)) / interior

    def chances_of_extras(self, counts: list[int], interior: int, mines: int) -> list[float]:
        """Returns the chance of each number of extra mines, in a region that has been added."""
        if len(counts) == 1:
            return [1.0]
        others, ways = _quotient(self.counts, counts), self._log_ways(interior, mines)
        logs = [
            self._weighed([count * other for other in others], extra, ways).values()
            for extra, count in enumerate(counts)
        ]
        top = max(value for some in logs for value in some)
        weights = [sum(exp(value - top) for value in some) for some in logs]
        return [weight / sum(weights) for weight in weights]

    def _range(self, interior: int, mines: int) -> tuple[int, int]:
        return max(mines - interior, 0), min(mines, self._most_extras)

    def _log_ways(self, interior: int, mines: int) -> dict[int, float]:
        """Gives each total that fits the interior's ways, as a log and up to a common factor."""
        least, most = self._range(interior, mines)
        ratios = (log((mines - t) / (interior - mines + t + 1)) for t in range(least, most))
        return dict(enumerate(accumulate(ratios, initial=0.0), least))

    @staticmethod
    def _weighed(counts: list[int], first: int, ways: dict[int, float]) -> dict[int, float]:
        return {
            total: log(count) + ways[total]
            for total, count in enumerate(counts, first)
            if count and total in ways
        }


def _product(long: list[int], short: list[int]) -> list[int]:
    product = [0] * (len(long) + len(short) - 1)
    for extra, count in enumerate(short):
        place = slice(extra, extra + len(long))
        product[place] = [had + count * one for had, one in zip(product[place], long, strict=True)]
    return product


def _quotient(long: list[int], short: list[int]) -> list[int]:
    """Divides from the lowest count up. Nothing is left over, since `short` is a factor."""
    lowest, rest, spread = short[0], short[:0:-1], len(short) - 1
    quotient = [0] * spread
    for count in long[:-spread]:
        quotient.append((count - sum(map(mul, rest, quotient[-spread:]))) // lowest)
    return quotient[spread:]
