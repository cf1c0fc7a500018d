"""The forgiving and fair rules decide how each guess turns out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from fiorito.analysis.budget import USUAL_WORK, Budget, OutOfBudget
from fiorito.analysis.dealing.moving_mines import chance_at, made_fatal, made_safe
from fiorito.analysis.guessing.fifty_fifty import sides_of
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.judging import Judge, Verdict
from fiorito.analysis.solver.analysis import Analysis
from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.rules import Guesses
from fiorito.game.shape import Cell

_FORGIVEN = (Verdict.FORCED_GUESS, Verdict.NOT_ANALYSED)


class Fate(Enum):
    LUCK = auto()
    FORGIVEN = auto()
    FATAL = auto()


class Ruling(NamedTuple):
    board: Board
    """The move is to be played on this board."""
    verdict: Verdict
    forgiven: bool = False


class Referee:
    """A referee follows one game, and decides how each guess turns out, by the review's verdict."""

    def __init__(self, rule: Guesses, seed: int | None, work: float = USUAL_WORK) -> None:
        self._rule, self._seed, self._work = rule, seed, work
        self._judge = Judge(Budget(), work, asks_coach=False)

    def rule(self, game: Game, cells: Sequence[Cell]) -> Ruling:
        """Rules on opening these cells at once, before the move is played."""
        board, position = game.board, game.position
        assert board
        verdict = self._judge.judge(position, cells).verdict
        forgiving = verdict in _FORGIVEN
        punishing = verdict == Verdict.NEEDLESS_GUESS and self._rule == Guesses.FAIR
        if punishing if board.mines.isdisjoint(cells) else forgiving:
            chance = chance_at(self._seed, len(game.moves))
            move_mines = made_fatal if punishing else made_safe
            board = move_mines(board, position, cells, chance, self._work)
        return Ruling(board, verdict, forgiving and board.mines.isdisjoint(cells))


class Forecast(NamedTuple):
    """This is what a rule will do to each open of a cell that is not proven either way."""

    usual: Fate
    fifty_fifties: Mapping[Cell, Fate]

    def at(self, cell: Cell) -> Fate:
        return self.fifty_fifties.get(cell, self.usual)


BY_LUCK = Forecast(Fate.LUCK, {})


def forecast(analysis: Analysis, rule: Guesses, budget: Budget) -> Forecast:
    if not rule.moves_mines:
        return BY_LUCK
    if not (analysis.safe and analysis.exact):
        return Forecast(Fate.FORGIVEN, {})
    needless = Fate.FATAL if rule == Guesses.FAIR else Fate.LUCK
    ahead = Lookahead(analysis, budget.beside(USUAL_WORK), {})
    fates = dict.fromkeys(ahead.even_cells, Fate.LUCK)  # Nothing is promised once work runs out.
    with suppress(OutOfBudget):
        for cell in fates:
            fates[cell] = Fate.FORGIVEN if sides_of(analysis, ahead, cell) else needless
    return Forecast(needless, fates)
