"""This reads every format but a screenshot, and tells them apart by their content."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple, TypeAlias

from fiorito.formats import archives, pasted, unread
from fiorito.formats.boards import level_file, mbf, own_position, puzzle_file
from fiorito.formats.content import Coded, Content, LoadedPosition, size_of, with_remarks
from fiorito.formats.grids.legend import NO_MARKS, Legend, Marks
from fiorito.formats.limits import (
    MAX_CELLS,
    MAX_FILE_MB,
    MAX_ITEMS,
    MEGABYTE,
    too_large,
    too_many,
)
from fiorito.formats.replays import avf, evf, own_replay, rawvf, rmv
from fiorito.formats.text import decode
from fiorito.game.errors import FioritoError
from fiorito.game.puzzle import Puzzle
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import _

_BINARY = re.compile(
    rb"(?!\xff\xfe|\xfe\xff|\0\0\xfe\xff).*(?:[\1-\x08\x0e-\x19\x1c-\x1f]|\0(?:..)*\0)", re.DOTALL
)
"""Text does not begin with a control code, and only UTF-16 has NULs, at every other byte."""
_Reader: TypeAlias = Callable[[str], Iterator[Content]]


class Item(NamedTuple):
    """This is one of the boards, positions or replays in a file."""

    content: Content | FioritoError
    """One unreadable file in an archive does not keep the others from being read."""
    name: str = ""
    """This is its file's name inside an archive."""


def read_all(
    data: bytes, extension: str = "", marks: Marks = NO_MARKS, one_grid: bool = False
) -> list[Item]:
    """Returns at least one item. The extension only helps to name what is wrong with a file.

    `marks` say what a grid's marks mean. With `one_grid`, nothing parts a grid's rows.
    """
    items, cells = [], 0
    for item in _items(data, extension, partial(pasted.read, marks=marks, one_grid=one_grid)):
        items.append(item)
        cells += 0 if isinstance(item.content, FioritoError) else size_of(item.content).area
        if len(items) > MAX_ITEMS or cells > MAX_CELLS:
            raise too_many()
    if not items:
        raise FioritoError(_("The file is empty."))
    return items


def read(data: bytes, extension: str = "") -> Content:
    """Reads a file that must hold one thing only."""
    (content, _name), *others = read_all(data, extension)
    if others:
        raise FioritoError(_not_one(1 + len(others)))
    if isinstance(content, FioritoError):
        raise content
    return content


def first_of(items: list[Item], in_a_file: bool) -> Content:
    """Whoever needs one thing gets the first, and is told that there were others."""
    (content, name), count = items[0], len(items)
    advice = [how_to_choose(count)] if in_a_file and count > 1 else []
    if isinstance(content, FioritoError):
        raise FioritoError(" ".join([f"{name}: {content}", *advice]))
    if count == 1:
        return content
    if isinstance(content, Replay | Puzzle):  # These have no place for a remark.
        raise FioritoError(" ".join([_not_one(count), *advice]))
    return with_remarks(content, _("This is the first of {count}.").format(count=count), *advice)


def how_to_choose(count: int) -> str:
    return _("To choose one, add #1 to #{count} to the file's name.").format(count=count)


def _not_one(count: int) -> str:
    return _("It holds {count} items, not one.").format(count=count)


def read_code(text: str) -> Coded | None:
    """Reads the first code or link in the text. Returns None if there is none."""
    return next(iter(pasted.read_codes(text, Legend())), None)


def _items(data: bytes, extension: str, typed: _Reader) -> Iterator[Item]:
    if not archives.recognises(file := BytesIO(data)):
        yield from map(Item, _contents(data, extension, typed))
        return
    unread.refuse_known(data)
    unpacked = 0
    for name, member in archives.members(file, MAX_ITEMS):
        if isinstance(member, FioritoError):
            yield Item(member, name)
            continue
        if (unpacked := unpacked + len(member)) > MAX_FILE_MB * MEGABYTE:
            raise too_large()
        try:
            if archives.recognises(BytesIO(member)):
                raise FioritoError(_("It is an archive inside an archive: unzip it first."))
            for content in _contents(member, PurePosixPath(name).suffix.lower(), typed):
                yield Item(content, name)
        except FioritoError as error:
            yield Item(error, name)


def _contents(data: bytes, extension: str, typed: _Reader) -> Iterator[Content]:
    with suppress(FioritoError):
        return iter([Setup.of_layout(mbf.read(data))])
    unread.refuse_known(data)
    if data.startswith(rmv.SIGNATURE):
        return iter([rmv.read(data)])
    if _BINARY.match(data[:8]):
        unread.refuse_by_name(extension)
        try:
            return iter([_binary(data, extension)])
        except FioritoError:
            archives.refuse_a_cut_set(data, extension)
            raise
    return _text(data, extension, typed)


def _text(data: bytes, extension: str, typed: _Reader) -> Iterator[Content]:
    text = decode(data)
    if not text.strip():
        raise FioritoError(_("The file is empty."))
    # A name in an unknown code page must reach the reader as the bytes that it was.
    raw = text.encode() if 0 in data[:8] else data.removeprefix(BOM_UTF8)
    if own_replay.recognises(text):
        yield own_replay.read(text)
    elif own_position.recognises(text):
        yield LoadedPosition(own_position.read(text))
    elif puzzle_file.recognises(text):
        yield from map(puzzle_file.read, puzzle_file.parts(text))
    elif level_file.recognises_outline(text):
        yield level_file.read_outline(text)
    elif rawvf.recognises(raw) and len(level_file.header(text)[0]) != 5:
        yield rawvf.read(raw)
    else:
        try:
            yield from typed(text)
        except FioritoError:
            unread.refuse_by_name(extension)
            if extension not in _BY_EXTENSION or mbf.is_hex(text):
                raise
            yield _BY_EXTENSION[extension](data)


_BY_EXTENSION: dict[str, Callable[[bytes], Content]] = {
    ".avf": avf.read,
    ".evf": evf.read,
    ".rmv": rmv.read,
    ".rawvf": rawvf.read,
    **dict.fromkeys((".mbf", ".abf"), lambda data: Setup.of_layout(mbf.read(data))),
}


def _binary(data: bytes, extension: str) -> Content:
    """These formats have no signature, so each that it could be is tried."""
    mines = int.from_bytes(data[2:4])
    likely = {
        ".avf": avf.recognises(data),
        ".evf": data[0] <= evf.NEWEST
        and any(data[:8])
        and not (mines < 256 and len(data) == 4 + 2 * mines),
        ".mbf": len(data) > 3 and 0 < mines < data[0] * data[1] > len(data) / 4,
    }
    names = [name for name in likely if likely[name]] or [".avf"] * avf.begins(data)
    for name in names:
        with suppress(FioritoError):
            return _BY_EXTENSION[name](data)
    for name in [extension] if extension in _BY_EXTENSION else names:
        return _BY_EXTENSION[name](data)
    raise FioritoError(_("The format is unknown: it is not text, nor MBF, EVF, AVF or RMV."))
