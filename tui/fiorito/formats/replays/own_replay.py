"""This module reads and writes .fiorito replays, as docs/formats.md specifies them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from fiorito.formats.binary import check_count, cut_short, name_of, reading, too_new
from fiorito.formats.limits import MAX_EVENTS, MAX_MS, too_long
from fiorito.formats.replays import dates, saved_setup
from fiorito.formats.text import filled_lines
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.replay import Point, Replay
from fiorito.game.shape import MAX_SIDE, Shape
from fiorito.language import _

_VERSIONS = "1", "2"
"""Version 2 only adds to version 1, so one reader serves both."""
_START = re.compile(r"\s*fiorito replay\b")
_MOVE = re.compile(r"(\d{1,12})\s++([a-z-]++)(?:\s++(-?\d{1,12}),\s*+(-?\d{1,12}))?")
_WORD = re.compile(r"\n[^\S\n]*+\d++[^\S\n]++([a-z-]++)")
_RULES_WITH_SHAPES = 2
_POINTER = "pointer"
_MOST_LINES = 2 * MAX_EVENTS
_MOST_KEYS, _MOST_VALUES = 1000, 10_000
"""A header is small, and JSON of any size could take fifty times its length in memory."""
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_MOST_CELLS_UNDONE, _CELLS_FOR_A_PATCH = 5_000_000, 20
"""Opening and undoing a large field over and over would otherwise take hours to read.

Moves that are never undone need no such limit, since each cell opens only once.
"""


class Outline(NamedTuple):
    """This much is known without playing the moves, which takes seconds in a very long game."""

    size: Shape
    actions: Counter[str]
    points: int

    @classmethod
    def of(cls, replay: Replay) -> "Outline":
        actions = Counter[str](move.action for move in replay.game.moves)
        return cls(replay.game.level.size, actions, len(replay.path))


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(replay: Replay) -> bytes:
    game, size = replay.game, replay.game.level.size
    header = saved_setup.write(replay.setup) | {"rules": 1, "time": replay.time_ms}
    if "shape" in header:  # A release that knows no shapes must refuse it, and not misread it.
        header["rules"] = _RULES_WITH_SHAPES
    if max(replay.time_ms, game.time_ms) > MAX_MS or len(game.moves) > MAX_EVENTS:
        raise too_long()
    _check_undoing(game)
    header |= {"started": replay.started_ms} if replay.started_ms else {}
    header |= {key: name for key in ("player", "program") if (name := getattr(replay, key))}
    lines = [f"fiorito replay {_VERSIONS[-1]}"]
    lines += [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in header.items()]
    lines += ["board", re.sub(r"[\d ]", ".", str(game.board)), "moves"]
    for move in game.moves:
        place = "" if move.cell is None else " {},{}".format(*size.xy(move.cell))
        lines.append(f"{move.ms} {move.action}{place}")
    lines += [f"{ms} {_POINTER} {x},{y}" for ms, x, y in replay.path]
    text = "\n".join([*lines, "end", ""])
    if text.count("\n") > _MOST_LINES:
        raise too_long()
    return text.encode()


def _check_undoing(whole: Game) -> None:
    if whole.clicks[Action.UNDO]:
        game, undone = whole.until(0), 0
        for move in whole.moves:
            undone = _play_counting(game, move, undone)


def _play_counting(game: Game, move: Move, undone: int) -> int:
    """Returns how many cells have been undone once this move is played too."""
    game.play(move)
    if move.action == Action.UNDO:
        undone += sum(_CELLS_FOR_A_PATCH + len(before) for _start, before in game.changed or ())
    if undone > _MOST_CELLS_UNDONE:
        message = _("Its undos take back too much: the limit is {cells} cells in all.")
        raise FioritoError(message.format(cells=_MOST_CELLS_UNDONE))
    return undone


def outline(text: str) -> Outline:
    with reading(_(".fiorito replay")):
        header, _lines = _begin(text)
        return Outline(saved_setup.read(header).level.size, *_count(text))


def _begin(text: str) -> tuple[dict[str, Any], Iterator[str]]:
    """Returns the header, and the lines that follow it."""
    if text.count("\n") > _MOST_LINES:
        raise too_long()
    lines = (line for line in map(str.strip, filled_lines(text)) if line[0] != "#")
    if " ".join(next(lines).split(maxsplit=3)[2:]) not in _VERSIONS:
        raise too_new()  # A newer version may have another kind of header.
    header = _header(_until("board", lines))
    if saved_setup.take(header, "rules", int) not in (1, _RULES_WITH_SHAPES):
        raise too_new()
    return header, lines


def _count(text: str) -> tuple[Counter[str], int]:
    """Counts the moves of each kind, and the pointer's places."""
    actions = Counter(_WORD.findall(text))
    points = actions.pop(_POINTER, 0)
    if actions.total() > MAX_EVENTS:
        raise too_long()
    return actions, points


