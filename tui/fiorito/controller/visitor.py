"""A player who is a host's visitor: their devices, and their place in its club."""

from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from fiorito.game.board import Board
from fiorito.game.category import Category
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Origin, Setup
from fiorito.language import _
from fiorito.storage.host import club, codes, devices, members, results, tables
from fiorito.storage.host.club import Club
from fiorito.storage.host.folders import Host

START_AGAIN = 75
"""A game exits with this status when its player's games have moved to another folder."""


@dataclass
class Visitor:
    host: Host
    folder: Path
    device: str
    kind: str
    """This is what the player's list of devices calls this one."""
    name: str = field(init=False, default="")
    """Only a member has one."""

    def __post_init__(self) -> None:
        self.club = Club(self.host)
        self.look_again()

    def look_again(self) -> None:
        """The host, or another of the player's devices, may have changed their name."""
        self.name = member.name if (member := members.of(self.folder)) else ""

    def has_moved(self) -> bool:
        with suppress(FioritoError):  # A record that cannot be read is no reason to end a game.
            return devices.folder_of(self.host, self.device) != self.folder
        return False

    def is_being_raced(self, board: Board) -> bool:
        from fiorito.storage.host.races import Races

        with closing(Races(self.host)) as races:
            return races.is_played_on(board, club.now_ms())

    def note_device(self) -> None:
        devices.note_visit(self.host, self.device, self.kind)

    def note_result(self) -> None:
        if self.name:
            self.host.mark_waiting(self.folder)

    def check_join_code(self, typed: str) -> str:
        codes.check_join_code(self.club, self.device, typed)
        return typed

    def join(self, typed: str) -> str:
        self.note_device()
        self.name = self.club.name(self.folder, typed)
        self.club.note_visit(self.folder)
        return self.name

    def leave(self) -> None:
        self.club.remove(self.folder)
        self.name = ""

    def offer_link(self) -> str:
        self.note_device()
        return codes.offer_link(self.club, self.folder)

    def take_link(self, typed: str) -> str:
        other = codes.take_link(self.club, self.folder, self.device, typed)
        self.note_device()
        devices.join(self.host, self.folder, other)
        return typed

    def place_after(self, setup: Setup, started_ms: int | None, was_paused: bool) -> str:
        """Says where a game came in the club, if it is in a table. It may run in any thread."""
        level = results.level_of(str(Category.of(setup)))
        is_try = setup.club and setup.origin == Origin.DAILY
        return self.place_in(level, setup.day * is_try, started_ms, was_paused)

    def place_in(
        self, level: str, day: str, started_ms: int | None, was_paused: bool = False
    ) -> str:
        """With no day, the table is that of the best times."""
        is_try = bool(day)
        try:
            if is_try:
                rows = tables.of_day(self.club, date.fromisoformat(day), level)
            else:
                rows = tables.of_best_times(self.club, level)
        except FioritoError as error:
            return str(error) if is_try else ""
        own = next(
            (r for r in rows if (r.folder, r.started) == (self.folder.name, started_ms)), None
        )
        paused = _("The club counts a paused win by its whole time.") * bool(was_paused and level)
        if own is None:
            return paused
        message = _("In the club's best times, that is number {place} of {count}.")
        if is_try and len(rows) == 1:
            message = _("You are the first in the club to play this board.")
        elif is_try and own.rank:
            message = _("In the club, you came number {place} of {count} on this board.")
        elif is_try:
            message = _("In the club, {wins} of the {count} who tried this board won it.")
        wins = sum(row.rank is not None for row in rows)
        return f"{message.format(place=own.rank, count=len(rows), wins=wins)} {paused}".strip()
