"""This module finds the codes, game IDs and links in a text, alone or inside a sentence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from fiorito.formats.boards import (
    analysis_link,
    challenge_code,
    mbf,
    position_code,
    puzzle_code,
    query,
    share_code,
    tatham,
)
from fiorito.formats.content import Coded, LoadedPosition
from fiorito.formats.limits import MAX_ITEMS, too_many
from fiorito.formats.text import filled_lines
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup

# A sentence in a chat leaves these around a code. No code begins or ends with one.
_OPENERS, _CLOSERS = " \t\r\n\"'`<([«“‘„", " \t\r\n\"'`>)]»”’“.,;!?…"
_OURS = r"(?<![A-Za-z0-9-])(?i:PF[PRZ]?)\d{1,3}-[\w-]{6,}+"
_TATHAM = r"(?<![\w.])\d{1,3}x\d{1,3}(?:n\d{1,6})?a?(?:X\d+Y\d+)?(?::[\w,]*\w|#\d{3,})"
_QUERY = r"(?<![\w=])[bm]=\w*+(?:&[\w;=%.+-]*+){1,20}+"
_ANALYSIS = r"[?&;]analysis=(?P<analysis>\w*+)"
_CODE = re.compile(f"(?P<ours>{_OURS})|(?P<tatham>{_TATHAM})|{_QUERY}|{_ANALYSIS}", re.ASCII)
_LINK = re.compile(r"(?:https?://|www\.)\S*+|[?&]code=\S*+")
_WORD = re.compile(r"\s*([\w-]+)", re.ASCII)
_LONGEST = 2_000_000
_MOST_PIECES = 8
"""A code in a sentence may have been wrapped into this many pieces, or be the end of the text."""


def alone(text: str) -> Coded | None:
    """Reads a text that is one code from end to end. Returns None if it is nothing of the kind."""
    bare = text.lstrip().lstrip(_OPENERS).rstrip().rstrip(_CLOSERS)
    if any(
        kind.recognises(bare) for kind in (share_code, position_code, challenge_code, puzzle_code)
    ):
        return _ours(bare)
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


def inside(text: str) -> Iterator[Coded]:
    """Yields what each code holds, whatever words are around it."""
    if len(text) > _LONGEST:
        return
    text = _LINK.sub(_decoded, text)
    found = list(islice(_CODE.finditer(text), MAX_ITEMS + 1))
    if len(found) > MAX_ITEMS:
        raise too_many()
    ends = [after.start() for _code, after in pairwise(found)] + [len(text)]
    for code, end in zip(found, ends, strict=False):
        if code["ours"]:
            yield _wrapped(text[code.start() : end])
        elif code["tatham"]:
            yield tatham.read(code[0])
        elif code["analysis"] is not None:
            yield LoadedPosition(analysis_link.read(code["analysis"]))
        else:
            pairs = (pair.partition("=") for pair in code[0].replace("&amp;", "&").split("&"))
            values = {key: value.rstrip(".;") for key, _equals, value in pairs}
            if {"b", "m"} <= values.keys():
                yield query.read(values["b"], values["m"])


def hex_lines(text: str) -> list[Setup]:
    """Returns no board unless each line is a whole MBF in hex."""
    with suppress(FioritoError):
        if len(text) <= _LONGEST and mbf.is_hex(text):
            lines = islice(filled_lines(text), MAX_ITEMS + 1)
            return [Setup.of_layout(mbf.read_hex(line)) for line in lines]
    return []


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip().strip(_OPENERS + _CLOSERS)))


def _decoded(link: re.Match[str]) -> str:
    from urllib.parse import unquote

    return unquote(link[0])


def _ours(code: str) -> Coded:
    if puzzle_code.recognises(code):
        return puzzle_code.read(code)
    if position_code.recognises(code):
        return LoadedPosition(position_code.read(code), is_question=True)
    return challenge_code.read(code) if challenge_code.recognises(code) else share_code.read(code)


def _wrapped(text: str) -> Coded:
    """The checksum tells where a code ends and the sentence goes on."""
    code, at = "", 0
    for _piece in range(_MOST_PIECES):
        if not (word := _WORD.match(text, at)):
            break
        code, at = code + word[1], word.end()
        with suppress(FioritoError):
            return _ours(code)
    return _ours(text.rstrip().rstrip(_CLOSERS))
