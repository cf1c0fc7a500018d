"""Breaking a sum into small facts, each of which follows from one number and earlier facts.

An added number with "at most 1 here" beside it gives "at least so many in my other cells". A
subtracted number with "at least 1 here" inside it gives "at most so many in my other cells". The
last fact leaves no choice: its cells are all mines, or all safe, or it cannot hold at all.
"""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from fiorito.analysis.proofs.steps import TOTAL, Step
from fiorito.game.shape import Cell

_MOST_TRIES = 400
_MOST_TOGETHER = 3
_READ_TOGETHER = 0.7
"""One more number to read on a page is this much of the effort of another page."""


class Fact(NamedTuple):
    at_least: bool
    """The cells hold at least `mines` mines, or else at most that many."""
    cells: frozenset[Cell]
    mines: int
    numbers: tuple[Cell, ...]
    """These numbers of one side share no cell, and are read together."""
    need: int
    parts: tuple["Fact", ...] = ()
    """These facts of the other side are about some of the numbers' cells."""

    def within(self, cells: frozenset[Cell]) -> int:
        """Returns the fact's bound for only those of its cells that are among these."""
        return self.mines - (len(self.cells - cells) if self.at_least else 0)


def small_facts(step: Step, needed: Collection[Cell]) -> Fact | None:
    """Returns the last fact of the plainest way found, or None if the sum will not come apart."""
    return _Search(step, frozenset(needed)).best()


class _Search:
    def __init__(self, step: Step, needed: frozenset[Cell]) -> None:
        self._step, self._needed, self._tries = step, needed, _MOST_TRIES
        self._cells = {number: frozenset(cells) for number, (_need, cells) in step.clues.items()}
        self._facts: dict[tuple[tuple[Cell, ...], frozenset[Cell]], Fact | None] = {}

    def best(self) -> Fact | None:
        everything, found = frozenset(self._cells), list[Fact]()
        for at_least, numbers in self._groups(everything):
            if found and len(numbers) > 1 and len(everything) > _MOST_TOGETHER + 1:
                break  # In a wide sum, reading numbers together is a last resort.
            if last := self._fact(at_least, numbers, everything.difference(numbers)):
                spare = len(last.cells) - last.mines if last.at_least else last.mines
                if spare < 0 or (spare == 0 and last.cells):
                    found.append(last)
        return min(found, key=self._effort, default=None)

    def _effort(self, last: Fact) -> tuple[float, bool, bool]:
        """Counts the pages, and weighs against numbers that must be read together."""

        def pages(fact: Fact, parent: frozenset[Cell]) -> float:
            own = frozenset().union(*(self._cells[number] for number in fact.numbers))
            narrowed = fact.at_least and not fact.cells <= parent
            inner = sum(pages(part, own) for part in fact.parts)
            return (
                bool(fact.parts) * (1 + _READ_TOGETHER * (len(fact.numbers) - 1)) + narrowed + inner
            )

        rest_is_plain = last.at_least and not any(part.parts for part in last.parts)
        second_page = 0 if self._needed <= last.cells else 1 if rest_is_plain else 3
        counts_last = TOTAL not in self._cells or TOTAL in last.numbers
        return pages(last, last.cells) + second_page, not counts_last, not last.at_least

    def _groups(self, among: frozenset[Cell]) -> Iterator[tuple[bool, tuple[Cell, ...]]]:
        for count in range(1, _MOST_TOGETHER + 1):
            for at_least, side in ((True, self._step.plus), (False, self._step.minus)):
                for numbers in combinations([n for n in side if n in among], count):
                    cells = [self._cells[number] for number in numbers]
                    apart = all(a.isdisjoint(b) for a, b in combinations(cells, 2))
                    if apart and (count == 1 or TOTAL not in numbers):
                        yield at_least, numbers

    def _fact(
        self, at_least: bool, numbers: tuple[Cell, ...], rest: frozenset[Cell]
    ) -> Fact | None:
        """Reads these numbers after all the rest, or gives None if that would lose something."""
        if (numbers, rest) not in self._facts:
            self._facts[numbers, rest] = self._new_fact(at_least, numbers, rest)
        return self._facts[numbers, rest]

    def _new_fact(
        self, at_least: bool, numbers: tuple[Cell, ...], rest: frozenset[Cell]
    ) -> Fact | None:
        self._tries -= 1
        own = frozenset().union(*(self._cells[number] for number in numbers))
        need = sum(self._step.clues[number][0] for number in numbers)
        parts = self._parts(not at_least, own, own, rest) if self._tries > 0 or not rest else None
        if parts is None:
            return None
        cells = own.difference(*(part.cells for part in parts))
        mines = need - sum(part.within(own) for part in parts)
        return Fact(at_least, cells, mines, numbers, need, parts)

    def _parts(
        self, at_least: bool, own: frozenset[Cell], free: frozenset[Cell], rest: frozenset[Cell]
    ) -> tuple[Fact, ...] | None:
        """Shares the remaining numbers out among facts that are about different cells of `own`."""
        if not rest:
            return ()
        settled = set(self._step.mines if at_least else self._step.safe)
        for group in self._first_groups(rest):
            for side, numbers in self._groups(group):
                if side != at_least or any(own.isdisjoint(self._cells[n]) for n in numbers):
                    continue
                part = self._fact(side, numbers, group.difference(numbers))
                if not (part and frozenset() < part.cells & own <= free):
                    continue
                if part.cells - own <= settled or not self._step.cells:
                    others = self._parts(at_least, own, free - part.cells, rest - group)
                    if others is not None:
                        return (part, *others)
        return None

    def _first_groups(self, among: frozenset[Cell]) -> Iterator[frozenset[Cell]]:
        """Yields the first number with all that is connected to it, and then with less of that."""
        first, *others = sorted(self._connected(among))
        for count in range(len(others), -1, -1):
            for some in combinations(others, count):
                if self._tries > 0 and self._connected(group := frozenset([first, *some])) == group:
                    yield group

    def _connected(self, among: frozenset[Cell]) -> frozenset[Cell]:
        """Numbers are connected where one is added, one is subtracted, and they share a cell."""
        group, plus = [min(among)], self._step.plus
        for number in group:
            group += [
                other
                for other in sorted(among.difference(group))
                if (other in plus) != (number in plus) and self._cells[other] & self._cells[number]
            ]
        return frozenset(group)
