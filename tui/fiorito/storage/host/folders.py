"""Where a host keeps things, in its data folder.

Who has which folder, and who is a member, are small files. So they hold when the club's database is
locked or damaged, and that can always be built again from them and from the members' histories.
"""

import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import drafts, files, locks

NAME = "[0-9a-f]{32}"
"""This is the form of a folder's name, and of a device's."""
MEMBER, MOVED = NOTES = "member.json", "moved.json"
"""The host writes these in a visitor's folder."""

_PATIENCE_SECONDS = 20


@dataclass(frozen=True)
class Host:
    data: Path

    @property
    def visitors(self) -> Path:
        return self.data / "visitors"

    @property
    def club(self) -> Path:
        return self.data / "club.sqlite3"

    @property
    def own(self) -> Path:
        return self.data / "host"

    @property
    def keys(self) -> Path:
        """The secret that the club's boards are dealt from, and the join code."""
        return self.own / "keys.json"

    @property
    def devices(self) -> Path:
        return self.own / "devices"

    @property
    def moving(self) -> Path:
        """A mark here names a folder whose files have yet to follow its player."""
        return self.own / "moving"

    @property
    def waiting(self) -> Path:
        """A mark here names a folder with news that the club's database may lack."""
        return self.own / "waiting"

    def folders(self) -> list[Path]:
        return sorted(p for p in self.visitors.glob("*/") if re.fullmatch(NAME, p.name))

    def new_folder(self) -> Path:
        return self.visitors / os.urandom(16).hex()

    def make(self, folder: Path) -> None:
        """Makes a folder that the machine's other users cannot look into."""
        with files.naming(folder.name):
            top = self.data / folder.relative_to(self.data).parts[0]
            top.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(exist_ok=True)

    def write(self, path: Path, **values: object) -> None:
        self.make(path.parent)
        with files.naming(path.name):
            drafts.replace(path, json.dumps(values).encode())

    def mark_waiting(self, folder: Path) -> None:
        """Each mark has its own name, so none is removed by someone who read the folder earlier."""
        with suppress(OSError, FioritoError):  # The member's next visit marks it again.
            self.make(self.waiting)
            (self.waiting / f"{folder.name}.{os.urandom(4).hex()}").touch()

    @contextmanager
    def alone(self, lock: str) -> Iterator[None]:
        with ExitStack() as held:
            try:
                held.enter_context(closing(locks.lock(self.data, lock, _PATIENCE_SECONDS)))
            except (OSError, sqlite3.Error):
                raise busy() from None
            yield

    @contextmanager
    def nobody_moving(self) -> Iterator[None]:
        """Keeps games from passing between folders, where a backup could miss them in both."""
        with ExitStack() as held:
            try:
                if self.visitors.exists():
                    held.enter_context(closing(locks.share(self.data, "moving", 600)))
            except (OSError, sqlite3.Error) as error:
                if locks.is_busy(error):  # Where no lock can be made, nothing moves either.
                    raise busy() from None
            yield


def busy() -> FioritoError:
    return FioritoError(_("Sorry, the server is busy just now. Please try again later."))


def read(path: Path, **kinds: type) -> dict[str, Any] | None:
    """Gives None for a file that is not there, and refuses one that lacks a value of each kind."""
    try:
        values = json.loads(path.read_bytes())
        if all(isinstance(values[key], kind) for key, kind in kinds.items()):
            return dict(values)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        pass
    raise FioritoError(_("The host's file {name} cannot be read.").format(name=path.name))
