"""The history's file. Whatever is wrong with it, the game gets a database and one clear remark."""

import errno
import sqlite3
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files, home, locks, schema
from fiorito.storage.allowance import Allowance, UsedUp

FILE_NAME = home.HISTORY

_PATIENCE_SECONDS = 3
_TROUBLE = (sqlite3.Error, OSError, schema.NewerVersion, schema.NotOurs, UsedUp)

Write: TypeAlias = Callable[[sqlite3.Connection], object]


class NotSaved(Exception):
    """The player has been told. The write may be tried again."""


class Database:
    def __init__(
        self, folder: Path | None = None, tell: Callable[[str], None] = print, megabytes: int = 0
    ) -> None:
        """With no folder, it lives in memory. `megabytes` is a visitor's allowance."""
        self.folder, self.tell = folder, tell
        self.run = 0
        self.generation = 0
        """Goes up when the file is replaced, after which the ids known so far mean nothing."""
        self.writes = 0
        """Goes up at every write, so that a reader can tell when to read again."""
        self.trouble = ""
        """Why nothing is being saved now, or empty while all is well."""
        self.was_given_work = False
        self._allowance = Allowance(megabytes, tell)
        self._waiting: dict[Hashable, tuple[Write, bool]] = {}
        self._run_lock: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._failing = self._on_disk = self._awaits_file = False
        self._writes_settled = 0
        self._connection = _in_memory()

    @classmethod
    def for_play(
        cls, folder: Path | None, tell: Callable[[str], None], megabytes: int = 0
    ) -> "Database":
        database = cls(folder, tell, megabytes)
        if folder:
            database._open(folder)
        return database

    @classmethod
    def for_reading(cls, folder: Path | None) -> "Database":
        """For commands: nothing is created or set aside, and trouble is an error."""
        database = cls(None, partial(_refuse, folder))
        if folder and (folder / FILE_NAME).exists():
            try:
                database._use(_existing(folder / FILE_NAME))
            except _TROUBLE as error:
                database.tell(reason_for(error))
        return database

    @classmethod
    def for_adding(cls, folder: Path, megabytes: int = 0) -> "Database":
        """For a command that adds games: a missing history is created, and trouble is an error."""
        database = cls(None, partial(_refuse, None if megabytes else folder))
        database._allowance = Allowance(megabytes, lambda _nearly_full: None)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            database._use(_connect(folder / FILE_NAME, _PATIENCE_SECONDS))
        except _TROUBLE as error:
            database.tell(reason_for(error))
        return database

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._failed(error)
            return []

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._awaits_file and self.folder:
                self._reach(self.folder, patience=0)
            with self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                schema.version(connection)  # A newer copy may have migrated it meanwhile.
                with self._allowance.checking(connection):
                    yield connection
        except _TROUBLE as error:
            self._failed(error)
            raise NotSaved from error
        self.writes += 1
        if self._failing:
            self._be_patient(True)

    def store(self, key: Hashable, write: Write, is_work: bool = True) -> None:
        """Writes now or, failing that, at the next chance, in the order given.

        It replaces a waiting write that has the same key, unless the key is None. Unless it
        `is_work`, such as a note of where the player was, losing it needs no word at exit.
        """
        self.was_given_work |= is_work
        self._waiting.pop(key, None)
        self._waiting[object() if key is None else key] = write, is_work
        with suppress(NotSaved):
            self.catch_up()

    def catch_up(self) -> None:
        for key, (write, _is_work) in list(self._waiting.items()):
            # A write about a game that has since been deleted must not hold up the rest.
            with self.writing() as connection, suppress(sqlite3.IntegrityError):
                write(connection)
            self._waiting.pop(key, None)

    @property
    def would_lose_work(self) -> bool:
        waits = any(is_work for _write, is_work in self._waiting.values())
        return waits or (self.was_given_work and not self._on_disk)

    def caught_up(self) -> None:
        """Notes that every move is stored. If all else is too, the trouble is over."""
        if self._on_disk and not (self._failing or self._waiting):
            self.trouble = ""

    def settle(self) -> None:
        """Moves what is stored from SQLite's log into the file, so that a copy of it is whole.

        This waits for the disk, so it is not done at every move. Another program's reading can
        hold some back, for the next call.
        """
        if self._writes_settled != self.writes:
            with suppress(sqlite3.Error):
                [(busy, logged, moved)] = self._connection.execute("PRAGMA wal_checkpoint")
                if not busy and logged == moved:
                    self._writes_settled = self.writes

    def is_playing(self, run: int | None) -> bool:
        """Whether that is the number of another run, which is still going."""
        elsewhere = isinstance(run, int) and run != self.run
        return bool(elsewhere and self.folder and locks.is_taken(self.folder, run or 0))

    def close(self) -> None:
        self.settle()
        self._connection.close()
        if self._run_lock:
            self._run_lock.close()

    def _use(self, connection: sqlite3.Connection, on_disk: bool = False) -> None:
        self._connection.close()
        self._connection, self._on_disk = connection, on_disk

    def _open(self, folder: Path, may_repair: bool = True) -> None:
        path = folder / FILE_NAME
        try:
            self._reach(folder, _PATIENCE_SECONDS)
        except _TROUBLE as error:
            self._use(_in_memory())
            if is_damage(error) and may_repair:
                self._set_aside(folder)
                return
            with suppress(*_TROUBLE), closing(_existing(path)) as stored:
                if not locks.is_busy(error):
                    stored.backup(self._connection)  # The past can still be looked at.
            self._awaits_file = locks.is_busy(error) or _is_full(error)
            self._be_patient(False)
            self._complain(error)
        # Whoever had this run's number before has gone.
        freeing = "UPDATE games SET seat = NULL WHERE result = 'unfinished' AND seat = ?"
        self.store(None, lambda connection: connection.execute(freeing, [self.run]), is_work=False)

    def _reach(self, folder: Path, patience: float) -> None:
        path = folder / FILE_NAME
        if self._run_lock is None:
            self.run, self._run_lock = locks.take(folder)
        self._identity = _identity(path)
        self._use(_connect(path, patience), on_disk=True)
        self._identity, self._awaits_file = _identity(path), False

    def _set_aside(self, folder: Path) -> None:
        path = folder / FILE_NAME
        self._connection.close()
        self.generation += 1
        self._awaits_file = False
        with suppress(*_TROUBLE), closing(locks.lock(folder, "repair", _PATIENCE_SECONDS)):
            # Another copy may have been quicker, and then this is already the new file.
            if _identity(path) == self._identity:
                aside = f"history.damaged-{time.time_ns() // 1000}.sqlite3"
                for suffix in ("-wal", "-shm", ""):
                    with suppress(FileNotFoundError):
                        Path(f"{path}{suffix}").rename(folder / f"{aside}{suffix}")
                message = _(
                    "The history is damaged, so the game is not saving to it. "
                    "It is kept as {name}, and a new history begins."
                )
                self.tell(message.format(name=aside))
        self._open(folder, may_repair=False)

    def _failed(self, error: Exception) -> None:
        if self.folder is None:
            self.tell(reason_for(error))
        elif is_damage(error) and not self.generation:
            self._set_aside(self.folder)
        else:
            self._be_patient(False)
            self._complain(error)

    def _be_patient(self, patient: bool) -> None:
        """A file that stays busy must not hold up every move."""
        self._failing = not patient
        self._connection.execute(f"PRAGMA busy_timeout = {1000 * _PATIENCE_SECONDS * patient}")

    def _complain(self, error: Exception) -> None:
        if not self.trouble:
            self.tell(_("The game is not saving. {reason}").format(reason=reason_for(error)))
        self.trouble = reason_for(error)


