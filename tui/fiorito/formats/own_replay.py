"""This module reads and writes .fiorito replays, as docs/formats.md specifies them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from fiorito.formats import saved_setup
from fiorito.formats.binary import check_count, cut_short, name_of, reading, too_new
from fiorito.formats.mouse_import import MAX_EVENTS, MAX_MS, too_long
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.replay import Point, Replay
from fiorito.game.rules import is_known_version
from fiorito.game.size import Size
from fiorito.language import _

VERSION = 1
_START = re.compile(r"\s*fiorito replay\b")
_MOVE = re.compile(r"(\d{1,12}) ([a-z-]+)(?: (-?\d{1,12}), ?(-?\d{1,12}))?")
_POINTER = "pointer"
# Opening and undoing a large field over and over would otherwise take hours to read.
_MOST_CELLS_CHANGED = 5_000_000


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def write(replay: Replay) -> bytes:
    game, size = replay.game, replay.game.level.size
    header = saved_setup.write(replay.setup) | {"rules": game.rules_version, "time": replay.time_ms}
    header |= {key: name for key in ("player", "program") if (name := getattr(replay, key))}
    lines = [f"fiorito replay {VERSION}"]
    lines += [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in header.items()]
    lines += ["board", re.sub(r"\d", ".", str(game.board)), "moves"]
    for move in game.moves:
        place = "" if move.cell is None else " {},{}".format(*size.xy(move.cell))
        lines.append(f"{move.ms} {move.action}{place}")
    lines += [f"{ms} {_POINTER} {x},{y}" for ms, x, y in replay.path]
    return "\n".join([*lines, "end", ""]).encode()


def read(text: str) -> Replay:
    with reading(_(".fiorito replay")):
        if text.count("\n") > 2 * MAX_EVENTS:
            raise too_long()
        lines = (line for line in map(str.strip, text.split("\n")) if line and line[0] != "#")
        version, header = next(lines).split()[2:], _header(_until("board", lines))
        if version != [str(VERSION)] or not is_known_version(header.get("rules")):
            raise too_new()
        setup = saved_setup.read(header)
        board = _board(setup.level.size, list(_until("moves", lines)))
        check_count(board, setup.level.mines)
        game = Game(setup.level, setup.rules, board, header["rules"])
        path = _play(game, _until("end", lines))
        time_ms = saved_setup.take(header, "time", int, 0)
        if time_ms > MAX_MS:
            raise too_long()
        names = (saved_setup.take(header, key, str, "") for key in ("player", "program"))
        player, program = (name_of(name.encode(errors="replace")) for name in names)
        time_ms = game.time_ms if game.over else max(time_ms, game.time_ms)
        return Replay(setup, game, time_ms, path, player, program)


def _until(word: str, lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line == word:
            return
        yield line
    raise cut_short()


def _bad(line: str) -> FioritoError:
    return FioritoError(_("This line is wrong: {line}").format(line=name_of(line[:60].encode())))


def _header(lines: Iterator[str]) -> dict[str, Any]:
    header = {}
    for line in lines:
        key, _colon, value = line.partition(":")
        try:
            header[key.strip()] = json.loads(value)
        except (ValueError, RecursionError):
            raise _bad(line) from None
    return header


def _board(size: Size, rows: list[str]) -> Board:
    for number, row in enumerate([*rows, ""], 1):
        fits = len(row) == size.width and not row.strip("*.")
        if fits != (number <= size.height):
            message = _("Its board should be {size} cells, each * or a dot: see row {row}.")
            raise FioritoError(message.format(size=size, row=number))
    return Board(size, frozenset(mine.start() for mine in re.finditer(r"\*", "".join(rows))))


def _play(game: Game, lines: Iterator[str]) -> tuple[Point, ...]:
    path, changed, actions = list[Point](), 0, set(Action)
    for line in lines:
        parts = _MOVE.fullmatch(" ".join(line.split()))
        if not parts:
            raise _bad(line)
        ms, word, place = int(parts[1]), parts[2], parts[3] and (int(parts[3]), int(parts[4]))
        if word == _POINTER and place and (not path or ms >= path[-1].ms):
            path.append(Point(ms, *place))
        elif word in actions and game.accepts(Action(word)) and ms >= game.time_ms:
            game.play(Move(ms, Action(word), game.level.size.cell(*place) if place else None))
            changed += sum(20 + len(before) for _start, before in game.changed or ())
        else:
            raise _bad(line)
        if ms > MAX_MS or changed > _MOST_CELLS_CHANGED:
            raise too_long()
    return tuple(path)
