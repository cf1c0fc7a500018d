"""This module reads and writes share codes, as docs/formats.md specifies them."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import shake_128
from itertools import pairwise

from fiorito.formats.binary import reading, too_new
from fiorito.formats.text import without_spaces
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell, Shape
from fiorito.game.shapes import parse_shape
from fiorito.game.size import Size
from fiorito.language import _

_START = re.compile(r"""[\s"'`]*PF(\d{1,3})-""", re.IGNORECASE)
_LONGEST = 60_000
_HEADER = re.compile(r"(.{9})(.{9})(.{18})(.{4})")


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(board: Board, first: Cell | None) -> str:
    """Writes the gaps between mines in Rice coding, which is a quarter shorter than a bitmap."""
    size = board.size
    low = min(max((size.area // (len(board.mines) + 1)).bit_length() - 1, 0), 15)
    gaps = (after - before - 1 for before, after in pairwise([-1, *sorted(board.mines)]))
    bits = f"{size.width:09b}{size.height:09b}{0 if first is None else first + 1:018b}{low:04b}"
    bits += "".join(
        ["1" * (gap >> low) + "0" + bin(gap % (1 << low) | 1 << low)[3:] for gap in gaps]
    )
    bits += "1" * (-len(bits) % 8)
    return code_of("PF", size, int(bits, 2).to_bytes(len(bits) // 8, "big"))


def code_of(kind: str, size: Shape, body: bytes) -> str:
    """A rectangle keeps version 1, which every release reads. Version 2 begins with the shape."""
    if isinstance(size, Size):
        return f"{kind}1-{letters_of(body)}"
    return f"{kind}2-{letters_of(f'{size.text} '.encode() + body)}"


def shape_and_body(
    start: re.Match[str] | None, text: str, longest: int
) -> tuple[Shape | None, bytes]:
    """`start` has matched the code's prefix, with its version."""
    version = int(start[1]) if start else 1
    if version > 2:
        raise too_new()
    body = body_of(text[start.end() if start else 0 :], longest)
    if version < 2 or not body:
        return None, body
    shape, _space, body = body.partition(b" ")
    return parse_shape(shape.decode(errors="replace")), body


def read(text: str) -> Setup:
    start = _START.match(text)
    with reading(_("share code")):
        shape, body = shape_and_body(start, text, _LONGEST)
        bits = f"{int.from_bytes(body, 'big'):0{8 * len(body)}b}"
        if not (header := _HEADER.match(bits)):
            raise FioritoError(_("It is cut short, or has a typo."))
        width, height, first, low = (int(field, 2) for field in header.groups())
        size, mines, at = shape or Size(width, height), [-1], header.end()
        while (stop := bits.find("0", at)) >= 0:
            mines.append(mines[-1] + 1 + (stop - at << low) + int(bits[stop : stop + low + 1], 2))
            at = stop + low + 1
        board = Board(size, frozenset(mines[1:]))
        cell = size.cell(*size.xy(first - 1)) if first else None
        return Setup.of_layout(board, None if cell in board.mines else cell)


def letters_of(body: bytes) -> str:
    check = zlib.crc32(body).to_bytes(4, "big")
    return urlsafe_b64encode(check + _masked(body, check)).decode().rstrip("=")


def body_of(text: str, longest: int) -> bytes:
    """Returns no bytes unless every letter is right."""
    letters = without_spaces(text).rstrip("\"'`.")
    if (
        len(letters) > longest
        or len(letters) % 4 == 1
        or not re.fullmatch(r"[\w-]+", letters, re.A)
    ):
        return b""
    data = urlsafe_b64decode(letters + "==")
    check, body = data[:4], _masked(data[4:], data[:4])
    exact = urlsafe_b64encode(data).decode().rstrip("=") == letters
    return body if exact and zlib.crc32(body).to_bytes(4, "big") == check else b""


def _masked(body: bytes, check: bytes) -> bytes:
    mask = shake_128(check).digest(len(body))
    return (int.from_bytes(body, "big") ^ int.from_bytes(mask, "big")).to_bytes(len(body), "big")
