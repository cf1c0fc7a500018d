"""Why a game was lost. It is worked out apart from the game in hand, which may have moved on."""

from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judgement
from fiorito.analysis.review import judge_last
from fiorito.controller.controller import Controller
from fiorito.game.game import Game
from fiorito.game.position import Position
from fiorito.storage.history import History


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
            history.record_cause(self.id, judged.cause)
