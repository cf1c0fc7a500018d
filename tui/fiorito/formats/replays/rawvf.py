"""RAWVF is a replay as text, in no declared encoding."""

import re
from collections.abc import Iterator

from fiorito.formats.binary import check_count, cut_short, name_of, reading, wrong_value
from fiorito.formats.limits import MAX_EVENTS, too_long
from fiorito.formats.replays import dates, mouse_export
from fiorito.formats.replays.mouse_import import Event, Mode, replay_of, with_guesses
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.move import Action
from fiorito.game.replay import Replay
from fiorito.game.shape import Shape
from fiorito.game.size import Size
from fiorito.language import _

_BOARD = re.compile(rb"(?:^|[\r\n])[ \t]*board[ \t]*:[ \t]*(?=[\r\n]|\Z)", re.IGNORECASE)
_FIRST_ROW = re.compile(rb"(?<=[\r\n])(?=[ \t]*+[*0]++[ \t]*+(?:[\r\n]|\Z))")
"""One converter leaves out the line that announces the board."""
_SIDE = re.compile(rb"(?:^|[\r\n])[ \t]*(width|height)[ \t]*:", re.IGNORECASE)
_START = re.compile(rb"\s*(?:rawvf_version|width|program)[ \t]*:", re.IGNORECASE)
_MOUSE = re.compile(rb"(-?\d+(?:[.,]\d*)?)\s+(mv|lc|lr|rc|rr|mc|mr|sc|mt)\b(.*)", re.IGNORECASE)
_PLACE = re.compile(rb"[-\d\s]*\(\s*(-?\d{1,9})\s+(-?\d{1,9})\s*\)")
_LINE = re.compile(rb"[^\r\n]+")
_HEADER_BYTES = 1 << 16
_ASSISTS = {b"hint": Action.HINT, b"cheat": Action.DUMP, b"upk": Action.DUMP}
_LEVELS = {(8, 8, 10): "beginner", (16, 16, 40): "intermediate", (30, 16, 99): "expert"}


def recognises(data: bytes) -> bool:
    if _BOARD.search(data, 0, _HEADER_BYTES) or _START.match(data, 0, 100):
        return True
    has_sides = len(_SIDE.findall(data, 0, _HEADER_BYTES)) > 1
    return has_sides and bool(_FIRST_ROW.search(data, 0, _HEADER_BYTES))


def read(data: bytes) -> Replay:
    with reading("RAWVF"):
        split = _BOARD.search(data, 0, _HEADER_BYTES) or _FIRST_ROW.search(data, 0, _HEADER_BYTES)
        if not split:
            raise cut_short()
        pairs = (line.partition(b":") for line in data[: split.start()].splitlines())
        header = {key.strip().lower().decode("latin-1"): value.strip() for key, _c, value in pairs}
        mode = _mode(header)
        if max(data.count(b"\n"), data.count(b"\r")) > 3 * MAX_EVENTS:
            raise too_long()
        lines = filter(None, (line[0].strip() for line in _LINE.finditer(data, split.end())))
        board = _board(Size(_number(header, "Width"), _number(header, "Height")), lines)
        if "mines" in header:
            check_count(board, _number(header, "Mines"))
        marks = header.get("marks", header.get("questionmarks", b"")).lower() == b"on"
        pixels = _number(header, "SquareSize") if "squaresize" in header else mouse_export.PIXELS
        player, program = (name_of(header.get(key, b"")) for key in ("player", "program"))
        started_ms = dates.read(header.get("timestamp", b""))
        return replay_of(board, marks, pixels, _events(lines), player, program, started_ms, mode)


def _mode(header: dict[str, bytes]) -> Mode:
    """Words may follow the mode's name, as in "Cheat (hinted)", which has the usual rules."""
    level, mode, chords = (header.get(key, b"").lower() for key in ("level", "mode", "superclick"))
    if level == b"marathon" or mode == b"cheat":
        raise FioritoError(_("It is of a marathon or a cheat mode, which have other rules."))
    assist = next((action for word, action in _ASSISTS.items() if word in mode), None)
    found = Mode(assist=assist, left_click_chords=chords == b"on")
    return with_guesses(found, header.get("guesses", b""))


def _number(header: dict[str, bytes], key: str) -> int:
    value = header.get(key.lower(), b"")
    if not value.isdigit() or len(value) > 12:
        raise wrong_value(key)
    return int(value)


def _board(size: Shape, lines: Iterator[bytes]) -> Board:
    rows = [next(lines, b"") for _row in range(size.height)]
    for number, row in enumerate(rows, 1):
        if len(row) != size.width or row.strip(b"*0"):
            message = _("Row {row} of its board should be {width} cells, each * or 0.")
            raise FioritoError(message.format(row=number, width=size.width))
    return Board(size, frozenset(mine.start() for mine in re.finditer(rb"\*", b"".join(rows))))


def _events(lines: Iterator[bytes]) -> Iterator[Event]:
    x = y = 0
    for line in lines:
        if mouse := _MOUSE.match(line, 0, 200):
            code, place = mouse[2].lower().decode(), _PLACE.match(mouse[3])
            if place:
                x, y = int(place[1]), int(place[2])
            elif code != "mt":
                raise FioritoError(
                    _("This event is cut or damaged: {line}").format(line=name_of(line))
                )
            yield round(1000 * float(mouse[1].replace(b",", b"."))), code, x, y


def write(replay: Replay) -> bytes:
    game, size = replay.game, replay.game.level.size
    events = mouse_export.events_of(replay, "RAWVF", question_marks=True)
    mouse_export.check_length(events)
    header = {
        "RawVF_Version": "Rev5",
        "Program": mouse_export.PROGRAM,
        "Player": replay.player,
        "Timestamp": dates.write(replay.started_ms) if replay.started_ms else "",
        "Level": _LEVELS.get((size.width, size.height, game.level.mines), "custom"),
        "Width": size.width,
        "Height": size.height,
        "Mines": game.level.mines,
        "Marks": "On" if game.rules.question_marks else "Off",
        "Time": f"{replay.time_ms / 1000:.3f}",
        "Mode": "upk" if mouse_export.known_beforehand(replay) else "classic",
        "Guesses": replay.guesses if replay.guesses.moves_mines else "",
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    lines += ["Board:", re.sub(r"\d", "0", str(game.board)), "Events:"]
    for ms, code, x, y in events:
        place = f" {x // mouse_export.PIXELS + 1} {y // mouse_export.PIXELS + 1} ({x} {y})" * (
            code != "mt"
        )
        lines.append(f"{ms / 1000:.3f} {code}{place}")
    return "\n".join([*lines, ""]).encode()
