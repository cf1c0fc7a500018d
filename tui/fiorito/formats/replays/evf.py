"""EVF is Metasweeper's replay format. Versions 0 to 4 are read, and 4 is written."""

import struct
from collections.abc import Iterator
from typing import TypeAlias

from fiorito.formats.binary import Bytes, check_count, name_of, reading, too_new
from fiorito.formats.limits import MAX_EVENTS, MAX_MS, check_size, too_long
from fiorito.formats.replays import dates, mouse_export
from fiorito.formats.replays.mouse_import import (
    GUESS_MODES,
    KNOWN_BOARD_MODE,
    Event,
    read_mode,
    replay_of,
    unknown_event,
    with_guesses,
)
from fiorito.game.board import Board
from fiorito.game.game import State
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.setup import Origin
from fiorito.game.size import Size

NEWEST = 4
# "l", "r" and "m" flip a button.
_MOUSE = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 1))
_NUMBERS = {code: number for number, code in _MOUSE.items()}
_SKIPPED = {
    **dict.fromkeys((81, 82, 83, 99), 0),
    **dict.fromkeys(range(100, 122), 2),
    200: 10,
    201: 2,
}
_WAIT, _TEXT_METRIC = 255, 201
_LONGEST_WAIT = 0xFFFF
_MOST_RECORDS = 2 * MAX_EVENTS + MAX_MS // _LONGEST_WAIT + 1
"""This allows for a wait before every event, and for the waits that fill the longest game."""
_WON, _NO_FLAGS, _CONVERTED, _NO_QUESTION_MARKS = 0x80, 0x10, 0x08, 0x80
_RULE = b"Guesses: "
"""A file has one mode. If that must be UPK, the rule takes the place of a competition's name."""

_About: TypeAlias = tuple[str, str, int | None]
"""These are the player, the program and the date."""


def read(data: bytes) -> Replay:
    with reading("EVF"):
        file = Bytes(data)
        version, summary = file.fields("BB")
        if version > NEWEST:
            raise too_new()
        file.take(version >= 3)
        height, width, mines, pixels, mode_number, _bbbv = file.fields("BBHBHH")
        size = Size(width, height)
        mode = read_mode(mode_number)
        about, contest = (
            _new_about(file, summary) if version == NEWEST else _old_about(file, version)
        )
        if contest.startswith(_RULE):
            mode = with_guesses(mode, contest.removeprefix(_RULE))
        board = Board.from_bitmap(size, file.take((size.area + 7) // 8))
        check_count(board, mines)

        def played(marks: bool) -> Replay:
            events = (_new_events if version == NEWEST else _old_events)(Bytes(data, file.at))
            return replay_of(board, marks, pixels, _flipped(events), *about, mode)

        def agrees(replay: Replay) -> bool:
            return (replay.game.state == State.WON) == bool(summary & _WON)

        # Writers disagree about the bit for question marks, so the stated result decides.
        without = played(marks=False)
        if not agrees(without) and agrees(marked := played(marks=True)):
            return marked
        return without


def _old_about(file: Bytes, version: int) -> tuple[_About, bytes]:
    """Also returns the competition's name."""
    file.take(3)
    program, player, contest, _id, start, *_rest = (
        file.text() for _text in range(7 + (version >= 2))
    )
    return (name_of(player), name_of(program), dates.read(start)), contest


def _new_about(file: Bytes, summary: int) -> tuple[_About, bytes]:
    (microseconds,) = file.fields("6xQ8x")
    names = [file.text() for _name in range(6 if summary & _CONVERTED else 4)]
    file.take(file.number(2))
    started_ms = dates.believable(microseconds // 1000)
    return (name_of(names[-3]), name_of(names[0]), started_ms), names[-2]


def _old_events(file: Bytes) -> Iterator[Event]:
    while (code := file.number()) not in (0, 255):
        if code not in _MOUSE:
            raise unknown_event(code)
        high, low, x, y = file.fields("BHHH")
        yield high << 16 | low, _MOUSE[code], x, y
    file.take(0 if code else 32)


def _new_events(file: Bytes) -> Iterator[Event]:
    for _metric in range(file.number(2)):
        file.text()
    ms = x = y = 0
    for _event in range(_MOST_RECORDS):
        code = file.number()
        if code in _MOUSE:
            wait, dx, dy = file.fields("Bhh")
            ms, x, y = ms + wait, x + dx, y + dy
            yield ms, _MOUSE[code], x, y
        elif code == _WAIT:
            ms += file.number(2)
        elif code in _SKIPPED:
            ms += file.take(1 + _SKIPPED[code])[0]
            if code == _TEXT_METRIC:
                file.text()
        elif code:
            raise unknown_event(code)
        else:
            file.take(file.number(2))
            return
    raise too_long()


def _flipped(events: Iterator[Event]) -> Iterator[Event]:
    """Only here does it matter whether the middle button is down."""
    down = False
    for ms, code, x, y in events:
        if code[0] == "m" and code != "mv":
            code = ("mr" if down else "mc") if code == "m" else code
            down = code == "mc"
        yield ms, code, x, y


def _mode_of(replay: Replay) -> tuple[int, bytes]:
    """Returns the mode, and what to write as the competition's name."""
    marked, guesses = mouse_export.known_beforehand(replay), replay.guesses
    if not guesses.moves_mines:
        return KNOWN_BOARD_MODE if marked else 0, b""
    # No mine moves on a given layout, so this came from another program, and keeps its mode.
    is_foreign = replay.setup.origin in (Origin.LAYOUT, Origin.IMPORTED)
    if replay.game.assisted or (marked and not is_foreign):
        return KNOWN_BOARD_MODE, _RULE + guesses.encode()
    return next(mode for mode, rule in GUESS_MODES.items() if rule == guesses), b""


def write(replay: Replay) -> bytes:
    game, size, pixels = replay.game, replay.game.level.size, mouse_export.PIXELS
    assert game.board
    check_size("EVF", size)
    events, score = mouse_export.events_of(replay, "EVF", question_marks=False), Score.of(game)
    if events[0][1] != "mv":  # ms_toollib refuses a file that begins with a middle press.
        events.insert(0, (0, "mv", *events[0][2:]))
    mouse_export.check_length(events)
    summary = _WON * (game.state == State.WON) | _NO_FLAGS * (score.right == 0)
    head = (NEWEST, summary, _NO_QUESTION_MARKS, size.height, size.width, game.level.mines, pixels)
    mode, contest = _mode_of(replay)
    out = bytearray(struct.pack(">BBBBBHBHHI", *head, mode, score.bbbv, replay.time_ms))
    start = replay.started_ms or 0
    out += b"XX" + struct.pack(">QQ", 1000 * start, 1000 * (start + replay.time_ms))
    out += f"{mouse_export.PROGRAM}\0{replay.player}\0".encode() + contest + bytes(4)
    out += game.board.bitmap() + bytes(2)
    now = at_x = at_y = 0
    for ms, code, x, y in events:
        if not size.holds(x // pixels, y // pixels):
            x, y = size.width * pixels, size.height * pixels
        while ms - now > 255:
            out += struct.pack(">BH", _WAIT, wait := min(ms - now, _LONGEST_WAIT))
            now += wait
        out += struct.pack(">BBhh", _NUMBERS[code], ms - now, x - at_x, y - at_y)
        now, at_x, at_y = ms, x, y
    return bytes(out + bytes(3))
