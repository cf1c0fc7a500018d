"""The club's secret, its join code, and the codes that link a device. Guessing is held back."""

import re
import secrets
import sqlite3
import unicodedata
from collections.abc import Callable
from pathlib import Path

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.host import folders
from fiorito.storage.host.club import Club, now_ms
from fiorito.storage.host.folders import Host

MINUTES = 10
"""A link's code is good for this long, and a wrong code is remembered for this long."""
_WRONG_FROM_A_DEVICE, _WRONG_FROM_ALL = 5, 100
"""A cookie costs nothing, so the second limit is the one that guards the 850 billion codes."""
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(_LETTERS) for _place in range(length))


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def as_typed(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()


def _keys(host: Host) -> dict[str, str] | None:
    return folders.read(host.keys, secret=str, code=str)


def secret(host: Host) -> str:
    if not (keys := _keys(host)):
        with host.alone("keys"):
            if not (keys := _keys(host)):
                host.write(host.keys, **(keys := {"secret": secrets.token_hex(32), "code": ""}))
    return keys["secret"]


def join_code(host: Host) -> str:
    """It is empty if anyone may join."""
    return keys["code"] if (keys := _keys(host)) else ""


def set_join_code(host: Host, code: str) -> None:
    host.write(host.keys, secret=secret(host), code=code)


def check_join_code(club: Club, device: str, typed: str) -> None:
    if code := join_code(club.host):
        is_right = secrets.compare_digest(code.encode(), as_typed(typed).encode())
        if not _attempt(club, device, lambda _connection: code * is_right):
            raise FioritoError(_("That is not the join code. Ask the host for it."))


def offer_link(club: Club, folder: Path) -> str:
    """Gives a code for joining this folder, which takes the place of any earlier one."""
    code = new_code()

    def offer(connection: sqlite3.Connection) -> None:
        now = now_ms()
        connection.execute("DELETE FROM codes WHERE folder = ? OR expires < ?", [folder.name, now])
        connection.execute(
            "INSERT INTO codes VALUES (?, ?, ?)", [code, folder.name, now + MINUTES * 60_000]
        )

    club.ask(offer, writes=True)
    return shown(code)


def take_link(club: Club, own: Path, device: str, typed: str) -> Path:
    """Uses a code up, and gives the folder that it was for."""

    def take(connection: sqlite3.Connection) -> str:
        code = as_typed(typed)
        query = "SELECT folder FROM codes WHERE code = ? AND expires >= ?"
        (folder,) = connection.execute(query, [code, now_ms()]).fetchone() or [""]
        if folder != own.name:
            connection.execute("DELETE FROM codes WHERE code = ?", [code])
        return str(folder)

    if folder := _attempt(club, device, take):
        return club.host.visitors / folder
    raise FioritoError(_("That code is wrong, or is no longer good."))


def _attempt(club: Club, device: str, check: Callable[[sqlite3.Connection], str]) -> str:
    """Gives what `check` does, which is empty for a wrong code."""

    def attempt(connection: sqlite3.Connection) -> str:
        now = now_ms()
        connection.execute("DELETE FROM wrong_codes WHERE at < ?", [now - MINUTES * 60_000])
        query = "SELECT total(device = ?), count(*) FROM wrong_codes"
        own, from_all = connection.execute(query, [device]).fetchone()
        if own >= _WRONG_FROM_A_DEVICE or from_all >= _WRONG_FROM_ALL:
            message = _("Too many wrong codes were typed. Try again in {minutes} minutes.")
            raise FioritoError(message.format(minutes=MINUTES))
        if not (found := check(connection)):
            connection.execute("INSERT INTO wrong_codes VALUES (?, ?)", [device, now])
        return found

    return club.ask(attempt, writes=True)
