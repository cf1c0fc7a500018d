"""A race against others on the same host, as one racer or one onlooker takes part in it."""

import json
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache

from fiorito.analysis.dealing import no_guess
from fiorito.controller.player import Player
from fiorito.controller.racing.race import Phase, Race, Racer
from fiorito.game.board import Board
from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.game.level import Level, Start
from fiorito.game.setup import Origin, Setup
from fiorito.game.splits import Splits
from fiorito.language import _
from fiorito.storage.host import club, members, races
from fiorito.storage.host.races import Entrant, NoSuchRace, Races, Round

_HEARTBEAT_MS = 5000
_STARTER_S_TURN_MS = 120_000
"""After this long with no new arrival, anyone may start, so that nobody waits on the starter."""


@lru_cache(maxsize=2 * races.MOST_RACERS)
def _racer(one: Entrant, is_own: bool, is_away: bool) -> Racer:
    """Most racers are as they were at the last look, and then cost nothing."""
    figures = one.time_ms, one.opened, one.mines_hit, one.wins, is_own, is_away
    splits = Splits(*json.loads(one.splits)) if one.splits else None
    return Racer(one.name, Result(one.result) if one.result else None, *figures, splits, one.faces)


def create(player: Player, level: Level, sudden_death: bool) -> "HostedRace":
    assert player.visitor
    level = replace(level, start=Start.OPENING, no_guess=True)
    setup = Setup(level, origin=Origin.RACE, first=level.size.centre)
    with closing(Races(player.visitor.host)) as shared:
        return HostedRace(player, shared.create(setup, sudden_death, club.now_ms()))


def check_code(player: Player, code: str) -> None:
    if player.visitor:
        with closing(Races(player.visitor.host)) as shared:
            shared.read(code, in_full=False)


