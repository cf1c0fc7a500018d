"""A hint is the simplest reason for a certain move, in steps that rest only on earlier ones."""

from collections.abc import Collection
from dataclasses import dataclass

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.proofs.prover import Prover, frontier
from fiorito.analysis.proofs.steps import TOTAL, Kind, Step
from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import where
from fiorito.game import checks
from fiorito.game.position import FLAG, Position
from fiorito.game.shape import Cell

_WORK = 400_000
"""A hint must come while the player waits."""


@dataclass(frozen=True)
class Hint:
    position: Position
    cell: Cell
    is_mine: bool
    steps: tuple[Step, ...]
    """The last step is about the cell. There is none if the reason is too long to show."""
    known: frozenset[Cell] = frozenset()
    """The steps start from these mines, which are rightly flagged or were stepped on."""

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
    analysis: Analysis,
    wanted: Collection[Cell],
    near: Cell,
    budget: Budget | None = None,
    work: float = _WORK,
) -> Hint:
    """Returns the hint for whichever of these certain cells has the simplest reason."""
    position = analysis.position
    flagged = analysis.mines.intersection(where(position.faces, FLAG))
    known = (flagged | position.undone.hit).difference(wanted)
    try:
        cell, steps = Prover(analysis, known, (budget or Budget()).beside(work)).reach(wanted, near)
    except OutOfBudget:
        cell, steps = min(wanted, key=lambda cell: (position.size.distance(cell, near), cell)), []
    return Hint(position, cell, cell in analysis.mines, _merged(steps), known)


def grounds(analysis: Analysis, hint: Hint) -> tuple[list[Cell], bool]:
    """Returns numbers that force the hint without flags, and whether they need the total."""
    position, sums = hint.position, [one for step in hint.steps for one in step.sums()]
    numbers = [number for one in sums for number in one.clues]
    flagged = hint.known if TOTAL in numbers else hint.known & position.size.near(numbers)
    prover = Prover(analysis, (), Budget())
    try:
        if not sums:
            raise OutOfBudget
        while missing := flagged - prover.facts.keys():
            prover.reach(missing, hint.cell)
    except OutOfBudget:
        return list(frontier(position)), analysis.has_total
    earlier = [n for step in prover.chain(flagged) for one in step.sums() for n in one.clues]
    every = dict.fromkeys(earlier + numbers)
    return [number for number in every if number != TOTAL], TOTAL in every


def _merged(steps: list[Step]) -> tuple[Step, ...]:
    """Numbers in a row of the proof that each show their own mines at a glance make one step."""
    merged: list[Step] = []
    for step in steps:
        last = merged[-1] if merged and step is not steps[-1] else None
        if last and all(one.kind == Kind.ONE and one.mines for one in (last, step)):
            plus, inner = {**last.plus, **step.plus}, (*last.sums(), step)
            merged[-1] = Step(Kind.ONE, plus, {}, (), last.mines + step.mines, inner)
        else:
            merged.append(step)
    return tuple(merged)
