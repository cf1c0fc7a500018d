"""AVF is Minesweeper Arbiter's replay format."""

import re
from collections.abc import Iterator

from fiorito.formats.binary import Bytes, board_of, cut_short, name_of, reading, wrong_value
from fiorito.formats.replays import dates
from fiorito.formats.replays.mouse_import import Event, replay_of, unknown_event
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.game.size import Size
from fiorito.language import _

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_STAMP = re.compile(rb"\[[0-3]\|[ -\\^-~]{0,200}\]")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_QUESTION_MARKS = {17: True, 127: False}
_MOUSE = {1: "mv", 3: "lc", 5: "lr", 9: "rc", 17: "rr", 33: "mc", 65: "mr"}
_MOUSE |= {11: "sc", 21: "lr", 145: "rr", 193: "mr"}
_PIXELS = 16


def begins(data: bytes) -> bool:
    return len(data) > 5 and data[5] in (*_LEVELS, _CUSTOM)


def recognises(data: bytes) -> bool:
    return begins(data) and bool(_STAMP.search(data, 0, 1 << 18))


def read(data: bytes) -> Replay:
    with reading("AVF"):
        file = Bytes(data)
        version, level = file.fields("B4xB")
        if version == 0 or not begins(data):
            raise FioritoError(_("It does not begin as Minesweeper Arbiter's files do."))
        width, height, mines = _LEVELS.get(level) or file.fields("BBH")
        size = Size(width + (level == _CUSTOM), height + (level == _CUSTOM))
        board = board_of(size, ((x - 1, y - 1) for y, x in file.pairs(mines)))
        stamp = _STAMP.search(data, file.at)
        first = stamp and _FIRST_EVENT.search(data, stamp.end())
        if not (stamp and first):
            raise cut_short()
        marks = _QUESTION_MARKS.get(data[stamp.start() - 2])
        if marks is None:
            raise wrong_value("Marks")
        # The checksum may hold anything, so the lines are counted from the end.
        lines = data[-400:].rstrip().split(b"\r")
        named = len(lines) > 2 and b"Minesweeper" in lines[-1]
        player = name_of(lines[-2]) if named else ""
        events = _events(Bytes(data, first.start()))
        started_ms = next(filter(None, map(dates.read, stamp[0].split(b"|")[1:3])), None)
        return replay_of(board, marks, _PIXELS, events, player, "Minesweeper Arbiter", started_ms)


def _events(file: Bytes) -> Iterator[Event]:
    while True:
        code, x_high, s_low, x_low, hundredths, y_high, s_high, y_low = file.take(8)
        if not (seconds := s_high << 8 | s_low):
            return
        if code not in _MOUSE:
            raise unknown_event(code)
        ms = (seconds - 1) * 1000 + hundredths * 10
        yield ms, _MOUSE[code], x_high << 8 | x_low, y_high << 8 | y_low
