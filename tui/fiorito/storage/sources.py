"""What a player names on the command line or pastes in: a file, a code, or a stored game."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from fiorito.formats import recognise
from fiorito.formats.content import Content
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home


def fetch(source: str) -> Content:
    if not os.path.exists(source) and (code := recognise.read_code(source)):  # noqa: PTH110
        return code  # Path.exists would raise on a code that is too long for a file's name.
    return files.load(Path(source))


def fetch_or_recall(source: str, home: Home) -> Content:
    """A number is the ID of a stored game, unless a file has that name."""
    if not (source.isascii() and source.isdecimal()) or len(source) > 30 or Path(source).exists():
        return fetch(source)
    history = History(Database.for_reading(home.needed_data()))
    try:
        return history.study(int(source))
    finally:
        history.database.close()


def pasted(text: str, home: Home) -> Content:
    """A guest's text never reaches the file system."""
    if code := recognise.read_code(text):
        return code
    if not home.may_name_paths:
        raise FioritoError(_("That is not a share code, a Tatham game ID or an MBF hex board."))
    return files.load(typed_path(text))


def typed_path(text: str) -> Path:
    """As a person types it, or as a terminal writes a file that is dropped on it."""
    from urllib.parse import unquote

    text = text.replace("\0", "").strip()
    readings = [text.strip("'\"")]
    if readings[0].startswith("file://"):
        readings.insert(0, unquote(re.sub(r"^file://(localhost)?(/(?=\w:))?", "", readings[0])))
    elif os.sep == "/":
        with suppress(ValueError):  # A lone apostrophe is part of the name.
            (unescaped,) = shlex.split(text)
            readings.insert(0, unescaped)
    # Path's own expanduser and exists can raise.
    paths = [os.path.expanduser(reading) for reading in readings]  # noqa: PTH111
    return Path(next(filter(os.path.exists, paths), paths[0]))
