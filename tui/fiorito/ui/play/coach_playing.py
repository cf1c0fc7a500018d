"""The coach plays the game in hand while the player watches."""

from collections.abc import Awaitable, Callable

from fiorito.analysis.guessing.autoplay import next_move
from fiorito.analysis.solver.analysis import Memory
from fiorito.controller.requests import Intent
from fiorito.game.game import State
from fiorito.game.live_game import LiveGame
from fiorito.game.move import Action
from fiorito.game.shape import Cell
from fiorito.ui.parts.background import Background

_SECONDS_A_MOVE = 0.1


class CoachPlaying:
    """The coach playing a game, a move at a time, until it is stopped."""

    def __init__(
        self,
        live: LiveGame,
        near: Cell,
        background: Background,
        make_move: Callable[[Intent, Cell], Awaitable[None]],
    ) -> None:
        self._live, self._near, self._thinking, self._make_move = live, near, background, make_move
        self._memory: Memory = {}
        self._move: tuple[Action, Cell] | None = None
        self._timer = background.every(_SECONDS_A_MOVE, self._play)

    def stop(self) -> None:
        self._timer.stop()
        self._thinking.cancel()

    async def _play(self) -> None:
        """Makes the move that was found since the last turn, and looks for the next."""
        live = self._live
        if live.paused or self._thinking.busy:
            return
        if live.game.state == State.READY:
            first = self._near if live.setup.first is None else live.setup.first
            self._move = Action.FLAG if live.game.position.is_flagged(first) else Action.OPEN, first
        if self._move:
            (action, self._near), self._move = self._move, None
            await self._make_move(Intent.OPEN if action == Action.OPEN else Intent.FLAG, self._near)
        if live.under_way:
            position, near = live.game.position, self._near
            self._thinking.start(
                lambda budget: next_move(position, near, budget, self._memory), self._found
            )

    def _found(self, move: tuple[Action, Cell]) -> None:
        self._move = move
