"""This module tells the formats apart by their content."""

import re
from collections.abc import Callable
from contextlib import suppress

from fiorito.formats import (
    avf,
    evf,
    layout,
    level_file,
    mbf,
    own_position,
    own_replay,
    position_code,
    position_file,
    rawvf,
    rmv,
    share_code,
    tatham,
)
from fiorito.formats.content import Content, Seen
from fiorito.formats.text import decode, is_utf8
from fiorito.game.diagram import Diagram
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_OUR_LINK = re.compile(r"""https?://[^\s?]*\?(?:\S*?&)?code=([\w\s-]+)""", re.ASCII)
_CODE_IN_A_SENTENCE = re.compile(r"(?<=[^\w-])PFP?\d{1,3}-[\w-]{8,}", re.ASCII)
# A sentence in a chat leaves these around a code. No code begins or ends with one.
_OPENERS, _CLOSERS = " \t\r\n\"'`<([«“‘", " \t\r\n\"'`>)]»”’.,;!?…"


def read(data: bytes, extension: str = "") -> Content:
    """The extension only helps to name what is wrong with a file that no format accepts."""
    if data.startswith(rmv.SIGNATURE):
        return rmv.read(data)
    with suppress(FioritoError):
        return Setup.of_layout(mbf.read(data))
    if _CONTROL.search(decode(data[:400])[:8]) or data.startswith(b"\0\0\0\0"):
        return _binary(data, extension)
    text = decode(data)
    if not text.strip():
        raise FioritoError(_("The file is empty."))
    if own_replay.recognises(text):
        return own_replay.read(text)
    if own_position.recognises(text):
        return Seen(own_position.read(text))
    if position_file.recognises(text):
        position, board = position_file.read(text)
        return Seen(Diagram.of(position), board)
    # A name in an unknown code page must reach the reader as the bytes that it was.
    raw = text.encode() if is_utf8(data) or 0 in data[:8] else data
    if rawvf.recognises(raw) and len(level_file.header(text)[0]) != 5:
        return rawvf.read(raw)
    if code := read_code(text):
        return code
    try:
        return _level_or_layout(text)
    except FioritoError:
        if extension in _BY_EXTENSION:
            return _BY_EXTENSION[extension](data)
        raise


def read_code(text: str) -> Setup | Seen | None:
    """Reads a board that is one line of text. Returns None if the text is nothing of the kind."""
    bare = text.lstrip().lstrip(_OPENERS).rstrip().rstrip(_CLOSERS)
    if link := _OUR_LINK.match(bare):
        text = bare = link[1]
    if inside := _CODE_IN_A_SENTENCE.search(bare, 0, 500_000):
        bare = inside[0]
    if position_code.recognises(bare):
        return Seen(position_code.read(bare), is_question=True)
    if share_code.recognises(bare):
        return share_code.read(bare)
    if tatham.recognises(bare):
        return tatham.read(bare)
    # In a layout a dot is a cell, and what is left without it could pass for hex.
    if mbf.is_hex(bare) and mbf.can_only_be_hex(bare):
        text = bare
    if mbf.is_hex(text):
        try:
            return Setup.of_layout(mbf.read_hex(text))
        except FioritoError:
            if mbf.can_only_be_hex(text):
                raise
    return None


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


def _level_or_layout(text: str) -> Content:
    numbers, _drawing = level_file.header(text)
    try:
        rows = layout.rows(text)
    except FioritoError:
        if len(numbers) == 5:
            return level_file.read(text)
        raise
    if layout.is_grid(rows):
        if not numbers or (len(rows) > 1 and "*" in text):
            return Setup.of_layout(layout.read(rows))
        # A line of numbers may be either. It is a layout only if all its numbers are right,
        # and a lone "9 9 1 1 9" is a level although 9 can spell a mine.
        if len(rows) > 1 or 9 not in numbers:
            with suppress(FioritoError):
                return Setup.of_layout(layout.read(rows))
    if len(numbers) == 5 and -1 not in numbers[:4] and 0 not in numbers[:2]:
        return level_file.read(text)
    if numbers and (len(rows) == 1 or max(numbers) > 9 or not layout.has_grid(rows[1:])):
        return level_file.read(text)
    if layout.has_grid(rows):
        return Setup.of_layout(layout.read(rows))
    raise FioritoError(
        _("This is neither a level (the first line needs five numbers) nor a grid of mines.")
    )
