"""RMV is Viennasweeper's replay format. Versions 1 and 2 are read."""

from collections.abc import Iterator
from itertools import chain

from fiorito.formats.binary import Bytes, board_of, name_of, reading, too_new
from fiorito.formats.limits import MAX_EVENTS, too_long
from fiorito.formats.replays import dates
from fiorito.formats.replays.mouse_import import Event, read_mode, replay_of, unknown_event
from fiorito.game.replay import Replay
from fiorito.game.size import Size

SIGNATURE = b"*rmv"
_MOUSE = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr"), 1))
_ENDS, _NUDGE = (15, 16, 17), 28
_V1_PIXELS, _V1_CORNER = 16, (12, 56)


def read(data: bytes) -> Replay:
    with reading("RMV"):
        file = Bytes(data, len(SIGNATURE))
        version = file.number(2)
        if version not in (1, 2):
            raise too_new()
        sizes = file.fields("4x6HIH") if version == 1 else (0, *file.fields("6x6HIH"))
        sections = [file.take(size) for size in sizes]
        _result, program, player, mines, flags, properties = sections[:6]
        layout = Bytes(mines)
        created, width, height, count = layout.fields("IBBH")
        board = board_of(Size(width, height), layout.pairs(count))
        marks, mode_number, *rest = Bytes(properties).fields("BxB" if version == 1 else "BxB3xB")
        mode = read_mode(mode_number)
        pixels = rest[0] if rest else _V1_PIXELS
        events = chain(_preamble(flags, pixels), _events(Bytes(sections[-2]), version))
        about = _name(player), name_of(program), dates.believable(1000 * created)
        return replay_of(board, bool(marks), pixels, events, *about, mode)


def _name(section: bytes) -> str:
    file = Bytes(section)
    return name_of(file.take(file.number())) if section and file.number(2) else ""


def _preamble(flags: bytes, pixels: int) -> Iterator[Event]:
    """The recording begins with the release that opens the first cell."""
    early = Bytes(flags)
    for x, y in early.pairs(early.number(2)) if flags else ():
        yield 0, "pf", x * pixels, y * pixels
    yield 0, "lc", -1, -1


def _events(file: Bytes, version: int) -> Iterator[Event]:
    left, top = _V1_CORNER if version == 1 else (0, 0)
    ms = x = y = 0
    for _event in range(2 * MAX_EVENTS):
        code = file.number()
        if code in _MOUSE:
            high, low, x, y = file.fields("BHxHH" if version == 1 else "BHxhh")
            ms, x, y = high << 16 | low, x - left, y - top
            yield ms, _MOUSE[code], x, y
        elif code == _NUDGE and version == 2:
            wait, both = file.take(2)
            ms, x, y = ms + wait, x + ((both >> 4) ^ 8) - 8, y + ((both & 15) ^ 8) - 8
            yield ms, "mv", x, y
        elif code in _ENDS:
            return
        elif 9 <= code <= 27 or (code == 0 and version == 1):
            file.take(2 if code else 4)
        else:
            raise unknown_event(code)
    raise too_long()
