"""The club's database: its members' names, their results, and the codes that link devices.

It is a digest of the members' own folders. Whoever opens it first copies in the folders that are
marked as waiting, so a write that failed is made good by the next reader, and a damaged file is
simply built again.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import database, files, locks
from fiorito.storage.host import devices, members, results
from fiorito.storage.host.folders import MOVED, Host

Answer = TypeVar("Answer")

VERSION = 1
_PATIENCE_SECONDS = 2
_TABLES = """
    CREATE TABLE members (
        id INTEGER PRIMARY KEY,
        folder TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        last_seen INTEGER
    );
    CREATE TABLE tries (            -- each member's first at a day's board
        day TEXT NOT NULL,
        level TEXT NOT NULL,
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        started INTEGER NOT NULL,   -- this finds the game in the member's history
        result TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        cleared REAL NOT NULL,
        slips INTEGER NOT NULL,
        PRIMARY KEY (day, level, member)
    ) WITHOUT ROWID;
    CREATE INDEX tries_of ON tries (member);
    CREATE TABLE bests (
        level TEXT NOT NULL,
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        started INTEGER NOT NULL,
        time_ms INTEGER NOT NULL,
        PRIMARY KEY (level, member)
    ) WITHOUT ROWID;
    CREATE TABLE codes (code TEXT PRIMARY KEY, folder TEXT NOT NULL, expires INTEGER NOT NULL);
    CREATE TABLE wrong_codes (device TEXT NOT NULL, at INTEGER NOT NULL)
