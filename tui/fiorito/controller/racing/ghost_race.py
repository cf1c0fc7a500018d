"""A race against a recorded game."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from fiorito.controller.player import Player
from fiorito.controller.racing.race import Phase, Race, Racer
from fiorito.formats.boards import share_code
from fiorito.formats.content import Content
from fiorito.game import race
from fiorito.game.category import Result
from fiorito.game.daily import is_secret
from fiorito.game.errors import FioritoError
from fiorito.game.race import Ghost
from fiorito.game.replay import Replay
from fiorito.game.setup import Origin, Setup
from fiorito.game.splits import Splits
from fiorito.language import _

_COUNTDOWN_MS = 3000
_MOST_SPLITS = 400


def challenge_of(content: Content, name: str = "") -> Setup:
    """Gives the board with its ghost, or says why this cannot be raced."""
    if isinstance(content, Setup) and content.ghost and content.first is not None:
        return content
    if not isinstance(content, Replay):
        raise FioritoError(_("This has no game to race against: give a replay or a challenge."))
    game = content.game
    if game.given or not (splits := Splits.of(game)).ms or content.setup.again(game).first is None:
        raise FioritoError(_("Only a game that began with one safe cell can be raced."))
    assisted = game.assisted and not content.setup.origin.is_race
    ghost = Ghost(
        content.player or name,
        Result.of(game, abandoned=True),
        content.time_ms,
        splits.thinned(_MOST_SPLITS),
        assisted,
    )
    return replace(content.setup.again(game), first=game.first_cell, ghost=ghost)


class GhostRace(Race):
    def __init__(self, player: Player, challenge: Setup) -> None:
        super().__init__(player)
        assert challenge.ghost and challenge.board
        # A club's board must stay marked as such. Any other daily is just a board here.
        day = challenge.day if is_secret(challenge) else ""
        self.setup = replace(challenge, origin=Origin.GHOST, day=day, club=bool(day))
        self.ghost, self._wins = challenge.ghost, [0, 0]
        self._starts = self.clock.now() + _COUNTDOWN_MS / 1000
        self._code = share_code.write(challenge.board, challenge.first)

    @classmethod
    def as_left(cls, player: Player, left: dict[str, Any]) -> "GhostRace":
        name, result, time_ms, splits, assisted = left["ghost"]
        ghost = Ghost(name, Result(result), time_ms, Splits(*splits), assisted)
        board = share_code.read(left["board"])
        self = cls(player, replace(board, ghost=ghost, day=left["day"], club=bool(left["day"])))
        self.round, self._wins = left["round"], list(left["wins"])
        with suppress(FioritoError):
            if left["game"] and (saved := self._autosave.claim(left["game"])):
                cost = race.penalty_ms(race.mines_hit(saved.game))
                self._begin(saved.time_ms - cost, saved)
        return self

    def bookmark(self) -> dict[str, object]:
        game = self._autosave.id if self.live else None
        values = {"board": self._code, "day": self.setup.day, "ghost": self.ghost, "game": game}
        return values | {"round": self.round, "wins": tuple(self._wins)}

    @property
    def phase(self) -> Phase:
        return (
            Phase.COUNTDOWN if not self.live else Phase.RUNNING if self.is_playing else Phase.OVER
        )

    @property
    def ms_to_start(self) -> int:
        return round(1000 * (self._starts - self.clock.now()))

    def tick(self) -> None:
        super().tick()
        if not self.live and self.ms_to_start <= 0:
            self._begin(0)

    def racers(self) -> list[Racer]:
        ghost = self.ghost
        own = self.own if self.live else Racer("", Result.UNFINISHED, is_own=True)
        ms = ghost.time_ms if self.phase == Phase.OVER else own.time_ms
        result = Result(ghost.result) if self.live and ms >= ghost.time_ms else Result.UNFINISHED
        opened = ghost.splits.opened_by(ms) if self.live else 0
        name = ghost.name if ghost.name not in ("", _("You")) else _("Ghost")
        rival = Racer(name, result, ghost.time_ms, opened, splits=ghost.splits)
        both = [own._replace(name=_("You")), rival]
        best = min(one.order for one in both) if self.phase == Phase.OVER else None
        return [
            one._replace(wins=wins + (one.order == best and one.result == Result.WON))
            for one, wins in zip(both, self._wins, strict=True)
        ]

    def go_again(self) -> None:
        self._wins, self.round = [one.wins for one in self.racers()], self.round + 1
        self.live, self._starts = None, self.clock.now() + _COUNTDOWN_MS / 1000
