"""This module decodes text as people save it, and makes text safe to show."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_DOS_FRAME = re.compile(rb"[\xb0-\xdf]{2}")
_WINDOWS_ACCENT = re.compile(rb"[A-Za-z][\xe0-\xfc]|[\xe0-\xfc][A-Za-z]| [\xc8\xe8] ")
_FILLED_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_PIECE = 1 << 16
"""Text is split this much at a time, since a list of short words is far larger than the text."""


def decode(data: bytes) -> str:
    """Reads any common encoding into text with plain line feeds and no DOS end-of-file mark."""
    text = data.decode(_encoding(data), "replace").replace("\ufeff", "")
    # A file that was converted twice has several returns before each line feed. Taking them
    # off in powers of two needs no list of the lines, as a regular expression would.
    for returns in range(text.count("\r").bit_length() - 1, -1, -1):
        text = text.replace("\r" * (1 << returns) + "\n", "\n")
    return text.replace("\r", "\n").rstrip("\x1a\0")


def filled_lines(text: str, start: int = 0) -> Iterator[str]:
    """Yields the lines that are not blank. A list of them could take fifty times the memory."""
    return (line[0] for line in _FILLED_LINE.finditer(text, start))


def without_spaces(text: str) -> str:
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    return "".join("".join(piece.split()) for piece in pieces)


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 4 and data[0] and data[2] and not (data[1] or data[3]):
        return "utf-16-le"
    if len(data) >= 4 and data[1] and data[3] and not (data[0] or data[2]):
        return "utf-16-be"
    if is_utf8(data):
        return "utf-8"
    # The console's code page, unless the accents say that a Windows editor saved it.
    return "cp1252" if _WINDOWS_ACCENT.search(data) and not _DOS_FRAME.search(data) else "cp437"


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def plain(text: str) -> str:
    """Returns one line that cannot move the cursor, change colours or reorder the text near it."""
    if text.isprintable():
        return text
    kept = []
    for character in _ESCAPE_SEQUENCE.sub("", text):
        if character.isprintable():
            kept.append(character)
        elif unicodedata.category(character) != "Cf":
            kept.append(" " if character.isspace() else "?")
    return "".join(kept)


def columns(line: str) -> list[str]:
    """Splits the line into terminal columns. A wide character is followed by an empty one."""
    items: list[str] = []
    for character in line:
        if unicodedata.category(character) in ("Mn", "Me") and items:
            items[-1 if items[-1] else -2] += character
        elif unicodedata.east_asian_width(character) in "WF":
            items += [character, ""]
        else:
            items.append(character)
    return items
