"""A cookie says who a browser is, and where its games are kept."""

import re
import secrets
import shutil
from collections.abc import Container
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

COOKIE = "fiorito"
COOKIE_SECONDS = 400 * 24 * 3600
MOST_REMEMBERED = 1000
MEGABYTES_EACH = 4


def new_cookie() -> str:
    return secrets.token_urlsafe(32)


def name_of(cookie: str | None) -> str | None:
    """Returns a digest, so that no cookie becomes a path and no folder reveals a cookie."""
    if cookie and re.fullmatch(r"[A-Za-z0-9_-]{43}", cookie):
        return sha256(cookie.encode()).hexdigest()[:32]
    return None


def make_room(folder: Path, name: str, playing: Container[str]) -> None:
    """Notes the visit, and forgets those who have stayed away longest."""
    with suppress(OSError):  # The game itself tells the visitor if it cannot save.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / name).mkdir(exist_ok=True)
        (folder / name).touch()
        homes = [home for home in folder.iterdir() if re.fullmatch(r"[0-9a-f]{32}", home.name)]
        if len(homes) > MOST_REMEMBERED:
            away = [home for home in homes if home.name != name and home.name not in playing]
            for home in sorted(away, key=lambda home: home.stat().st_mtime)[
                : len(homes) - MOST_REMEMBERED
            ]:
                shutil.rmtree(home)
