"""Adding replays to the history, each of them once."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fiorito.formats.replays import saved_setup
from fiorito.game.category import Category, Result
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.setup import Origin
from fiorito.language import _
from fiorito.storage import pointer_path
from fiorito.storage.history import History

OUTCOMES = "imported", "duplicates", "refused"
_LEEWAY_MS = 20
"""Some formats count in hundredths of a second, so a conversion moves each time a little."""
_DATE_LEEWAY_MS = 1000

# Of the imports, only those with the same time are worth playing through.
_ON_THE_SAME_BOARD = f"""
    SELECT id, imported FROM boards INDEXED BY layouts CROSS JOIN games ON id = game
    WHERE mines = ? AND id > ?
        AND (NOT imported OR result = 'abandoned' OR abs(time_ms - ?) <= {_LEEWAY_MS})
    ORDER BY id
"""


class _Opening(NamedTuple):
    """This is a move that opened something. Every format keeps these, whatever else it drops."""

    ms: int
    cell: int | None
    opened: int


def outcome(history: History, replay: Replay | str) -> str:
    """Adds a replay, unless the reason for refusing it came in its place. Gives one of OUTCOMES."""
    imported, duplicate, refused = OUTCOMES
    return refused if isinstance(replay, str) else imported if add(history, replay) else duplicate


def summary(counts: Mapping[str, int]) -> str:
    message = _("Imported: {imported}. Already in the history: {duplicates}. Refused: {refused}.")
    return message.format_map(counts)


def add(history: History, replay: Replay) -> bool:
    """Stores a game that has begun, whole or not at all. Returns False if it was there already.

    The slow work comes before the write, so that a game in another window hardly waits for it.
    """
    assert replay.game.board
    mines, database = replay.game.board.bitmap(), history.database
    alike = database.rows(_ON_THE_SAME_BOARD, mines, 0, replay.time_ms)
    if _is_among(history, replay, alike):
        return False
    rows = _Rows(replay, mines)
    with database.writing() as connection:
        # Another import may have added the game since the first look.
        last_seen = alike[-1][0] if alike else 0
        newer = database.rows(_ON_THE_SAME_BOARD, mines, last_seen, replay.time_ms)
        if _is_among(history, replay, newer):
            return False
        rows.insert(connection)
    return True


def _is_among(history: History, replay: Replay, games: list[tuple[int, int]]) -> bool:
    if any(_is_a_copy(history, replay, id) for id, _imported in games):
        return True
    openings = _openings(replay.game) if games else []
    for id, imported in games:
        try:
            game = history.load(id).game
        except FioritoError:
            continue  # A damaged game is no reason to turn a sound one away.
        # One of our own games may have gone on after it was exported.
        stored = _openings(game)[: None if imported else len(openings)]
        same = game.board == replay.game.board and _agree(openings, stored)
        # Two tries at a board can share their first click, and then only the date tells.
        if same and (len(openings) > 1 or _same_date(replay.started_ms, history.started_ms(id))):
            return True
    return False


def _is_a_copy(history: History, replay: Replay, id: int) -> bool:
    """A second import of one file is the usual case, and this tells it with no move played."""
    query = "SELECT ms, action, cell FROM moves WHERE game = ? ORDER BY number"
    return history.started_ms(id) == replay.started_ms and history.database.rows(query, id) == [
        (move.ms, move.action, move.cell) for move in replay.game.moves
    ]


def _openings(whole: Game) -> list[_Opening]:
    game, found = whole.until(0), []
    for move in whole.moves:
        before = game.opened, game.fatal
        game.play(move)
        if (game.opened, game.fatal) != before:
            found.append(_Opening(move.ms, move.cell, game.opened))
    return found


def _agree(ours: list[_Opening], theirs: list[_Opening]) -> bool:
    return len(ours) == len(theirs) and all(
        one[1:] == other[1:] and abs(one.ms - other.ms) <= _LEEWAY_MS
        for one, other in zip(ours, theirs, strict=True)
    )


def _same_date(one: int | None, other: int | None) -> bool:
    return one is None or other is None or abs(one - other) < _DATE_LEEWAY_MS


class _Rows:
    """An imported game gets no `standing`, `seat` or `day`, which keeps it out of every record."""

    def __init__(self, replay: Replay, mines: bytes) -> None:
        game, score, started = replay.game, Score.of(replay.game), replay.started_ms or 0
        setup = replace(replay.setup, origin=Origin.IMPORTED, day="")
        self._game = {
            "started": started,
            "played": started,
            "decided": started,
            "league": str(Category.of(setup)),
            "name": setup.name,
            "origin": replay.setup.origin.value,
            "day": "",
            # An unfinished game would be taken up at the next start.
            "result": Result.of(game, abandoned=True).value,
            "time_ms": replay.time_ms,
            "assisted": game.assisted,
            "bbbv": score.bbbv,
            "solved": score.solved,
            "clicks": score.clicks,
            "flagged": score.right > 0,
            "imported": True,
            "program": replay.program,
            "player": replay.player,
        }
        self._board = json.dumps(saved_setup.write(setup)), mines
        self._moves = [
            (n, move.ms, str(move.action), move.cell) for n, move in enumerate(game.moves)
        ]
        self._points = pointer_path.pack(replay.path) if replay.path else None

    def insert(self, connection: sqlite3.Connection) -> None:
        columns, places = ", ".join(self._game), ", ".join("?" * len(self._game))
        id = connection.execute(
            f"INSERT INTO games ({columns}) VALUES ({places})", [*self._game.values()]
        ).lastrowid
        connection.execute("INSERT INTO boards VALUES (?, 1, ?, ?)", [id, *self._board])
        moves = ((id, *move) for move in self._moves)
        connection.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", moves)
        if self._points:
            connection.execute("INSERT INTO pointer_paths VALUES (?, ?)", [id, self._points])