"""


class Club:
    """Each request opens the file anew, so any thread may make one."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def ask(self, work: Callable[[sqlite3.Connection], Answer], writes: bool = False) -> Answer:
        try:
            try:
                identity = _identity(self.host.club)
                return self._ask(work, writes)
            except sqlite3.Error as error:
                if not database.is_damage(error):
                    raise
                self._set_aside(identity)
                return self._ask(work, writes)
        except (sqlite3.Error, OSError) as error:
            if locks.is_busy(error):
                raise FioritoError(_("The club is busy just now, and will catch up.")) from None
            reason = files.explain(error) if isinstance(error, OSError) else f"{error}."
            message = _("The club's file cannot be used: {reason}")
            raise FioritoError(message.format(reason=reason)) from None

    def _ask(self, work: Callable[[sqlite3.Connection], Answer], writes: bool) -> Answer:
        with closing(self._connect()) as connection:
            try:
                self._catch_up(connection)
            except sqlite3.OperationalError as error:
                if writes or not locks.is_busy(error):  # A reader can do with older news.
                    raise
            with connection:
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                return work(connection)

    def _connect(self) -> sqlite3.Connection:
        self.host.data.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.host.club.touch(0o600, exist_ok=False)
        connection = sqlite3.connect(
            self.host.club, timeout=_PATIENCE_SECONDS, isolation_level=None
        )
        try:
            connection.executescript(
                "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            if _version(connection) > VERSION:
                raise FioritoError(_("The club is from a newer version. Please upgrade."))
            if not _version(connection):
                self._build(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _build(self, connection: sqlite3.Connection) -> None:
        with self.host.alone("club"), connection:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("BEGIN IMMEDIATE")
            if not _version(connection):
                for statement in _TABLES.split(";\n"):
                    connection.execute(statement)
                for folder in filter(members.of, self.host.folders()):
                    self.host.mark_waiting(folder)
                connection.execute(f"PRAGMA user_version = {VERSION}")

    def _set_aside(self, identity: int | None) -> None:
        path = self.host.club
        with self.host.alone("club"):
            if _identity(path) == identity:  # Otherwise someone else was quicker.
                aside = path.with_name(f"club.damaged-{time.time_ns() // 1000}.sqlite3")
                for suffix in ("-wal", "-shm", ""):
                    with suppress(FileNotFoundError):
                        Path(f"{path}{suffix}").rename(f"{aside}{suffix}")

    def _catch_up(self, connection: sqlite3.Connection) -> None:
        waiting: dict[str, list[Path]] = {}
        for mark in files.listing(self.host.waiting):
            waiting.setdefault(mark.stem, []).append(mark)
        for name, marks in waiting.items():
            if any(map(Path.exists, marks)):
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    self._copy_in(connection, self.host.visitors / name)
                for mark in marks:
                    mark.unlink(missing_ok=True)

    def _copy_in(self, connection: sqlite3.Connection, folder: Path) -> None:
        if (folder / MOVED).exists():
            self._follow_move(connection, folder)
        elif member := members.of(folder):
            id = self._enter(connection, folder, member.name)
            with suppress(FioritoError):  # The member's next visit marks the folder again.
                results.store(connection, id, *results.in_history(folder))
        else:
            connection.execute("DELETE FROM members WHERE folder = ?", [folder.name])

    def _follow_move(self, connection: sqlite3.Connection, folder: Path) -> None:
        """The results go with the games, even those whose games were deleted."""
        query = "SELECT id, name FROM members WHERE folder = ?"
        for id, name in connection.execute(query, [folder.name]).fetchall():
            kept = results.in_club(connection, id)
            connection.execute("DELETE FROM members WHERE id = ?", [id])
            with suppress(FioritoError):
                if (heir := devices.heir_of(self.host, folder)) and heir != folder:
                    member = members.of(heir)
                    id = self._enter(connection, heir, member.name if member else name)
                    results.store(connection, id, *kept)

    def _enter(self, connection: sqlite3.Connection, folder: Path, wished: str) -> int:
        """Gives the member's id. A backup can bring a second Anna, who becomes Anna 2."""
        name, number = wished, 1
        while (holder := _holder(connection, name)) not in (None, folder.name):
            other = self.host.visitors / str(holder)
            member = None if (other / MOVED).exists() else members.of(other)
            if member and members.folded(member.name) == members.folded(name):
                number += 1
                name = f"{wished[: members.LONGEST_NAME // 2 - 4].strip()} {number}"
            else:  # It has given the name up, and its own turn is still to come.
                connection.execute(
                    "UPDATE members SET folded = '/' || id WHERE folder = ?", [holder]
                )
                self.host.mark_waiting(other)
        if name != wished:
            members.write(self.host, folder, name)
        connection.execute(
            "INSERT INTO members (folder, name, folded) VALUES (?, ?, ?) ON CONFLICT (folder) "
            "DO UPDATE SET name = excluded.name, folded = excluded.folded",
            [folder.name, name, members.folded(name)],
        )
        query = "SELECT id FROM members WHERE folder = ?"
        return int(connection.execute(query, [folder.name]).fetchone()[0])

    def catch_up(self) -> None:
        with suppress(FioritoError):  # The marks stay for whoever comes next.
            self.ask(lambda _connection: None)

    def name(self, folder: Path, typed: str) -> str:
        """Makes the folder's player a member under this name, or renames them."""
        name = members.proper(typed)

        def enter(connection: sqlite3.Connection) -> None:
            if _holder(connection, name) not in (None, folder.name):
                raise FioritoError(_("Someone in the club has that name. Choose another."))
            members.write(self.host, folder, name)
            self._enter(connection, folder, name)

        self.ask(enter, writes=True)
        return name

    def remove(self, folder: Path) -> None:
        """Takes a member out of the tables. Their games stay."""
        members.write(self.host, folder, "")
        self.catch_up()

    def has(self, name: str) -> bool:
        return self.host.club.exists() and bool(self.ask(lambda to: _holder(to, name)))

    def find(self, name: str) -> Path:
        if folder := self.ask(lambda connection: _holder(connection, name)):
            return self.host.visitors / folder
        message = _("Nobody in the club is called {name}.")
        raise FioritoError(message.format(name=plain(name[:40])))

    def note_visit(self, folder: Path) -> None:
        self.host.mark_waiting(folder)
        seen = "UPDATE members SET last_seen = ? WHERE folder = ?"
        with suppress(FioritoError):
            self.ask(lambda to: to.execute(seen, [now_ms(), folder.name]), writes=True)

    def last_seen(self) -> dict[Path, int | None]:
        """Lists the members' folders, in the order of their names."""
        query = "SELECT folder, last_seen FROM members ORDER BY folded"
        rows = self.ask(lambda connection: connection.execute(query).fetchall())
        return {self.host.visitors / folder: seen for folder, seen in rows}

    def add_results_of(self, backed_up: Path) -> None:
        """Adds what the histories cannot give: last visits, and results whose games are deleted."""

        def add(connection: sqlite3.Connection) -> None:
            for id, folder in connection.execute("SELECT id, folder FROM members").fetchall():
                query = "SELECT id, last_seen FROM members WHERE folder = ?"
                for then, seen in other.execute(query, [folder]).fetchall():
                    results.store(connection, id, *results.in_club(other, then))
                    seeing = "UPDATE members SET last_seen = coalesce(last_seen, ?) WHERE id = ?"
                    connection.execute(seeing, [seen, id])

        with closing(sqlite3.connect(backed_up)) as other:
            if _version(other):
                self.ask(add, writes=True)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def _holder(connection: sqlite3.Connection, name: str) -> str | None:
    query = "SELECT folder FROM members WHERE folded = ?"
    found = connection.execute(query, [members.folded(name)]).fetchone()
    return str(found[0]) if found else None


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _identity(path: Path) -> int | None:
    return path.stat().st_ino if path.exists() else None
