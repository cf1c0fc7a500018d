"""One player's files, settings, language and history."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fiorito.game.clock import Clock
from fiorito.game.daily import daily
from fiorito.game.setup import Setup
from fiorito.language import Language, in_use
from fiorito.storage.autosave import Autosave
from fiorito.storage.bookmark import Bookmark
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home
from fiorito.storage.settings import Settings, SettingsFile

if TYPE_CHECKING:
    from fiorito.controller.analysis_board.work import AnalysisBoard
    from fiorito.controller.visitor import Visitor


@dataclass
class Player:
    """All that the interface takes from outside, so that a test can supply its own."""

    home: Home = field(default_factory=Home)
    clock: Clock = field(default_factory=Clock)
    language: Language = field(default_factory=lambda: replace(in_use()))
    dump_to: Path | None = None
    ascii: bool = False
    touch: bool = False
    """The player uses a finger, and needs larger things to press."""
    link_base: str = ""
    """The address of the page that serves this game, if one does."""
    visitor: "Visitor | None" = None
    """Only a player with a folder on a host has this."""
    idle_seconds: float = 0
    """After this long without input the player is taken to have left. With 0, never."""
    to_print: list[str] = field(default_factory=list)
    """Text to leave on the terminal at exit, where it can be selected whole."""
    remarks: list[str] = field(default_factory=list)
    """Things to tell the player at the next chance."""
    just_resumed: bool = False
    """The game's own screen has yet to say that it is as the player left it."""

    @cached_property
    def settings_file(self) -> SettingsFile:
        return SettingsFile(self.home.settings, self.remarks.append)

    @cached_property
    def history(self) -> History:
        home = self.home
        history = History(Database.for_play(home.data, self.remarks.append, home.most_megabytes))
        if self.visitor:
            history.is_being_raced = self.visitor.is_being_raced
        return history

    @cached_property
    def autosave(self) -> Autosave:
        return Autosave(self.history, hosted=bool(self.visitor))

    @cached_property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.history.database)

    @cached_property
    def analysis_board(self) -> "AnalysisBoard":
        from fiorito.controller.analysis_board.work import AnalysisBoard

        return AnalysisBoard(self.history.database)

    @property
    def settings(self) -> Settings:
        return self.settings_file.now

    @property
    def saving_trouble(self) -> str:
        """Why games are not being saved now, or nothing."""
        return self.history.database.trouble

    @property
    def is_member(self) -> bool:
        return bool(self.visitor and self.visitor.name)

    def club_secret(self) -> str:
        """A member gets the club's boards of the day, and anyone else the public ones."""
        if not (self.visitor and self.is_member):
            return ""
        from fiorito.storage.host import codes

        return codes.secret(self.visitor.host)

    def daily(self, setup: Setup, day: str = "") -> Setup:
        return daily(setup, day, self.club_secret())

    def take_remarks(self) -> str:
        remarks = "\n".join(dict.fromkeys(filter(None, self.remarks)))
        self.remarks.clear()
        return remarks
