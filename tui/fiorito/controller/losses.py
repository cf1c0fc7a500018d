"""Why a game was lost. It is worked out apart from the game in hand, which may have moved on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judgement
from fiorito.analysis.review import judge_last
from fiorito.controller.controller import Controller
from fiorito.game.category import Category, Cause
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.position import Position
from fiorito.storage.history import History, Saved

_GAMES_AT_ONCE = 40
"""The statistics are read again after each write, so verdicts are written in batches."""


class Loss(NamedTuple):
    game: Game
    """A copy that ends with the losing move, and is safe to read in another thread."""
    id: int | None
    """The stored game, if this loss is the one that counts: its first, and the player's own."""

    @classmethod
    def in_hand(cls, controller: Controller) -> "Loss":
        game = controller.game
        counts = game.losses == 1 and not controller.setup.coach_lost
        return cls(game.until(len(game.moves)), controller.player.autosave.id if counts else None)

    def judge(self, budget: Budget) -> Judgement:
        return judge_last(self.game, budget)

    @property
    def position_before(self) -> Position:
        return self.game.until(len(self.game.moves) - 1).position

    def record(self, history: History, judged: Judgement) -> None:
        if self.id:
            history.record_causes({self.id: judged.cause})


class Backlog:
    """Stored losses whose analysis was cancelled, or was made before poor guesses were counted."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._waiting: dict[Category, list[int]] = {}

    def next(self, category: Category) -> Callable[[Budget], dict[int, Cause]] | None:
        """Gives a batch of work for any thread. Each game is given once, even if it is damaged."""
        if category not in self._waiting:
            self._waiting[category] = self._history.unjudged_losses(category)
        waiting = self._waiting[category]
        games: list[Callable[[], Saved]] = []
        while waiting and len(games) < _GAMES_AT_ONCE:
            with suppress(FioritoError):
                games.append(self._history.fetch(waiting.pop(0)))
        return partial(_causes, games) if games else None


def _causes(games: list[Callable[[], Saved]], budget: Budget) -> dict[int, Cause]:
    causes = {}
    for play_through in games:
        budget.poll()
        with suppress(FioritoError):
            saved = play_through()
            if lost := _until_first_loss(saved.game):
                causes[saved.id] = judge_last(lost, budget).cause
    return causes


def _until_first_loss(whole: Game) -> Game | None:
    """The first loss is the one that counts, even if the player undid it and went on."""
    game = whole.until(0)
    for move in whole.moves:
        game.play(move)
        if game.fatal:
            return game
    return None
