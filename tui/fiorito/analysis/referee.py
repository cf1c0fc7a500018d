from collections.abc import Sequence
from typing import NamedTuple

from fiorito.analysis.budget import USUAL_WORK, Budget
from fiorito.analysis.dealing.moving_mines import Shown, chance_at, made_fatal, made_safe
from fiorito.analysis.judging import Judge, Verdict
from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.move import Action
from fiorito.game.rules import Guesses
from fiorito.game.size import Cell

_FORGIVEN = (Verdict.FIRST, Verdict.FORCED_GUESS, Verdict.NOT_ANALYSED)
"""A move counts as the first again when all the others have been undone."""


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
        self._undos = 0

    def rule(self, game: Game, cells: Sequence[Cell]) -> Ruling:
        """Rules on opening these cells at once, before the move is played."""
        board = game.board
        assert board
        verdict = self._verdict(game, cells)
        forgiving = verdict in _FORGIVEN
        punishing = verdict == Verdict.NEEDLESS_GUESS and self._rule == Guesses.FAIR
        if punishing if board.mines.isdisjoint(cells) else forgiving:
            chance = chance_at(self._seed, len(game.moves))
            move_mines = made_fatal if punishing else made_safe
            board = move_mines(board, Shown.in_game(game), cells, chance, self._work)
        return Ruling(board, verdict, forgiving and board.mines.isdisjoint(cells))

    def _verdict(self, game: Game, cells: Sequence[Cell]) -> Verdict:
        if self._undos != game.clicks[Action.UNDO]:
            self._undos = game.clicks[Action.UNDO]
            self._judge.forget()
        return self._judge.judge(game.position, cells).verdict if game.opened else Verdict.FIRST
