"""A cookie says who a browser is, and each visitor has a folder while there is room for it.

A new folder carries a mark until a game has been played in it. Only unmarked folders count as
places, so no number of people who just look in can push out anybody's history.
"""

import re
import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from fiorito.storage import locks
from fiorito.storage.database import FILE_NAME

COOKIE = "fiorito"
COOKIE_SECONDS = 400 * 24 * 3600
MOST_REMEMBERED = 1000
MEGABYTES_EACH = 4

_MARK = "has-not-played"
_SECONDS_TO_START = 60


def new_cookie() -> str:
    return secrets.token_urlsafe(32)


def name_of(cookie: str | None) -> str | None:
    """Returns a digest, so that no cookie becomes a path and no folder reveals a cookie."""
    if cookie and re.fullmatch(r"[A-Za-z0-9_-]{43}", cookie):
        return sha256(cookie.encode()).hexdigest()[:32]
    return None


@contextmanager
def staying(folder: Path) -> Iterator[None]:
    """Notes a visit to this folder, and afterwards keeps the number of its neighbours in bounds."""
    with suppress(OSError):  # The game itself tells the visitor if it cannot save.
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not folder.exists():
            folder.mkdir()
            (folder / _MARK).touch()
        folder.touch()
    try:
        yield
    finally:
        with suppress(OSError):
            if _is_newcomer(folder) and not _is_in_use(folder) and not _holds_anything(folder):
                shutil.rmtree(folder)
        with suppress(OSError):
            _make_room(folder)


def _make_room(own: Path) -> None:
    """Forgets those who have stayed away longest, and first of all those who never played."""
    visited = {}
    for folder in own.parent.iterdir():
        with suppress(OSError):  # Another visitor's game may be making room too.
            if re.fullmatch(r"[0-9a-f]{32}", folder.name):
                visited[folder] = folder.stat().st_mtime
    if len(visited) <= MOST_REMEMBERED:
        return
    oldest_first = sorted(visited, key=visited.__getitem__)
    newcomers = dict.fromkeys(filter(_is_newcomer, oldest_first))
    players = [folder for folder in oldest_first if folder not in newcomers]
    # A game that has only just started holds no lock yet.
    settled = [folder for folder in newcomers if time.time() - visited[folder] > _SECONDS_TO_START]
    _forget(settled, len(visited) - MOST_REMEMBERED)
    _forget([folder for folder in players if folder != own], len(players) - MOST_REMEMBERED)


def _forget(folders: list[Path], count: int) -> None:
    for folder in folders:
        if count > 0 and not _is_in_use(folder):
            shutil.rmtree(folder, ignore_errors=True)
            count -= 1


def _is_newcomer(folder: Path) -> bool:
    """The history has the last word, since a game that was killed could not remove its mark."""
    if (folder / _MARK).exists() and _finds(folder, "SELECT 1 FROM games"):
        (folder / _MARK).unlink(missing_ok=True)
    return (folder / _MARK).exists()


def _is_in_use(folder: Path) -> bool:
    seats = (int(seat.name) for seat in folder.glob("seats/*") if seat.name.isdecimal())
    return any(locks.is_taken(folder, seat) for seat in seats)


def _holds_anything(folder: Path) -> bool:
    """Every start notes the level, so that alone is not worth keeping."""
    remembered = "SELECT 1 FROM memory WHERE key != 'level'"
    return (folder / "settings.toml").exists() or _finds(folder, remembered)


def _finds(folder: Path, query: str) -> bool:
    """A history that cannot be read may hold anything."""
    if not (folder / FILE_NAME).exists():
        return False
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as history:
            is_set_up = history.execute("SELECT 1 FROM sqlite_master").fetchone()
            return bool(is_set_up and history.execute(query).fetchone())
    except sqlite3.Error:
        return True