class HostedRace(Race):
    def __init__(self, player: Player, code: str, only_watches: bool = False) -> None:
        super().__init__(player)
        assert player.visitor
        self.code, self.only_watches, self._visitor = code, only_watches, player.visitor
        self._device = "" if only_watches else player.visitor.device
        self._shared = Races(player.visitor.host)
        self._version: int | None = None
        self._entrant: Entrant | None = None
        self._reported: object = None
        self._reported_at = 0
        self.round, self.is_gone = -1, False
        try:
            if not only_watches:
                self._shared.join(code, self._device, self._visitor.name, club.now_ms())
            self._read()
        except FioritoError:
            self._shared.close()
            raise
        self.tick()

    def bookmark(self) -> dict[str, object]:
        return {"code": self.code, "watches": self.only_watches}

    @property
    def phase(self) -> Phase:
        if not self._round.number:
            return Phase.GATHERING
        if self._round.is_over:
            return Phase.OVER
        return Phase.COUNTDOWN if self.ms_to_start > 0 else Phase.RUNNING

    @property
    def ms_to_start(self) -> int:
        return self._round.starts - club.now_ms()

    @property
    def _sees_fields(self) -> bool:
        own = self._entrant
        return bool(self._round.is_over or (own and own.result in (Result.WON, Result.LOST)))

    @property
    def starter(self) -> str:
        """Names whoever is to start the race, or nobody if this player may."""
        now = club.now_ms()
        present = [one for one in self._entrants if one.is_present(now)]
        has_waited = now - max((one.joined for one in present), default=0) > _STARTER_S_TURN_MS
        may_start = not present or present[0].device == self._device or has_waited
        return "" if may_start else present[0].name

    @property
    def ms_of_grace(self) -> int | None:
        """Once there is a winner, the player has this much longer to open a cell."""
        if not (self._entrant and any(one.result == Result.WON for one in self._entrants)):
            return None
        return self._entrant.moved + races.STALLED_MS - club.now_ms()

    def racers(self) -> list[Racer]:
        own = self._entrant
        if not (own and self.live and own.result == Result.UNFINISHED):
            return self._racers
        ahead_of_the_file = self.own._replace(name=own.name, wins=own.wins)
        return [ahead_of_the_file if one.is_own else one for one in self._racers]

    def tick(self) -> None:
        """Whatever the shared file cannot take or give now is left for the next tick."""
        super().tick()
        try:
            self._report()
            self._read()
            if races.is_due_to_end(self._round, self._entrants, club.now_ms()):
                self._shared.end_round_if_due(self.code, club.now_ms())
                self._version = None
        except FioritoError as error:
            self.is_gone = isinstance(error, NoSuchRace)
        own = self._entrant
        if own and own.result and not self.live and self.ms_to_start <= 0:
            self._take_part(own)
        if own and own.result == Result.ABANDONED:
            self.give_up()

    def _take_part(self, own: Entrant) -> None:
        saved = None
        with suppress(FioritoError):
            saved = self._autosave.claim(own.game) if own.game else None
        if saved or own.result == Result.UNFINISHED:
            self._begin(-self.ms_to_start, saved)
            if self.own.mines_hit < own.mines_hit:  # A fresh start would wipe out the penalties.
                self.give_up()
            self.tell_the_others()  # After a kill, the game is found again by the ID given here.

    def _take(self, round: Round, entrants: list[Entrant]) -> None:
        self._round, self._entrants, now = round, entrants, club.now_ms()
        self._entrant = next((one for one in entrants if one.device == self._device), None)
        self._racers = [
            _racer(one, one is self._entrant, not one.is_present(now))
            for one in entrants
            if one.result or one.is_present(now)
        ]

    def _read(self) -> None:
        if (version := self._shared.version()) != self._version:
            in_full = self.round >= 0 and self._sees_fields
            self._take(*self._shared.read(self.code, in_full))
            if in_full != self._sees_fields:
                self._take(*self._shared.read(self.code, self._sees_fields))
            self._version = version
        if self._round.number != self.round:
            self.give_up()
            self.round, self.live = self._round.number, None
            self.setup, self.sudden_death = self._round.dealt(), bool(self._round.sudden_death)

    def _report(self, waits: bool = False, seen: int | None = None) -> None:
        now, own = club.now_ms(), self.own if self.live else None
        state = own and self.live and (own.result, len(self.live.game.moves), self._autosave.id)
        is_news = state != self._reported or now - self._reported_at > _HEARTBEAT_MS
        if self.only_watches and is_news:  # Who is away changes even if nobody writes.
            self._reported_at, self._version = now, None
        if self.only_watches or not (is_news or waits):
            return
        values: dict[str, object] = {"seen": now if seen is None else seen}
        if own and self.live and state != self._reported:
            values |= {"result": own.result, "time_ms": own.time_ms, "opened": own.opened}
            values |= {"mines_hit": own.mines_hit, "game": self._autosave.id}
            values |= {"splits": json.dumps(self.splits), "faces": self.live.game.position.faces}
            if not (entrant := self._entrant) or entrant.opened != own.opened:
                values["moved"] = now
        elif seen is not None:
            values["result"] = Result.ABANDONED
        self._shared.report(self.code, self._device, self.round, waits, **values)
        self._reported, self._reported_at, self._version = state, now, None

    def tell_the_others(self) -> None:
        with suppress(FioritoError):  # The next tick tries again.
            self._report()

    def deal(self, progress: Callable[[float], object]) -> Board:
        """It may run in any thread."""
        return no_guess.deal(self.setup.level, self.setup.level.size.centre, None, progress)

    def start_round(self, after: int, board: Board) -> None:
        self._report(waits=True)
        self._shared.start_round(self.code, after, board, club.now_ms())
        self._version = None
        self.tick()

    def rename(self, typed: str) -> str:
        name = members.proper(typed)
        others = {members.folded(one.name) for one in self._entrants if one.device != self._device}
        if members.folded(name) in others or self._visitor.club.has(name):
            raise FioritoError(_("Someone here has that name. Choose another."))
        self._shared.join(self.code, self._device, name, club.now_ms())
        self._version = None
        return name

    def leave(self) -> None:
        super().leave()
        with suppress(FioritoError):  # Then the others find out when nothing more is heard.
            self._report(waits=True, seen=club.now_ms() - races.ABSENT_MS)

    def close(self) -> None:
        super().close()
        self._shared.close()