def _refuse(folder: Path | None, reason: str) -> None:
    raise FioritoError(f"{folder / FILE_NAME}: {reason}" if folder else reason)


def _text(stored: bytes) -> str:
    """One value that is not UTF-8 must not fail a whole query."""
    return stored.decode(errors="replace")


def _in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.text_factory = _text
    connection.execute("PRAGMA foreign_keys = ON")
    schema.migrate(connection)
    return connection


def _connect(path: Path, patience: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    connection.text_factory = _text
    try:
        _start_logging(connection, patience)
        # A commit then survives any end of the program without waiting for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        schema.migrate(connection)
    except _TROUBLE:
        connection.close()
        raise
    return connection


def _start_logging(connection: sqlite3.Connection, patience: float) -> None:
    """SQLite does not wait for this switch by itself when two copies make it at once."""
    deadline = time.monotonic() + patience
    while True:
        try:
            schema.version(connection)  # First, so that a file not ours to change is untouched.
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not locks.is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def copy(path: Path, to: Path) -> None:
    """Copies any of our databases as it is at one instant, even while it is being written to."""
    with closing(sqlite3.connect(to)) as copied:
        try:
            with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as stored:
                _back_up(stored, copied)
        except sqlite3.OperationalError as error:
            if locks.is_busy(error):
                raise
            with closing(_read_only(path)) as stored:
                _back_up(stored, copied)
        copied.execute("PRAGMA journal_mode = DELETE")


def _back_up(stored: sqlite3.Connection, copied: sqlite3.Connection) -> None:
    # Python's backup would wait for ever on a locked file, and this fails instead.
    stored.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    stored.backup(copied)


def _read_only(path: Path) -> sqlite3.Connection:
    """In a read-only folder or on a full disk, SQLite must be told to make no helper files."""
    log = Path(f"{path}-wal")
    mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)


def _existing(path: Path) -> sqlite3.Connection:
    try:
        if not path.is_file():
            raise FileNotFoundError
        return _connect(path, _PATIENCE_SECONDS)
    except sqlite3.OperationalError as error:
        if locks.is_busy(error):
            raise
    with closing(_read_only(path)) as stored:
        schema.version(stored)
        stored.backup(copied := _in_memory())
    schema.migrate(copied)
    return copied


def _identity(path: Path) -> int | None:
    return path.stat().st_ino if path.exists() else None


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return damaged or isinstance(error, schema.NotOurs)


def _is_full(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    no_space = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return no_space or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def reason_for(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, UsedUp):
        return _("Your room on this host is full. To make room, delete some games in History.")
    if isinstance(error, schema.NewerVersion):
        return _("The history is from a newer version, and is left untouched. Please upgrade.")
    if isinstance(error, OSError):
        return _("The data folder cannot be used: {reason}").format(reason=files.explain(error))
    if is_damage(error):
        return _("The history is damaged.")
    if locks.is_busy(error):
        return _("Another program is holding the history.")
    if _is_full(error):
        return _("The disk is full, or cannot be written to.")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return _("The data folder is read-only.")
    return _("The history cannot be used: {reason}").format(reason=f"{error}.")
