"""MBF and ABF files hold a size and a list of mines, as bytes or as hex text."""

import re
import struct

from fiorito.formats.binary import Bytes, board_of, reading
from fiorito.formats.limits import check_size
from fiorito.formats.text import without_spaces
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.size import Size
from fiorito.language import _

_HEX = re.compile(r"[0-9a-fA-F\s]+")
_SPACED = re.compile(r"\s*(?:[0-9a-fA-F]{2}\s+){5}")


def read(data: bytes) -> Board:
    with reading("MBF"):
        file = Bytes(data)
        width, height, mines = file.fields("BBH")
        board = board_of(Size(width, height), file.pairs(mines))
        if file.at < len(data):
            raise FioritoError(_("It goes on past its last mine."))
        return board


def is_hex(text: str) -> bool:
    return bool(_HEX.fullmatch(text))


def can_only_be_hex(text: str) -> bool:
    """A level's header and a layout of digits are made of hex digits too."""
    return bool(_SPACED.match(text.strip()) or (len(text) > 20 and re.search("[a-fA-F]", text)))


def read_hex(text: str) -> Board:
    digits = without_spaces(text)
    return read(b"" if len(digits) % 2 else bytes.fromhex(digits))  # Half a byte is a cut.


def write(board: Board) -> bytes:
    size = board.size
    check_size("MBF", size)
    places = (bytes(size.xy(mine)) for mine in sorted(board.mines))
    return struct.pack(">BBH", size.width, size.height, len(board.mines)) + b"".join(places)


def write_hex(board: Board) -> bytes:
    return f"{write(board).hex(' ').upper()}\n".encode()
