"""What a player names on the command line or pastes in: a file, a text, or a stored game."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from fiorito.formats import recognise
from fiorito.formats.content import Content
from fiorito.formats.grids.legend import NO_MARKS, Marks
from fiorito.formats.recognise import Item
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home

STANDARD_INPUT = "-"
_LONGEST_LABEL, _LONGEST_PATH = 200, 10_000
_ONE_OF_SEVERAL = re.compile(r"(.+)#([0-9]{1,6})")
_NO_PATH = re.compile(r"\S\s*[\r\n]\s*\S|\[\s*[\[\"']|\|\||^\s*https?://")
"""Only a board is written in several lines, as an array, with spoilers or as a link."""
_CELLS = re.compile(r"(?!\d+x\d+(?:x\d+)?$)(?:[-0-9?*#_.,;|/xXHUF]|\\n|[^\w\0-\x7f])+")
_NOT_IN_A_NAME = re.compile(r"\?|[^\0-\x7f]|[0-8][*#_xXH]|[*#_xXH][0-8]|[*.]/\.*\*|\*\.+/")


def _may_be_cells(text: str) -> bool:
    """A short word, such as foo, could pass for a row of cells, and is more likely a path."""
    word = text.strip()
    return len(word.split()) > 1 or bool(_CELLS.fullmatch(word) and _NOT_IN_A_NAME.search(word))


def fetch_all(source: str, marks: Marks = NO_MARKS) -> list[Item]:
    """The source is a path, `-` for standard input, or the text itself."""
    if source == STANDARD_INPUT:
        with files.naming(label(source)):
            return files.items_in(files.read_brought(sys.stdin.buffer), "", marks)
    return _file_or_text(Path(source), source, marks)


def fetch(source: str, marks: Marks = NO_MARKS) -> Content:
    items = fetch_all(source, marks)
    with files.naming(label(source)):
        return recognise.first_of(items, os.path.isfile(source))  # noqa: PTH113


def label(source: str) -> str:
    """Returns what to call a source in a message."""
    if source == STANDARD_INPUT:
        return _("standard input")
    line, *others = source.strip().splitlines() or [""]
    return plain(line[:_LONGEST_LABEL]) + "..." * bool(others or line[_LONGEST_LABEL:])


def _file_or_text(path: Path, text: str, marks: Marks) -> list[Item]:
    # Path.exists would raise on a code that is too long for a file's name.
    if os.path.exists(path):  # noqa: PTH110
        return files.load_all(path, marks)
    if (chosen := _ONE_OF_SEVERAL.fullmatch(str(path))) and os.path.exists(chosen[1]):  # noqa: PTH110
        items, number = files.load_all(Path(chosen[1]), marks), int(chosen[2])
        if not 1 <= number <= len(items):
            raise FioritoError(plain(f"{chosen[1]}: {recognise.how_to_choose(len(items))}"))
        return [items[number - 1]]
    if _NO_PATH.search(text) or recognise.read_code(text):
        return _read_text(text, marks)
    if marks or _may_be_cells(text):
        with suppress(FioritoError):
            return _read_text(text, marks)
    return files.load_all(path, marks)


def _read_text(text: str, marks: Marks) -> list[Item]:
    return recognise.read_all(text.encode(errors="replace"), marks=marks)


def fetch_or_recall(source: str, home: Home, marks: Marks = NO_MARKS) -> Content:
    """A number is the ID of a stored game, unless a file has that name."""
    if not (source.isascii() and source.isdecimal()) or len(source) > 30 or Path(source).exists():
        return fetch(source, marks)
    history = History(Database.for_reading(home.needed_data()))
    try:
        return history.study(int(source))
    finally:
        history.database.close()


def pasted(text: str, home: Home, marks: Marks = NO_MARKS) -> Content:
    """A guest's text never reaches the file system."""
    if home.may_name_paths:
        path = typed_path(text)
        return recognise.first_of(_file_or_text(path, text, marks), os.path.isfile(path))  # noqa: PTH113
    if not (_NO_PATH.search(text) or _may_be_cells(text) or recognise.read_code(text)):
        raise FioritoError(_("That is not a share code, a link, a board or a position."))
    return recognise.first_of(_read_text(text, marks), in_a_file=False)


def typed_path(text: str) -> Path:
    """As a person types it, or as a terminal writes a file that is dropped on it."""
    from urllib.parse import unquote

    text = text.replace("\0", "").strip()
    readings = [text.strip("'\"")]
    if readings[0].startswith("file://"):
        readings.insert(0, unquote(re.sub(r"^file://(localhost)?(/(?=\w:))?", "", readings[0])))
    elif os.sep == "/" and len(text) < _LONGEST_PATH:
        with suppress(ValueError):  # A lone apostrophe is part of the name.
            (unescaped,) = shlex.split(text)
            readings.insert(0, unescaped)
    # Path's own expanduser and exists can raise.
    paths = [os.path.expanduser(reading) for reading in readings]  # noqa: PTH111
    return Path(next(filter(os.path.exists, paths), paths[0]))
