"""Which copies of the program are running on a data folder.

Each holds a lock on one numbered file, which the system releases however the program ends. The
locks are SQLite's, because those work on every platform.
"""

import sqlite3
from contextlib import closing
from pathlib import Path


def is_busy(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)


def lock(folder: Path, name: object, patience: float = 0) -> sqlite3.Connection:
    """Held by one holder alone, until the connection is closed."""
    return _hold(folder, name, patience, "BEGIN EXCLUSIVE")


def share(folder: Path, name: object, patience: float) -> sqlite3.Connection:
    """Any number may hold this at once, and meanwhile `lock` fails."""
    return _hold(folder, name, patience, "BEGIN; SELECT * FROM sqlite_master")


def _hold(folder: Path, name: object, patience: float, beginning: str) -> sqlite3.Connection:
    (folder / "seats").mkdir(parents=True, exist_ok=True)
    path = folder / "seats" / str(name)
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        connection.executescript(f"PRAGMA journal_mode = OFF; {beginning}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def take(folder: Path) -> tuple[int, sqlite3.Connection]:
    run = 1
    while True:
        try:
            return run, lock(folder, run)
        except sqlite3.DatabaseError as error:
            if not is_busy(error) and error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
        run += 1


def is_taken(folder: Path, run: int) -> bool:
    try:
        with closing(sqlite3.connect(folder / "seats" / str(run), timeout=0)) as probe:
            probe.execute("SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        return is_busy(error)
    return False
