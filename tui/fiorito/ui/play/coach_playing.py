from typing import Any

from fiorito.analysis.guessing.autoplay import next_move
from fiorito.analysis.solver.analysis import Memory
from fiorito.controller.intent import Intent
from fiorito.game.game import State
from fiorito.game.move import Action
from fiorito.game.size import Cell
from fiorito.ui.field.cursor_screen import CursorScreen
from fiorito.ui.parts.background import Background

_SECONDS_A_MOVE = 0.1


class CoachPlaying:
    """The coach playing the game in hand, a move at a time, until it is stopped."""

    def __init__(self, screen: CursorScreen[Any]) -> None:
        self._screen, self._thinking = screen, Background(screen)
        self._memory: Memory = {}
        self._move: tuple[Action, Cell] | None = None
        self._timer = screen.set_interval(_SECONDS_A_MOVE, self._play)

    def stop(self) -> None:
        self._timer.stop()
        self._thinking.cancel()

    async def _play(self) -> None:
        """Makes the move that was found since the last turn, and looks for the next."""
        screen, live = self._screen, self._screen.controller.live
        if screen.app.screen is not screen or live.paused or self._thinking.busy:
            return
        if live.game.state == State.READY:
            first = screen.pointing.cursor if live.setup.first is None else live.setup.first
            self._move = Action.FLAG if screen.position.is_flagged(first) else Action.OPEN, first
        if self._move:
            (action, cell), self._move = self._move, None
            screen.point_at(cell)
            await screen.intend(Intent.OPEN if action == Action.OPEN else Intent.FLAG, cell)
        if live.under_way:
            position, near = screen.position, screen.pointing.cursor
            self._thinking.start(
                lambda budget: next_move(position, near, budget, self._memory), self._found
            )

    def _found(self, move: tuple[Action, Cell]) -> None:
        self._move = move