def read(text: str) -> Replay:
    with reading(_(".fiorito replay")):
        header, lines = _begin(text)
        _count(text)  # Too many moves are refused before any is played.
        setup = saved_setup.read(header)
        board = _board(setup.level.size, list(islice(_until("moves", lines), MAX_SIDE + 1)))
        check_count(board, setup.level.mines)
        game = Game(setup.level, setup.rules, board)
        path = _play(game, _until("end", lines))
        time_ms = saved_setup.take(header, "time", int, 0)
        if time_ms > MAX_MS:
            raise too_long()
        names = (saved_setup.take(header, key, str, "") for key in ("player", "program"))
        player, program = (name_of(name.encode(errors="replace")) for name in names)
        time_ms = game.time_ms if game.over else max(time_ms, game.time_ms)
        started_ms = dates.believable(header.get("started"))
        return Replay(setup, game, time_ms, path, player, program, started_ms=started_ms)


def _until(word: str, lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line == word:
            return
        yield line
    raise cut_short()


def _bad(line: str) -> FioritoError:
    return FioritoError(_("This line is wrong: {line}").format(line=name_of(line[:60].encode())))


def _header(lines: Iterator[str]) -> dict[str, Any]:
    header: dict[str, Any] = {}
    values = 0
    for line in lines:
        key, _colon, value = line.partition(":")
        values += _values_in(value)
        if len(header) >= _MOST_KEYS or values > _MOST_VALUES:
            raise _bad(line)
        try:
            header[key.strip()] = json.loads(value)
        except (ValueError, RecursionError):
            raise _bad(line) from None
    return header


def _values_in(text: str) -> int:
    """Counts without reading the JSON. Strings are set aside, since a drawing is full of signs."""
    bare = _JSON_STRING.sub("", text, _MOST_VALUES)
    return sum(map(bare.count, ",[{"))


def _board(size: Shape, rows: list[str]) -> Board:
    for number, row in enumerate([*rows, ""], 1):
        fits = len(row) == size.width and not row.strip("*.")
        if fits != (number <= size.height):
            message = _("Its board should be {size} cells, each * or a dot: see row {row}.")
            raise FioritoError(message.format(size=size, row=number))
    return Board(size, frozenset(mine.start() for mine in re.finditer(r"\*", "".join(rows))))


def _play(game: Game, lines: Iterator[str]) -> tuple[Point, ...]:
    path, undone, actions = list[Point](), 0, set(Action)
    for line in lines:
        parts = _MOVE.fullmatch(line)
        if not parts:
            raise _bad(line)
        ms, word, place = int(parts[1]), parts[2], parts[3] and (int(parts[3]), int(parts[4]))
        if word == _POINTER and place and (not path or ms >= path[-1].ms):
            path.append(Point(ms, *place))
        elif word in actions and game.accepts(Action(word)) and ms >= game.time_ms:
            cell = game.level.size.cell(*place) if place else None
            undone = _play_counting(game, Move(ms, Action(word), cell), undone)
        else:
            raise _bad(line)
        if ms > MAX_MS:
            raise too_long()
    return tuple(path)
