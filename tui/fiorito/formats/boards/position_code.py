"""A position code holds what a player sees, and no mine. docs/formats.md specifies it."""

import re
import struct
import zlib

from fiorito.formats.binary import reading
from fiorito.formats.boards import share_code
from fiorito.game.diagram import Diagram, Edge
from fiorito.game.errors import FioritoError
from fiorito.game.size import Size
from fiorito.language import _

_START = re.compile(r"""[\s"'`]*PFP(\d{1,3})-""", re.IGNORECASE)
_HEADER = struct.Struct(">HHBI")
_EDGES, _TRUSTS_FLAGS, _HAS_TOTAL = 15, 16, 32
_NO_ZLIB_HEADER = -15
_LONGEST = 400_000
"""This is room for the largest field, even if its faces do not compress at all."""


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(diagram: Diagram) -> str:
    size, mines = diagram.size, diagram.mines
    switches = diagram.goes_on.value | _TRUSTS_FLAGS * diagram.trusts_flags
    switches |= _HAS_TOTAL * (mines is not None)
    data = _HEADER.pack(size.width, size.height, switches, mines or 0) + diagram.faces
    return share_code.code_of("PFP", size, zlib.compress(data, 9, _NO_ZLIB_HEADER))


def read(text: str) -> Diagram:
    start = _START.match(text)
    with reading(_("position code")):
        shape, body = share_code.shape_and_body(start, text, _LONGEST)
        try:
            data = zlib.decompressobj(_NO_ZLIB_HEADER).decompress(body, _LONGEST)
            width, height, switches, mines = _HEADER.unpack_from(data)
        except (zlib.error, struct.error):
            raise FioritoError(_("It is cut short, or has a typo.")) from None
        return Diagram(
            shape or Size(width, height),
            data[_HEADER.size :],
            mines if switches & _HAS_TOTAL else None,
            Edge(switches & _EDGES),
            bool(switches & _TRUSTS_FLAGS),
        )
