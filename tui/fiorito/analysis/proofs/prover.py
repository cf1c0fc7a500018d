"""The prover takes the simplest steps there are, round after round, until it reaches its goal."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.proofs import patterns
from fiorito.analysis.proofs.steps import TOTAL, Kind, Step, by_one, by_two, sum_of
from fiorito.analysis.proofs.sums import Signs, SumSearch
from fiorito.analysis.proofs.supposing import by_supposing
from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import Clue, cells_of, given, where
from fiorito.analysis.solver.counting import forced, sweep
from fiorito.analysis.solver.regions import split
from fiorito.game.position import FIRST_COUNT, IS_NUMBER, IS_OPEN, Position, marking
from fiorito.game.shape import Cell

_WORK_FOR_SUMS, _WORK_FOR_SUPPOSING = 60_000, 150_000
"""These are for one step. Past them, a reason would be too long to follow anyway."""
_MOST_STARTS = 40
"""The harder searches begin only from this many of the nearest certain cells."""
_MOST_SUPPOSED = 12


class Prover:
    def __init__(self, analysis: Analysis, known: Iterable[Cell], budget: Budget) -> None:
        """The `known` cells are mines that need no proof."""
        self._analysis, self._position, self._budget = analysis, analysis.position, budget
        self._size = analysis.position.size
        self.facts = dict.fromkeys(known, True)
        self._known = dict(self.facts)
        self._proven_by: dict[Cell, int] = {}
        self._steps: list[tuple[Step, list[Cell]]] = []
        """Each step is kept with the cells that it takes as known."""
        self._clues = frontier(self._position)
        self._take_off(self.facts)

    def reach(self, wanted: Collection[Cell], near: Cell) -> tuple[Cell, list[Step]]:
        """Returns the wanted cell with the simplest proof, and that proof, if the budget lasts."""
        while True:
            self._budget.poll()
            steps = self._simplest(wanted, near)
            ends = [step for step in steps if any(cell in wanted for cell in step.cells)]
            if ends:
                _order, cell, last = min(self._ranked(ends, wanted, near), key=lambda end: end[0])
                self._learn([last])
                return cell, self.chain([cell])
            self._learn(steps)

    def _ranked(
        self, ends: list[Step], wanted: Collection[Cell], near: Cell
    ) -> Iterator[tuple[tuple[int, ...], Cell, Step]]:
        for step in ends:
            earlier = [self._steps[index][0] for index in self._needed(self._rests_on(step))]
            cell = self._size.nearest((cell for cell in step.cells if cell in wanted), near)
            assert cell is not None
            hardest = max(one.kind for one in [*earlier, step])
            twice = step.counts_twice and not step.pattern
            yield (hardest, twice, len(earlier), self._size.distance(cell, near), cell), cell, step

    def chain(self, cells: Iterable[Cell]) -> list[Step]:
        """Returns the steps that prove these cells. Each reads only what earlier ones show."""
        facts, chain = dict(self._known), []
        for index in self._needed(cells):
            step = self._steps[index][0]
            if step.kind == Kind.ONE:
                (number,) = step.clues
                step = next(by_one({number: given(_clue(self._position, number), facts)}), step)
            if not facts.keys() >= step.facts.keys():
                chain.append(step)
                facts |= step.facts
        return chain

    def _needed(self, cells: Iterable[Cell]) -> list[int]:
        needed, waiting = set(), list(cells)
        while waiting:
            index = self._proven_by.get(waiting.pop())
            if index is not None and index not in needed:
                needed.add(index)
                waiting += self._steps[index][1]
        return sorted(needed)

    def _rests_on(self, step: Step) -> list[Cell]:
        numbers = {number for one in step.sums() for number in one.clues}
        if TOTAL in numbers:
            return list(self.facts)
        known = [cell for cell in self._position.counted_by(*numbers) if cell in self.facts]
        if step.kind == Kind.ONE and step.mines:  # It needs all its cells, known mines or not.
            return [cell for cell in known if not self.facts[cell]]
        return known

    def _simplest(self, wanted: Collection[Cell], near: Cell) -> list[Step]:
        steps = list(by_one(self._clues))
        all_found = sum(self.facts.values()) == self._position.mines
        if not steps and all_found and self._analysis.has_total:
            steps = [*filter(None, [sum_of({TOTAL: self._total()}, [], [TOTAL])])]
        if not steps:
            steps = [patterns.named(self._size, self._clues, step) for step in by_two(self._clues)]
        steps.sort(key=lambda step: sum(len(cells) for _need, cells in step.clues.values()))
        return steps or self._harder(wanted, near)

    def _harder(self, wanted: Collection[Cell], near: Cell) -> list[Step]:
        analysis, touched = self._analysis, cells_of(self._clues.values())
        certain = {c: analysis.chances[c] == 1 for c in touched if analysis.chances[c] in (0, 1)}
        nearest = sorted(certain, key=lambda c: (c not in wanted, self._size.distance(c, near), c))
        with suppress(OutOfBudget):
            if steps := self._sums(certain, nearest):
                return sorted(steps, key=lambda step: step.counts_twice)
        if not any(cell in wanted for cell in nearest):
            nearest.insert(0, min(wanted, key=lambda cell: self._size.distance(cell, near)))
        truths = {cell: analysis.chances[cell] == 1 for cell in nearest[:_MOST_SUPPOSED]}
        clues = {**self._clues, TOTAL: self._total()} if analysis.has_total else self._clues
        if step := by_supposing(clues, truths, self._budget.part(_WORK_FOR_SUPPOSING)):
            return [step]
        raise OutOfBudget

    def _sums(self, certain: dict[Cell, bool], nearest: list[Cell]) -> list[Step]:
        """Returns all the sums of the smallest size. The total counts as one of their numbers."""
        budget = self._budget.part(_WORK_FOR_SUMS)
        distinct = {number: clue for clue, number in {c: n for n, c in self._clues.items()}.items()}
        # A search for what only the total proves would go on for long and find nothing.
        # A puzzle's counts would make its regions too slow to sweep, and its field is small.
        local = dict(certain) if self._position.counts else {}
        for region in () if self._position.counts else split(distinct.values()):
            if not cells_of(region).isdisjoint(nearest[:_MOST_STARTS]):
                local |= forced(sweep(region, budget))
        starts = [cell for cell in nearest[:_MOST_STARTS] if cell in local]
        by_numbers = SumSearch(distinct, local, budget)
        by_total = {sign: SumSearch(distinct, certain, budget) for sign in self._signs_of_total()}
        clues = {**distinct, TOTAL: self._total()} if by_total else distinct
        for size in count(1):
            found = list(by_numbers.around(starts, size)) if size > 2 else []
            steps = self._as_steps(clues, found)
            for sign, search in by_total.items():
                with_total = [signs | {TOTAL: sign} for signs in search.with_total(sign, size - 1)]
                steps += self._as_steps(clues, with_total)
            if steps or all(search.exhausted for search in (by_numbers, *by_total.values())):
                break
        return steps

    def _as_steps(self, clues: dict[Cell, Clue], sums: list[Signs]) -> list[Step]:
        sides = (([n for n in s if s[n] > 0], [n for n in s if s[n] < 0]) for s in sums)
        return [
            step for plus, minus in sides if (step := sum_of(clues, sorted(plus), sorted(minus)))
        ]

    def _signs_of_total(self) -> list[int]:
        """Cells that touch no number cannot cancel, so they must all be safe or all be mines."""
        if not self._analysis.has_total:
            return []
        chances, touched = self._analysis.chances, cells_of(self._clues.values())
        loose = (c for c, risk in enumerate(chances) if risk is not None and c not in touched)
        cell = next((cell for cell in loose if cell not in self.facts), None)
        return [-1, 1] if cell is None else {0.0: [-1], 1.0: [1]}.get(chances[cell] or 0.0, [])

    def _total(self) -> Clue:
        covered = where(self._position.faces.translate(IS_OPEN), 0)
        return given((self._position.mines, tuple(covered)), self.facts)

    def _learn(self, steps: list[Step]) -> None:
        """A wider step is passed over if this round has changed its numbers. It will come again."""
        learnt: dict[Cell, bool] = {}
        for step in steps:
            new = [cell for cell in step.cells if cell not in learnt]
            if new and (step.kind == Kind.ONE or cells_of(step.clues.values()).isdisjoint(learnt)):
                self._steps.append((step, self._rests_on(step)))
                self._proven_by |= dict.fromkeys(new, len(self._steps) - 1)
                learnt |= step.facts
        self.facts |= learnt
        self._take_off(learnt)

    def _take_off(self, facts: dict[Cell, bool]) -> None:
        counts = range(FIRST_COUNT, FIRST_COUNT - len(self._position.counts), -1)
        for number in self._size.near(list(facts)).union(counts) & self._clues.keys():
            clue = self._clues[number] = given(self._clues[number], facts)
            if not clue[1]:
                del self._clues[number]


def frontier(position: Position) -> dict[Cell, Clue]:
    """Returns the clue of every number or count that is about a covered cell."""
    size, shown = position.size, position.faces.translate(IS_OPEN)
    covered_near = size.count_around(shown.translate(marking(b"\0")))
    clues = {
        cell: (position.number(cell), tuple([n for n in size.neighbours(cell) if not shown[n]]))
        for cell in where(position.faces.translate(IS_NUMBER), 1)
        if covered_near[cell]
    }
    counts = range(FIRST_COUNT, FIRST_COUNT - len(position.counts), -1)
    return clues | {place: clue for place in counts if (clue := _clue(position, place))[1]}


def _clue(position: Position, number: Cell) -> Clue:
    return position.number(number), tuple(position.covered_around(number))
