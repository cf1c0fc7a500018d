"""A member's name, and the file in their folder that makes them one."""

import time
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fiorito.formats.text import columns, plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.host import folders
from fiorito.storage.host.folders import Host

LONGEST_NAME = 24


class Member(NamedTuple):
    name: str
    joined_ms: int


def proper(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not (any(map(str.isalnum, name)) and name.isprintable()):
        raise FioritoError(_("A name needs a letter or a digit, and no hidden characters."))
    if len(name) > 2 * LONGEST_NAME or len(columns(name)) > LONGEST_NAME:
        raise FioritoError(_("A name can be {most} characters long.").format(most=LONGEST_NAME))
    return name


def folded(name: str) -> str:
    """Two names are the same if these are."""
    plainest = unicodedata.normalize("NFKC", " ".join(plain(name).split()))
    return unicodedata.normalize("NFKC", plainest.casefold())


def of(folder: Path) -> Member | None:
    with suppress(FioritoError):
        if (values := folders.read(folder / folders.MEMBER, name=str, joined=int)) and values[
            "name"
        ]:
            return Member(proper(values["name"]), values["joined"])
    return None


def write(host: Host, folder: Path, name: str) -> None:
    """With no name, the file stays, so that an older backup does not bring the member back."""
    before = of(folder)
    joined = before.joined_ms if before else time.time_ns() // 1_000_000
    host.mark_waiting(folder)
    host.write(folder / folders.MEMBER, name=name, joined=joined)
    host.mark_waiting(folder)  # Someone may have taken the first mark in between.
