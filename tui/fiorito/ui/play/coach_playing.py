"""The coach playing the current board, a move at a time, until the player does anything."""

from typing import TYPE_CHECKING

from fiorito.analysis.guessing.autoplay import next_move
from fiorito.analysis.solver.analysis import Memory
from fiorito.game.game import State
from fiorito.game.move import Action
from fiorito.game.size import Cell
from fiorito.language import _
from fiorito.ui.field.mouse import Intent
from fiorito.ui.parts.background import Thinking

if TYPE_CHECKING:
    from fiorito.ui.play.screen import PlayScreen

_SECONDS_A_MOVE = 0.1


class Demonstration:
    def __init__(self, play: "PlayScreen") -> None:
        self._play, self._game = play, play.game
        self._thinking = Thinking(play)
        self._memory: Memory = {}
        play.live_game.resume()
        play.live_game.act(Action.HINT)
        play.notice.text = _("The coach is playing. Press any key to take over.")
        self._timer = play.set_interval(_SECONDS_A_MOVE, self._think)

    def stop(self) -> None:
        self._timer.stop()
        self._thinking.cancel()

    def _think(self) -> None:
        play, game = self._play, self._game
        if game.over or game is not play.game:
            self.stop()
        elif play.app.screen is play and not (self._thinking.busy or play.live_game.paused):
            position, near, first = (
                game.position,
                play.field.cursor or 0,
                play.live_game.setup.first,
            )
            if game.state == State.READY:
                first = near if first is None else first
                play.call_later(
                    self._move, (Action.FLAG if position.is_flagged(first) else Action.OPEN, first)
                )
            else:
                self._thinking.ask_aside(
                    lambda budget: next_move(position, near, budget, self._memory), self._move
                )

    async def _move(self, move: tuple[Action, Cell]) -> None:
        action, cell = move
        if not self._play.live_game.paused:
            self._play.point_at(cell)
            await self._play.intend(Intent.OPEN if action == Action.OPEN else Intent.FLAG, cell)
