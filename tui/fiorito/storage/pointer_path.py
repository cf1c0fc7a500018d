"""The path of an imported game's pointer, packed small: it has thousands of points.

Each column is kept as the steps from one point to the next, which are small numbers. Their first
bytes are put together, then their second bytes and so on, which leaves long runs for zlib.
"""

import struct
import zlib
from itertools import accumulate, chain
from operator import sub

from fiorito.formats.limits import MAX_EVENTS, MAX_MS
from fiorito.game.replay import Point

_BYTES = 8
_MOST_BYTES = 2 * MAX_EVENTS * len(Point._fields) * _BYTES


def pack(path: tuple[Point, ...]) -> bytes:
    # Slicing is far quicker than zip, which would make an iterator for each point.
    flat, fields = list(chain.from_iterable(path)), len(Point._fields)
    columns = (flat[field::fields] for field in range(fields))
    steps = list(chain.from_iterable(map(sub, column, (0, *column)) for column in columns))
    raw = struct.pack(f"<{len(steps)}q", *steps)
    return zlib.compress(b"".join(raw[byte::_BYTES] for byte in range(_BYTES)), 1)


def unpack(stored: object) -> tuple[Point, ...]:
    """A path that is missing or damaged is empty, since the game is whole without it."""
    if not isinstance(stored, bytes):
        return ()
    try:
        grouped = zlib.decompressobj().decompress(stored, _MOST_BYTES)
    except zlib.error:
        return ()
    points, spare = divmod(len(grouped), len(Point._fields) * _BYTES)
    if spare or not points:
        return ()
    raw, numbers = bytearray(len(grouped)), len(grouped) // _BYTES
    for byte in range(_BYTES):
        raw[byte::_BYTES] = grouped[byte * numbers : (byte + 1) * numbers]
    steps = struct.unpack(f"<{numbers}q", raw)
    if min(steps[:points]) < 0 or sum(steps[:points]) > MAX_MS:
        return ()
    columns = (accumulate(steps[start : start + points]) for start in range(0, numbers, points))
    return tuple(map(Point, *columns))
