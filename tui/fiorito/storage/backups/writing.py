"""Writes a backup: a zip of a player's files and, on a host, of every visitor's and the club's."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from fiorito.formats.limits import MAX_FILE_MB
from fiorito.formats.text import plain
from fiorito.formats.unread import BACKUP_MARK
from fiorito.game.daily import today
from fiorito.game.errors import FioritoError
from fiorito.game.race import LONGEST_MS
from fiorito.language import _
from fiorito.storage import database, files
from fiorito.storage.database import FILE_NAME, Database
from fiorito.storage.home import Home
from fiorito.storage.host import folders, members
from fiorito.storage.host.club import now_ms
from fiorito.storage.host.folders import Host
from fiorito.storage.merging import DAMAGED
from fiorito.storage.merging.games import WORTH_MERGING

VERSION = 1
_NOT_IN_A_NAME = re.compile(r"[\\:]")


def write(home: Home, file: IO[bytes]) -> list[str]:
    """Backs up all that a player or a host has. Returns a sentence for each thing left out."""
    host = Host(home.needed_data())
    with _archive(file) as backup, host.nobody_moving():
        backup.add_player(home)
        for folder in host.folders():
            prefix = f"visitors/{folder.name}/"
            backup.add_player(Home(folder, folder), prefix)
            backup.add_files([folder / name for name in folders.NOTES], prefix)
        backup.add_files(files.listing(host.devices), "host/devices/")
        backup.add_files([host.keys], "host/")
        backup.add_database(host.club, host.club.name)
    return backup.left_out


def write_for_visitor(home: Home, file: IO[bytes]) -> int:
    """A backup shows the mines, so it leaves out games that still count, and returns how many.

    For someone who is no member, a game under way goes in, and can then never count in the club.
    """
    withheld = 0
    if not members.of(home.needed_data()):
        history = Database.for_adding(home.needed_data(), home.most_megabytes)
        with closing(history), history.writing() as connection:
            connection.execute(
                "UPDATE games SET hosted = 0 WHERE result = 'unfinished' "
                "AND NOT (club_board AND day >= ?) AND NOT (origin = 'race' AND started > ?)",
                [today().isoformat(), now_ms() - LONGEST_MS],
            )

    def withhold(copy: sqlite3.Connection) -> None:
        nonlocal withheld
        copy.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        withheld = copy.execute(
            "DELETE FROM games WHERE club_board AND day >= ? OR hosted AND result = 'unfinished'",
            [today().isoformat()],
        ).rowcount
        withheld += copy.execute(
            "DELETE FROM puzzles WHERE club_board AND day >= ?", [today().isoformat()]
        ).rowcount
        copy.executescript(f"DELETE FROM memory WHERE NOT {WORTH_MERGING}; VACUUM")

    with _archive(file) as backup:
        backup.add_player(home, edit=withhold)
    if backup.left_out:
        raise FioritoError(_("The backup could not be made. Please try again."))
    return withheld


def withheld_note() -> str:
    return _("It leaves out games on today's club boards, and any that is under way.")


class _Backup:
    def __init__(self, archive: ZipFile, scratch: Path) -> None:
        self._archive, self._scratch = archive, scratch
        self.left_out: list[str] = []

    def add_player(
        self,
        home: Home,
        prefix: str = "",
        edit: Callable[[sqlite3.Connection], None] | None = None,
    ) -> None:
        assert home.data and home.settings
        self.add_database(home.data / FILE_NAME, prefix + FILE_NAME, edit)
        self.add_files([home.settings], prefix)
        self.add_files(files.listing(home.boards), f"{prefix}boards/")
        self.add_files(files.listing(home.themes), f"{prefix}themes/")
        for path in () if edit else sorted(home.data.glob(DAMAGED)):
            self._archive.write(path, prefix + path.name)

    def add_files(self, paths: list[Path], prefix: str) -> None:
        for path in filter(Path.exists, paths):
            try:
                with files.naming(path):
                    data = files.read_bytes(path, MAX_FILE_MB)
            except FioritoError as error:
                self.left_out.append(str(error))
            else:
                self._archive.writestr(prefix + _NOT_IN_A_NAME.sub("_", plain(path.name)), data)

    def add_database(
        self, path: Path, name: str, edit: Callable[[sqlite3.Connection], None] | None = None
    ) -> None:
        """One history that is damaged must not cost a host its backup, so it goes in as it is."""
        if not path.exists():
            return
        copy = self._scratch / "copy"
        try:
            database.copy(path, copy)
            with closing(sqlite3.connect(copy, isolation_level=None)) as copied:
                if copied.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                    raise sqlite3.IntegrityError
                if edit:
                    edit(copied)
            self._archive.write(copy, name)
        except sqlite3.Error as error:
            is_damaged = isinstance(error, sqlite3.IntegrityError) or database.is_damage(error)
            reason = _("It is damaged.") if is_damaged else database.reason_for(error)
            self.left_out.append(f"{path}: {reason}")
            if is_damaged and path.name == FILE_NAME and not edit:
                aside = f"history.damaged-{path.stat().st_mtime_ns // 1000}.sqlite3"
                self._archive.write(path, name.removesuffix(FILE_NAME) + aside)
        finally:
            copy.unlink(missing_ok=True)


@contextmanager
def _archive(file: IO[bytes]) -> Iterator[_Backup]:
    with (
        TemporaryDirectory(prefix="fiorito-") as scratch,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive,
    ):
        archive.writestr(BACKUP_MARK, json.dumps({"version": VERSION}))
        yield _Backup(archive, Path(scratch))
