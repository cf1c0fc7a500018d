"""This module decodes text as people save it, and makes text safe to show."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import inf

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_OLD_ENCODINGS = ("utf_16", "utf_32", "cp437", "cp1252")
"""Notepad, the console that the first levels were drawn in, and Windows editors saved these."""
_FILLED_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_PIECE = 1 << 16
"""Text is split this much at a time, since a list of short words is far larger than the text."""


def decode(data: bytes, others: Sequence[str] = _OLD_ENCODINGS) -> str:
    """Gives text with plain line feeds, and with no NUL or DOS end-of-file mark.

    UTF-8 is never left to the library, which takes many a grid of symbols for a code page.
    """
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        text = str(from_bytes(data, cp_isolation=list(others), threshold=inf).best() or "")
    text = text.replace("\0", "").replace("\ufeff", "")
    # A file that was converted twice has several returns before each line feed. Taking them
    # off in powers of two needs no list of the lines, as a regular expression would.
    for returns in range(text.count("\r").bit_length() - 1, -1, -1):
        text = text.replace("\r" * (1 << returns) + "\n", "\n")
    return text.replace("\r", "\n").rstrip("\x1a")


def filled_lines(text: str, start: int = 0) -> Iterator[str]:
    """Yields the lines that are not blank. A list of them could take fifty times the memory."""
    return (line[0] for line in _FILLED_LINE.finditer(text, start))


def without_spaces(text: str) -> str:
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    return "".join("".join(piece.split()) for piece in pieces)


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
    from rich.cells import split_graphemes

    spans = split_graphemes(line)[0]
    return [item for start, stop, width in spans for item in [line[start:stop], ""][: width or 1]]
