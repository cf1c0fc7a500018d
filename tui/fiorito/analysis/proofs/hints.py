"""A hint is the simplest reason for a certain move, in steps that rest only on earlier ones."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice

from fiorito.analysis.budget import Budget
from fiorito.analysis.proofs.steps import Kind, Step, by_one, by_two
from fiorito.analysis.proofs.supposing import Supposing
from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import Clue, cells_of, given, where
from fiorito.game import checks
from fiorito.game.position import FLAG, IS_OPEN, Position, marking
from fiorito.game.size import Cell

_WORK = 400_000
"""A hint must come while the player waits. Past this, it settles for a longer reason."""
_MOST_SUPPOSED = 30
"""Supposing is costly, so only this many of the nearest cells are tried."""
_MOST_STEPS_ALIKE = 2
"""More steps of the plainest kind than this are told as one."""


@dataclass(frozen=True)
class Hint:
    position: Position
    cell: Cell
    is_mine: bool
    steps: tuple[Step, ...]
    """The last step is about the cell. Mines that are rightly flagged are taken as known."""

    @property
    def wrong_flag(self) -> bool:
        return not self.is_mine and self.position.is_flagged(self.cell)


def find_hint(
    analysis: Analysis, near: Cell | None = None, budget: Budget | None = None
) -> Hint | None:
    """Finds a wrong flag, or else a safe cell, or else a mine, or None if nothing is certain."""
    checks.require("analysis", analysis, Analysis)
    checks.require("budget", budget, Budget, optional=True)
    position = analysis.position
    near = position.size.centre if near is None else position.size.checked(near, "near")
    flags = set(where(position.faces, FLAG))
    wanted = analysis.safe & flags or analysis.safe or analysis.mines - flags or analysis.mines
    if not wanted:
        return None
    return explain(analysis, wanted, near, budget)


def explain(
    analysis: Analysis, wanted: Collection[Cell], near: Cell, budget: Budget | None = None
) -> Hint:
    """Returns the hint for whichever of these certain cells has the simplest reason."""
    position = analysis.position
    known = analysis.mines.intersection(where(position.faces, FLAG)).difference(wanted)
    proof = _Proof(analysis, known, budget or Budget())

    def simplicity(cell: Cell) -> tuple[Kind, int, int, Cell]:
        steps = proof.chain([cell])
        return max(s.kind for s in steps), len(steps), position.size.distance(cell, near), cell

    cell = min(proof.reach(wanted, near), key=simplicity)
    return Hint(position, cell, cell in analysis.mines, _merged(proof.chain([cell])))


def grounds(analysis: Analysis, hint: Hint) -> tuple[list[Cell], bool]:
    """Returns numbers that force the hint without flags, and whether they need the total."""
    proof = _Proof(analysis, (), Budget())
    shown = {cell for step in hint.steps for cell in step.cells}
    flagged = {
        cell
        for step in hint.steps
        for cell in rests_on(hint.position, step, analysis.mines)
        if cell not in shown
    }
    while missing := flagged - proof.facts.keys():
        proof.reach(missing, hint.cell)
    steps = [*proof.chain(flagged), *hint.steps]
    numbers = dict.fromkeys(number for step in steps for number in step.clues)
    return list(numbers), any(step.kind == Kind.COUNT for step in steps)


def rests_on(position: Position, step: Step, mines: Iterable[Cell] = ()) -> list[Cell]:
    """Lists the covered cells that the step takes as known. A count adds the flagged `mines`."""
    counted = (
        [cell for cell in mines if position.is_flagged(cell)] if step.kind == Kind.COUNT else []
    )
    return counted + [
        cell
        for number, (_need, cells) in step.clues.items()
        for cell in position.covered_around(number)
        if cell not in cells
    ]


class _Proof:
    """A proof takes the simplest steps, round after round, and remembers what each needed."""

    def __init__(self, analysis: Analysis, known: Iterable[Cell], budget: Budget) -> None:
        self._analysis, self._position = analysis, analysis.position
        self._budget = budget.beside(_WORK)
        self.facts = dict.fromkeys(known, True)
        self._proven_by: dict[Cell, int] = {}
        self._steps: list[tuple[Step, list[Cell]]] = []
        self._clues = _frontier(self._position)
        self._take_off(self.facts)

    def reach(self, wanted: Collection[Cell], near: Cell) -> list[Cell]:
        """Goes on until some of these cells are proven, and returns those."""
        while True:
            self._budget.poll()
            steps = list(by_one(self._clues)) or list(by_two(self._position.size, self._clues))
            steps.sort(key=lambda step: sum(len(cells) for _need, cells in step.clues.values()))
            learnt = self._learn(steps or [self._harder(wanted, near)])
            if found := [cell for cell in learnt if cell in wanted]:
                return found

    def chain(self, cells: Iterable[Cell]) -> list[Step]:
        needed, waiting = set(), list(cells)
        while waiting:
            index = self._proven_by.get(waiting.pop())
            if index is not None and index not in needed:
                needed.add(index)
                waiting += self._steps[index][1]
        return [self._steps[index][0] for index in sorted(needed)]

    def _harder(self, wanted: Collection[Cell], near: Cell) -> Step:
        size, analysis = self._position.size, self._analysis
        nearest = sorted(wanted, key=lambda cell: (size.distance(cell, near), cell))
        touched = cells_of(self._clues.values())
        tried = islice((cell for cell in nearest if cell in touched), _MOST_SUPPOSED)
        supposing = Supposing(self._clues, self._budget)
        if step := supposing.by_numbers({cell: cell in analysis.mines for cell in tried}):
            return step
        # A cell that no number touches has the plainest count.
        cell = next((cell for cell in nearest if cell not in touched), nearest[0])
        covered = len(analysis.chances) - analysis.chances.count(None)
        left = self._position.mines - sum(self.facts.values())
        return supposing.by_count(cell, cell in analysis.mines, left, covered - len(self.facts))

    def _learn(self, steps: list[Step]) -> dict[Cell, bool]:
        learnt: dict[Cell, bool] = {}
        for step in steps:
            if new := [cell for cell in step.cells if cell not in learnt]:
                counts = step.kind == Kind.COUNT
                self._steps.append(
                    (step, list(self.facts) if counts else rests_on(self._position, step))
                )
                for cell in new:
                    learnt[cell], self._proven_by[cell] = cell in step.mines, len(self._steps) - 1
        self.facts |= learnt
        self._take_off(learnt)
        return learnt

    def _take_off(self, facts: dict[Cell, bool]) -> None:
        for number in self._position.size.near(list(facts)) & self._clues.keys():
            clue = self._clues[number] = given(self._clues[number], facts)
            if not clue[1]:
                del self._clues[number]


def _frontier(position: Position) -> dict[Cell, Clue]:
    size, shown = position.size, position.faces.translate(IS_OPEN)
    covered_near = size.count_around(shown.translate(marking(b"\0")))
    return {
        cell: (position.number(cell), tuple([n for n in size.neighbours(cell) if not shown[n]]))
        for cell in where(shown, 1)
        if covered_near[cell]
    }


def _merged(steps: list[Step]) -> tuple[Step, ...]:
    """Many numbers that each show their own mines at a glance make one step, not a lecture."""
    plain = []
    for step in steps[:-1]:
        if step.kind != Kind.ONE or step.safe:
            break
        plain.append(step)
    if len(plain) <= _MOST_STEPS_ALIKE:
        return tuple(steps)
    clues = {number: clue for step in plain for number, clue in step.clues.items()}
    mines = tuple(sorted({cell for step in plain for cell in step.mines}))
    return (Step(Kind.ONE, clues, (), mines), *steps[len(plain) :])
