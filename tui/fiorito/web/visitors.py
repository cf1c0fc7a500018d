"""A cookie or a key says who a visitor is, and each visitor has a folder on the host.

Nothing that a visitor made is ever removed. A host is protected by refusing: each visitor has an
allowance, and a newcomer gets no folder while the disk is short.

Someone who only looks in should leave nothing behind, so a new folder carries a mark. That only
says where to look. Whether the folder may go is decided from what is in it, by a list of what is
known to be worthless, so that any file, table or key that is not listed here keeps it.
"""

import errno
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from fiorito.storage import locks, schema
from fiorito.storage.database import FILE_NAME
from fiorito.storage.host import folders

COOKIE = "fiorito"
COOKIE_SECONDS = 400 * 24 * 3600

_MARK = "has-not-played"
# They are removed in this order, so that a kill leaves no half of a history, and leaves the mark.
_HISTORY_FILES = [FILE_NAME + ending for ending in ("", "-wal", "-shm", "-journal")]
_WORTHLESS_ROWS = {"memory": "key = 'level' OR key GLOB 'left*' AND value NOT GLOB '*PFP[0-9]-*'"}
"""These say only where the player was. A friend's position must outlast a reload."""
_BYTES_KEPT_FREE = 500 << 20
_PATIENCE_SECONDS = 10
# A browser also names those that it descends from, so the order matters.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac")}
_SYSTEMS |= {"CrOS": "ChromeOS", "Linux": "Linux"}


def new_cookie() -> str:
    return secrets.token_urlsafe(32)


def name_of(cookie: str | None) -> str | None:
    """Returns a digest, so that no cookie becomes a path and no folder reveals a cookie."""
    if cookie and re.fullmatch(r"[A-Za-z0-9_-]{43}", cookie):
        return sha256(cookie.encode()).hexdigest()[:32]
    return None


def kind_of_browser(user_agent: str) -> str:
    """Gives a few known words, which are enough for a player to tell their devices apart."""
    found = (
        next((name for sign, name in names.items() if sign in user_agent[:500]), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found)) or "Web"


def has_only_looked(folder: Path) -> bool:
    return (folder / _MARK).exists()


def has_room_for(folder: Path) -> bool:
    """The last of the disk is for those who already have a folder."""
    with suppress(OSError):  # The game itself tells the visitor if it cannot save.
        if not folder.exists():
            disk = shutil.disk_usage(next(filter(Path.exists, folder.parents)))
            return disk.free >= min(_BYTES_KEPT_FREE, disk.total // 10)
    return True


@contextmanager
def staying(folder: Path) -> Iterator[bool]:
    """Keeps the folder from removal during a visit. Yields False if there is no room for it."""
    try:
        with ExitStack() as held:
            try:
                held.enter_context(closing(locks.share(*_lock_of(folder), _PATIENCE_SECONDS)))
            except (OSError, sqlite3.Error) as error:
                # Where no lock can be made, nothing can be removed either.
                if locks.is_busy(error):
                    raise folders.busy() from None
            yield has_room_for(folder) and _make(folder)
    finally:
        # The others are those of games that were killed.
        for mark in list(folder.parent.glob(f"{'[0-9a-f]' * 32}/{_MARK}")):
            with suppress(OSError, sqlite3.Error, schema.NewerVersion, schema.NotOurs):
                _remove_if_worthless(mark.parent)


def _lock_of(folder: Path) -> tuple[Path, str]:
    """The lock must outlive the folder. So there is a fixed set, and a few folders share each."""
    return folder.parent.parent, f"visitors-{folder.name[:3]}"


def _make(folder: Path) -> bool:
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir()
        (folder / _MARK).touch()
    except OSError as error:  # A quota does not show in the disk's free space.
        return folder.is_dir() or error.errno not in (errno.ENOSPC, errno.EDQUOT)
    return True


def _remove_if_worthless(folder: Path) -> None:
    """Raises if the folder is in use or cannot be read, and then it stays."""
    with closing(locks.lock(*_lock_of(folder))):
        runs = list(folder.glob("seats/*"))
        worthless = [
            *(folder / name for name in _HISTORY_FILES),
            *(run for run in runs if run.name.isdecimal()),
        ]
        found = {*folder.iterdir(), *runs} - {folder / "seats", folder / _MARK}
        # A game that the host starts on this folder is no visit, but it takes a run's lock.
        if any(run in worthless and locks.is_taken(folder, int(run.name)) for run in runs):
            return
        if found.difference(worthless) or _holds_anything(folder / FILE_NAME):
            (folder / _MARK).unlink()
            return
        for path in worthless:
            path.unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            (folder / "seats").rmdir()
        (folder / _MARK).unlink()
        folder.rmdir()


def _holds_anything(path: Path) -> bool:
    if not path.exists():
        return False
    with closing(sqlite3.connect(path, timeout=0)) as history:
        # Reading then fails if any other program has the history open.
        history.execute("PRAGMA locking_mode = EXCLUSIVE")
        schema.version(history)
        tables = history.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return any(
            history.execute(
                f'SELECT 1 FROM "{table}" WHERE ({_WORTHLESS_ROWS.get(table, 0)}) IS NOT 1'
            ).fetchone()
            for (table,) in tables
        )
