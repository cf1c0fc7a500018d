"""A review judges a whole game, move by move."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from heapq import nlargest
from math import prod
from numbers import Real
from typing import NamedTuple

from fiorito.analysis.budget import USUAL_WORK, Budget
from fiorito.analysis.judging import SAFE, Judge, Judgement, Verdict
from fiorito.analysis.solver.analysis import analyse
from fiorito.game import checks
from fiorito.game.game import Game
from fiorito.game.move import CLICKS, Action, Move
from fiorito.game.shape import Cell

_HESITATIONS = 3
_SHORTEST_HESITATION_MS = 1000
"""A review names only the few longest waits, and a wait shorter than this is ordinary play."""


class Hesitation(NamedTuple):
    ms: int
    number: int
    """This is the place in the log of the move that ended the wait."""
    safe: Cell | None


@dataclass(frozen=True)
class Review:
    judgements: Mapping[int, Judgement]
    """Each open or chord that uncovered something is judged, under its place in the log."""
    wasted: int
    hesitations: list[Hesitation]

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(judged.verdict for judged in self.judgements.values())

    @property
    def luck(self) -> float:
        """Luck is the chance of surviving every guess that was taken."""
        guesses = (Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS)
        taken = (judged for judged in self.judgements.values() if judged.verdict in guesses)
        return prod((1 - (judged.risk or 0) for judged in taken), start=1.0)


def review(
    whole: Game,
    budget: Budget | None = None,
    progress: Callable[[float], object] = bool,
    work_a_move: float = USUAL_WORK,
) -> Review:
    checks.require("whole", whole, Game)
    checks.require("budget", budget, Budget, optional=True)
    checks.require_function("progress", progress)
    checks.require("work_a_move", work_a_move, Real)
    budget = budget or Budget()
    game, judge = whole.until(whole.given), Judge(budget, work_a_move)
    judgements, waits, wasted, since = {}, [], 0, 0
    for number, move in enumerate(whole.moves[whole.given :], whole.given):
        budget.poll()
        cells = _uncovered(game, move)
        if judged := _judged(game, cells, judge):
            judgements[number] = judged
            progress(number / len(whole.moves))
        game.play(move)
        wasted += game.changed is None and move.action in CLICKS
        if game.changed is not None:
            # The time after an undo may be a race's penalty.
            is_a_wait = move.action in CLICKS and whole.moves[number - 1].action != Action.UNDO
            if is_a_wait and move.ms - since >= _SHORTEST_HESITATION_MS:
                waits.append(Hesitation(move.ms - since, number, _available(judged, cells)))
            since = move.ms
    longest = nlargest(_HESITATIONS, waits, key=lambda wait: wait.ms)
    return Review(judgements, wasted, [_completed(whole, wait, budget) for wait in longest])


def judge_last(whole: Game, budget: Budget) -> Judgement:
    """Judges the move that lost the game."""
    before = whole.until(len(whole.moves) - 1)
    judged = _judged(before, _uncovered(before, whole.moves[-1]), Judge(budget))
    assert judged
    return judged


def _uncovered(game: Game, move: Move) -> list[Cell]:
    opening = move.action in (Action.OPEN, Action.CHORD)
    return game.targets(move.action, move.cell) if opening and move.cell is not None else []


def _judged(game: Game, cells: list[Cell], judge: Judge) -> Judgement | None:
    if not cells:
        return None
    if game.first_cell is None:
        return Judgement(Verdict.FIRST)
    # A position is a copy of the whole field, and most moves were proven along with earlier ones.
    return SAFE if judge.has_proven(cells) else judge.judge(game.position, cells)


def _available(judged: Judgement | None, cells: list[Cell]) -> Cell | None:
    return cells[0] if judged and judged.verdict == Verdict.SAFE else None


def _completed(whole: Game, wait: Hesitation, budget: Budget) -> Hesitation:
    """Where the wait did not end in a safe move, looks for one that was there."""
    if wait.safe is not None:
        return wait
    safe = analyse(whole.until(wait.number).position, budget.beside(USUAL_WORK)).safe
    return wait._replace(safe=whole.level.size.nearest(safe, whole.moves[wait.number].cell or 0))
