"""Files as other programs write them, built from the formats' descriptions."""

import struct

from tests.support.fields import GARDEN, board

BOARD = board(*GARDEN)
PLACES = [BOARD.size.xy(mine) for mine in sorted(BOARD.mines)]


def clicks(*steps):
    """Each step is (ms, codes, cell x, cell y). Gives events in pixels."""
    return [
        (ms, code, 16 * x + 5, 16 * y + 9) for ms, codes, x, y in steps for code in codes.split()
    ]


# A flag that goes on into a chord, a two-button chord, a click off the field, a middle chord.
WIN = clicks(
    (0, "lc lr", 0, 3),
    (200, "mv", 1, 1),
    (400, "rc", 1, 0),
    (450, "lc lr rr", 1, 1),
    (900, "rc rr", 4, 2),
    (1200, "rc lc rr lr", 3, 1),
    (1300, "lc lr", 9, 9),
    (1500, "mc mr", 3, 2),
    (2500, "lc lr", 5, 2),
)
STARTED_MS = 1_700_000_000_000
OUTCOME = {"result": "won", "time_ms": 2500, "left": 3, "right": 2, "chords": 3}
_NUMBERS = {code: n for n, code in enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr"), 1)}


def rawvf(events=WIN, name=b"Anna", header=b""):
    head = (
        b"Player: " + name + b"\r\nwidth: 6\r\nHeight: 4\r\nMines: 3\r\n" + header + b"Board:\r\n"
    )
    lines = [row.replace(".", "0") for row in GARDEN] + ["Events:", "0.000 start", "number3 4 2"]
    lines += [f"{ms / 1000:.3f} {code} 1 1 ({x} {y}) (l)" for ms, code, x, y in events]
    return head + "\r\n".join(lines).encode()


def evf(version, events=WIN, name=b"Anna", mode=0):
    head = bytes([version, 0x80, *[0] * (version >= 3)]) + struct.pack(
        ">BBHBHH", 4, 6, 3, 16, mode, 5
    )
    if version < 4:
        head += bytes(3) + b"Meta\0" + name + b"\0cup\0id\0%d\0" % (1000 * STARTED_MS)
        head += b"1\0" * (2 + (version >= 2)) + BOARD.bitmap()
        for ms, code, x, y in events:
            head += bytes([_NUMBERS[code]]) + (ms + 70).to_bytes(3) + struct.pack(">HH", x, y)
        return head + (b"\xff" if version % 2 else bytes(33))
    head += bytes(4) + b"IT" + (1000 * STARTED_MS).to_bytes(8) + bytes(8)
    head += b"Meta\0" + name + b"\0\0\0\0\2id" + BOARD.bitmap()
    head += b"\0\1speed\0" + b"\xc9\0\x27\x10fast\0" + b"\x64\0\1\1"
    before = (0, 0, 0)
    for ms, code, x, y in events:
        head += struct.pack(
            ">BHBBhh", 255, ms - before[0], _NUMBERS[code], 0, x - before[1], y - before[2]
        )
        before = (ms, x, y)
    return head + b"\x52\0" + b"\0\0\2ab"


def avf(events=WIN, name=b"Anna"):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    data = b"4abcd\6\5\3\0\3" + b"".join(bytes([y + 1, x + 1]) for x, y in PLACES)
    data += b"[\7\7\x7f\x20[3|W6H4M3|1.1.2026.10:00:00:0000|B5T3,50]\5\6\7\4\5"
    for ms, code, x, y in events:
        data += bytes([codes[code], x >> 8, ms // 1000 + 1, x & 255, ms % 1000 // 10, 0, 0, y])
    return data + bytes(48) + b"cs=" + b"\r" * 17 + b"Skin: 1\r" + name + b"\rMinesweeper Arbiter"


def rmv(version, events=WIN, name=b"Anna"):
    (left, top), log = (12, 56) if version == 1 else (0, 0), b""
    for ms, code, x, y in events[1:]:
        log += bytes([_NUMBERS[code]]) + ms.to_bytes(3) + struct.pack(">Bhh", 0, x + left, y + top)
        log += b"\x09\1\1" + b"\x1c\0\xf1" * (version == 2)
    mines = (STARTED_MS // 1000).to_bytes(4) + b"\6\4\0\3" + b"".join(map(bytes, PLACES))
    middle = [b"Vienna", b"\0\1" + bytes([len(name)]) + name, mines, b"", b"\0\0\0\3\5\0\x10"]
    sections = [b"\n\n", *middle] if version == 1 else [*middle, b"\0\0"]
    sections += [log + b"\x10" + bytes(8), b"sum"]
    head = b"*rmv" + version.to_bytes(2) + bytes(4 if version == 1 else 6)
    return head + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def every(name=b"Anna"):
    return {
        "a.rawvf": rawvf(name=name),
        "a.avf": avf(name=name),
        **{f"v{version}.evf": evf(version, name=name) for version in range(5)},
        **{f"v{version}.rmv": rmv(version, name=name) for version in (1, 2)},
    }
