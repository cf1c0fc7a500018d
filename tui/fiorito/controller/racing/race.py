"""One player's side of a race. Their own game in hand is left as it is meanwhile."""

from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from fiorito.controller.player import Player
from fiorito.controller.requests import Intent, actions_for
from fiorito.game import race
from fiorito.game.category import Result
from fiorito.game.clock import Clock
from fiorito.game.game import Game
from fiorito.game.live_game import LiveGame
from fiorito.game.move import Action, Move
from fiorito.game.replay import Replay
from fiorito.game.rules import Rules
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell
from fiorito.game.splits import Splits
from fiorito.storage.autosave import Autosave
from fiorito.storage.history import Saved


class Phase(Enum):
    GATHERING = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    OVER = auto()


class Racer(NamedTuple):
    name: str
    result: Result | None
    """Someone who is waiting for the next round has none."""
    time_ms: int = 0
    opened: int = 0
    mines_hit: int = 0
    wins: int = 0
    is_own: bool = False
    is_away: bool = False
    splits: Splits | None = None
    faces: bytes | None = None
    """A rival's field is given only to someone who is no longer playing."""

    @property
    def order(self) -> tuple[bool, bool, int]:
        won = self.result == Result.WON
        return not won, self.result is None, self.time_ms if won else -self.opened


class Race(ABC):
    setup: Setup
    sudden_death = False
    round = 1

    def __init__(self, player: Player) -> None:
        self.player, self.clock = player, Clock(player.clock.now)
        self.live: LiveGame | None = None
        self.splits = Splits([], [])
        self._autosave = Autosave(player.history, bool(player.visitor), beside=True)
        self._gave_up = False

    @property
    @abstractmethod
    def phase(self) -> Phase: ...

    @property
    @abstractmethod
    def ms_to_start(self) -> int: ...

    @abstractmethod
    def racers(self) -> list[Racer]:
        """Lists everyone, in an order that does not change."""

    @abstractmethod
    def bookmark(self) -> dict[str, object]: ...

    def tick(self) -> None:
        if self._autosave.behind:
            self._autosave.save()

    @property
    def is_playing(self) -> bool:
        return bool(self.live and self.live.under_way and not self._gave_up)

    @property
    def own(self) -> Racer:
        """This is the player's own progress, with no name."""
        assert self.live
        game, result = self.live.game, Result.of(self.live.game, self._gave_up)
        figures = self.clock.ms, self.splits.opened[-1], race.mines_hit(game)
        return Racer("", result, *figures, is_own=True, splits=self.splits)

    @property
    def replay(self) -> Replay | None:
        if not self.live or self.is_playing:
            return None
        started = self.player.history.started_ms(self._autosave.id)
        return replace(Replay.of(self.live.setup, self.live.game, started), abandoned=self._gave_up)

    def _begin(self, ms: int, saved: Saved | None = None) -> None:
        """Opens the first cell, or takes up the stored game. `ms` have passed since the start."""
        setup = replace(self.setup, rules=Rules(), drawing=None, ghost=None)
        if not (saved and saved.game.board == setup.board and saved.setup.origin == setup.origin):
            saved = None
        game = saved.game if saved else Game(setup.level, setup.rules, setup.board)
        if not saved:
            game.play(Move(0, Action.OPEN, setup.first))
        self._autosave.leave()
        self.live, self.splits = LiveGame(setup, self.clock, game), Splits.of(game)
        self._gave_up = bool(saved and saved.result == Result.ABANDONED)
        if self.is_playing:
            self._run_clock_from(max(ms + race.penalty_ms(race.mines_hit(game)), game.time_ms))
        if not self._gave_up:
            self._autosave.follow(self.live, saved.id if saved else None)

    def _run_clock_from(self, ms: int) -> None:
        self.clock.stop(ms)
        self.clock.start()

    def play(self, intent: Intent, cell: Cell) -> int:
        """Returns the penalty that the move has cost."""
        if not (self.live and self.is_playing):
            return 0
        game, cost = self.live.game, 0
        for action in actions_for(intent, game, cell):
            targets = game.targets(action, cell)
            self.live.act(action, cell)
            if game.fatal and not self.sudden_death:
                cost = race.go_on_after_mine(game, targets)
                self.clock.stop(game.time_ms)
                self.live.resume()
            self.splits.note(game)
        self._autosave.save()
        return cost

    def give_up(self) -> None:
        if self.is_playing:
            self._gave_up = True
            self.clock.stop()
            self._autosave.leave()
            self._autosave.save()

    def leave(self) -> None:
        self.give_up()

    def close(self) -> None:
        self._autosave.save()
