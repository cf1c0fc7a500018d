"""A game that is being played, with its clock."""

from fiorito.game.clock import Clock
from fiorito.game.daily import is_secret
from fiorito.game.game import Game, State
from fiorito.game.move import Action, Move
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell


class LiveGame:
    """A live game stamps each move with the clock, and knows when the clock should run."""

    def __init__(self, setup: Setup, clock: Clock, game: Game | None = None) -> None:
        self.setup = setup
        self.game = game or Game(setup.level, setup.rules, setup.board)
        self.clock = clock
        self.paused = False
        self.was_paused = False
        """Whether the clock ever stood still in mid-game, which leaves time to think."""
        clock.stop(self.game.time_ms)

    @property
    def under_way(self) -> bool:
        return self.game.state == State.PLAYING

    @property
    def never_stops(self) -> bool:
        """A try that counts in the club is timed from its first cell, whatever happens after."""
        return is_secret(self.setup) and not self.setup.practice

    def act(self, action: Action, cell: Cell | None = None) -> None:
        self.game.play(Move(self.clock.ms, action, cell))
        if self.game.over:
            self.clock.stop(self.game.time_ms)
        elif self.under_way and not self.paused:
            self.clock.start()

    def pause(self) -> None:
        self.paused = self.under_way
        if not self.never_stops:
            self.was_paused |= self.paused
            self.clock.stop()

    def pause_at(self, ms: int) -> None:
        """Pauses as of an earlier time, since when the player has been away."""
        if not self.never_stops:
            self.clock.stop(max(ms, self.game.time_ms))
        self.pause()

    def resume(self) -> None:
        self.paused = False
        if self.under_way:
            self.clock.start()
