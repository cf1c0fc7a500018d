"""An open or a chord is judged from what was visible then, and never from how it went."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from fiorito.analysis.budget import USUAL_WORK, Budget, OutOfBudget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.guessing.fifty_fifty import chains_in, is_even, sides_of
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.solver.analysis import Analysis, Memory, analyse_given
from fiorito.analysis.solver.clues import Clue, given
from fiorito.analysis.solver.counting import forced, sweep
from fiorito.analysis.solver.frontier import Frontier
from fiorito.analysis.solver.regions import split
from fiorito.game.category import Cause
from fiorito.game.position import BLANK, DIGITS, Position
from fiorito.game.shape import Cell

_REACHES = (2, 4)
"""The numbers within this many cells of a move are tried in turn, before the whole field."""
_WORK_NEARBY = 20_000
"""Nearby numbers are only a short cut, so it is given up early."""
_CLEARLY_MORE_RISK, _CLEARLY_TIMES_THE_RISK = 0.05, 1.25
"""A guess is poor only if it is riskier than the coach's by both of these margins."""


class Verdict(StrEnum):
    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced_guess"
    NEEDLESS_GUESS = "needless_guess"
    BLUNDER = "blunder"
    NOT_ANALYSED = "not_analysed"


class Judgement(NamedTuple):
    verdict: Verdict
    risk: float | None = 0.0
    coach_cell: Cell | None = None
    """This is what the coach would have opened, where the move was not safe."""
    coach_risk: float = 0.0
    fifty_fifty: bool = False

    @property
    def mistake(self) -> bool:
        return self.verdict in (Verdict.NEEDLESS_GUESS, Verdict.BLUNDER)

    @property
    def missed_cell(self) -> Cell | None:
        """This is a cell that was safe, where the move took a risk."""
        return None if self.coach_risk else self.coach_cell

    @property
    def cause(self) -> Cause:
        """This is the cause to record if the move lost the game."""
        if self.poor_guess:
            return Cause.POOR_GUESS
        return Cause.MISTAKE if self.mistake else Cause.UNKNOWN if self.risk is None else Cause.LUCK

    @property
    def poor_guess(self) -> bool:
        bar = max(self.coach_risk + _CLEARLY_MORE_RISK, self.coach_risk * _CLEARLY_TIMES_THE_RISK)
        return self.verdict == Verdict.FORCED_GUESS and (self.risk or 0) > bar


SAFE = Judgement(Verdict.SAFE)


class Judge:
    """What is proven stays proven as a game goes on, and most moves are proven by numbers nearby.

    Most of the rest need only the regions that have changed since the last of them. Few need the
    whole field, which keeps a review about linear in the moves.
    """

    def __init__(
        self, budget: Budget, work_a_move: float = USUAL_WORK, asks_coach: bool = True
    ) -> None:
        self._budget, self._work = budget, work_a_move
        self._asks_coach = asks_coach
        """The coach's own guess is slow to find, and changes no verdict."""
        self._facts: dict[Cell, bool] = {}
        self._memory: Memory = {}
        self._frontier: Frontier | None = None

    def has_proven(self, cells: Sequence[Cell]) -> bool:
        return all(self._facts.get(cell) is False for cell in cells)

    def judge(self, position: Position, cells: Sequence[Cell]) -> Judgement:
        if all(self.plainly_safe(position, cell) for cell in cells):
            return SAFE
        if self._frontier is None:  # Following a game does not pay for a single question.
            self._frontier, reading = Frontier(), None
        elif judged := self._judge_by_frontier(self._frontier, position, cells):
            return judged
        else:
            reading = self._frontier.reading
        self._memory |= self._frontier.tallies
        budget = self._budget.beside(self._work)
        analysis = analyse_given(position, {}, True, budget, self._memory, reading)
        self._facts |= dict.fromkeys(analysis.safe, False)
        if analysis.safe.issuperset(cells):
            return SAFE
        try:
            return self._judge_risk(analysis, cells, budget)
        except OutOfBudget:
            return Judgement(Verdict.NOT_ANALYSED, None)

    def _judge_by_frontier(
        self, frontier: Frontier, position: Position, cells: Sequence[Cell]
    ) -> Judgement | None:
        """Returns None where a verdict needs looking ahead, as most forced guesses do."""
        answers, first = frontier.follow(position, self._budget.beside(self._work)), cells[0]
        if len(cells) == 1 and is_even(risk := frontier.fixed_risk(first)):
            chains = chains_in(frontier.region_around(first), position.size, frontier.fixed_risk)
            if any(first in sides for sides in chains):
                return Judgement(Verdict.FORCED_GUESS, risk, first, risk, fifty_fifty=True)
        if not answers:
            return None
        safe = frontier.safe
        self._facts |= dict.fromkeys(safe, False)
        risks = [frontier.risk(cell) for cell in cells if cell not in safe]
        if not risks:
            return SAFE
        risk = max(risks)
        if not safe or is_even(risk) or (risk < 1 and len(risks) > 1):
            return None
        verdict = Verdict.BLUNDER if risk == 1 else Verdict.NEEDLESS_GUESS
        return Judgement(verdict, risk, position.size.nearest(safe, first))

    def _judge_risk(self, analysis: Analysis, cells: Sequence[Cell], budget: Budget) -> Judgement:
        doubtful = tuple(cell for cell in cells if cell not in analysis.safe)
        ahead = Lookahead(analysis, budget, self._memory)
        risk = max(map(analysis.risk, doubtful))
        if risk < 1 and not analysis.exact:
            raise OutOfBudget
        if risk < 1 and len(doubtful) > 1:
            risk = max(risk, 1 - ahead.chance_of([(0, doubtful)]))
        if is_even(risk) and all(sides_of(analysis, ahead, cell) for cell in doubtful):
            return Judgement(Verdict.FORCED_GUESS, risk, doubtful[0], risk, fifty_fifty=True)
        guessed = Verdict.NEEDLESS_GUESS if analysis.safe else Verdict.FORCED_GUESS
        verdict = Verdict.BLUNDER if risk == 1 else guessed
        if not self._asks_coach:
            return Judgement(verdict, risk)
        if guess := best_guess(analysis, budget, self._memory):
            return Judgement(verdict, risk, guess.cell, guess.risk)
        return Judgement(verdict, risk, analysis.position.size.nearest(analysis.safe, cells[0]))

    def plainly_safe(self, position: Position, cell: Cell) -> bool:
        if cell in position.undone.numbers:
            return True
        for reach in _REACHES:
            if cell in self._facts:
                break
            budget = self._budget.beside(min(self._work, _WORK_NEARBY))
            try:
                for region in split(self._clues_within(position, cell, reach)):
                    self._facts |= forced(sweep(region, budget))
            except OutOfBudget:
                break
        return self._facts.get(cell) is False

    def _clues_within(self, position: Position, cell: Cell, reach: int) -> list[Clue]:
        size, faces, table = position.size, position.seen, position.size.neighbour_table
        x, y = size.xy(cell)
        clues = []
        for row in range(max(y - reach, 0), min(y + reach + 1, size.height)):
            start = row * size.width
            for number in range(start + max(x - reach, 0), start + min(x + reach + 1, size.width)):
                if faces[number] in DIGITS:
                    covered = tuple([near for near in table[number] if faces[near] not in DIGITS])
                    if (
                        covered
                        and (clue := given((faces[number] - BLANK, covered), self._facts))[1]
                    ):
                        clues.append(clue)
        return clues
