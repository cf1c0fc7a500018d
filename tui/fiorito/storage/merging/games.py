"""Adds one history's games, puzzles and training to another. Doing it again changes nothing.

Each game is a transaction of its own, so a kill leaves whole games, and whoever is playing on the
history hardly waits.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

from fiorito.language import _
from fiorito.storage import puzzles
from fiorito.storage.database import Database
from fiorito.storage.progress import ANSWERS_KEPT

WORTH_MERGING = (
    "(key IN ('level', 'best sprint') OR key GLOB 'tried *' OR key GLOB 'seen *' "
    "OR key GLOB 'analysis-position *' OR key GLOB 'analysis-mines *')"
)
"""The rest of `memory` only says where a run of the program was."""

_OF_A_GAME = ("boards", "moves", "pointer_paths", "zini", "studied", "tallies", "misses")
_LOG = "SELECT ms, action, cell FROM moves WHERE game = ? ORDER BY number"
_BEGUN_TOGETHER = (
    "SELECT id, imported FROM games INDEXED BY leagues "
    "WHERE league = ? AND started = ? AND NOT imported"
)
# A replay that is imported may lose its date and its category, but keeps its mines and its time.
_AS_A_REPLAY = (
    "SELECT id, imported FROM boards INDEXED BY layouts CROSS JOIN games ON id = game "
    "WHERE mines = (?1) AND time_ms = ?2 AND (imported OR ?3) "
    "AND (started = 0 OR ?4 = 0 OR abs(started - ?4) < 1000)"
)


class Counts(NamedTuple):
    added: int = 0
    already_there: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(self.added + other.added, self.already_there + other.already_there)

    def sentence(self) -> str:
        message = _("Games added: {added}. Already there: {already_there}.")
        return message.format(**self._asdict())


class _Twin(NamedTuple):
    """This is our copy of one of their games."""

    id: int
    is_behind: bool
    """Their copy was played further, or is the original of our import."""


def merge(
    ours: Database, theirs: Database, trusted: bool, progress: Callable[[float], object]
) -> Counts:
    """Unless they are `trusted`, which means that they never left the host, no game is `hosted`."""
    columns = [name for (name,) in ours.rows("SELECT name FROM pragma_table_info('games')")]
    games = theirs.rows(f"SELECT {', '.join(columns)} FROM games ORDER BY id")
    merger, added = _Merger(ours, theirs), 0
    for done, row in enumerate(games):
        game = dict(zip(columns, row, strict=True)) | {"seat": None}
        added += merger.add(game if trusted else game | {"hosted": 0})
        progress(done / len(games))
    with ours.writing() as connection:
        _merge_skills(connection, theirs)
        _merge_lessons(connection, theirs)
        _merge_memory(connection, theirs)
        for one in puzzles.tries(theirs):
            puzzles.add(one if trusted else one._replace(hosted=0), connection)
    return Counts(added, len(games) - added)


class _Merger:
    def __init__(self, ours: Database, theirs: Database) -> None:
        self._ours, self._theirs = ours, theirs
        self._paired: set[int] = set()
        """One of our games can stand for only one of theirs."""

    def add(self, game: dict[str, Any]) -> bool:
        """Returns whether the game is new."""
        their_id = game.pop("id")
        log = self._theirs.rows(_LOG, their_id)
        twin = self._twin(game, their_id, log)
        asked = self._theirs.rows("SELECT 1 FROM own_positions WHERE game = ? LIMIT 1", their_id)
        if twin and not (twin.is_behind or asked):
            self._paired.add(twin.id)
            return False
        with self._ours.writing() as connection:
            twin = self._twin(game, their_id, log)  # Another program may have been quicker.
            id = twin.id if twin else self._insert(connection, game)
            if twin and twin.is_behind:
                changes = ", ".join(f"{column} = :{column}" for column in game)
                connection.execute(f"UPDATE games SET {changes} WHERE id = :id", game | {"id": id})
            for table in _OF_A_GAME if not twin or twin.is_behind else ():
                connection.execute(f"DELETE FROM {table} WHERE game = ?", [id])
                self._copy(connection, table, their_id, id)
            self._copy(connection, "own_positions", their_id, id)
        self._paired.add(id)
        return twin is None

    def _twin(self, game: dict[str, Any], their_id: int, log: list[Any]) -> _Twin | None:
        """Two games are one if they began at the same instant, and one log continues the other."""
        found = []
        for (mines,) in self._theirs.rows("SELECT mines FROM boards WHERE game = ?", their_id):
            alike = mines, game["time_ms"], game["imported"], game["started"]
            found += self._ours.rows(_AS_A_REPLAY, *alike)
        if not game["imported"]:
            found = self._ours.rows(_BEGUN_TOGETHER, game["league"], game["started"]) + found
        twins = []
        for id, imported in found:
            if id not in self._paired:
                own = self._ours.rows(_LOG, id)
                if own == log:
                    return _Twin(id, bool(imported) and not game["imported"])
                if own[: len(log)] == log[: len(own)] and not (imported or game["imported"]):
                    twins.append(_Twin(id, len(own) < len(log)))
        return next(iter(twins), None)

    def _insert(self, connection: sqlite3.Connection, game: dict[str, Any]) -> int:
        places = ", ".join(f":{column}" for column in game)
        inserting = f"INSERT INTO games ({', '.join(game)}) VALUES ({places})"
        return connection.execute(inserting, game).lastrowid or 0

    def _copy(self, connection: sqlite3.Connection, table: str, their_id: int, id: int) -> None:
        """The game's id is the first column of each of these tables."""
        if rows := self._theirs.rows(f"SELECT * FROM {table} WHERE game = ?", their_id):
            inserting = f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * (len(rows[0]) - 1)})"
            connection.executemany(inserting, ((id, *row[1:]) for row in rows))


def _merge_skills(connection: sqlite3.Connection, theirs: Database) -> None:
    """Totals cannot just be added, since the histories may share a past. New answers are."""
    query = "SELECT day, own, solved, ms FROM answers WHERE skill = ? ORDER BY id"
    for skill, tried, solved, schedule in theirs.rows("SELECT * FROM skills"):
        own = connection.execute(query, [skill]).fetchall()
        unknown = list((Counter(theirs.rows(query, skill)) - Counter(own)).elements())
        kept = sorted(unknown + own, key=lambda answer: str(answer[0]))[-ANSWERS_KEPT:]
        new = list((Counter(kept) - Counter(own)).elements())
        if new:
            connection.execute("DELETE FROM answers WHERE skill = ?", [skill])
            connection.executemany(
                "INSERT INTO answers (skill, day, own, solved, ms) VALUES (?, ?, ?, ?, ?)",
                [(skill, *answer) for answer in kept],
            )
        connection.execute("INSERT OR IGNORE INTO skills VALUES (?, 0, 0, NULL)", [skill])
        [(ours,)] = connection.execute("SELECT schedule FROM skills WHERE skill = ?", [skill])
        latest = max(ours, schedule, key=_last_practised)
        connection.execute(
            "UPDATE skills SET tried = max(tried + ?, ?), solved = max(solved + ?, ?), "
            "schedule = ? WHERE skill = ?",
            [len(new), tried, sum(answer[2] == 1 for answer in new), solved, latest, skill],
        )


def _last_practised(schedule: str) -> str:
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        return str(json.loads(schedule)[1][0])
    return ""


def _merge_lessons(connection: sqlite3.Connection, theirs: Database) -> None:
    connection.executemany(
        "INSERT INTO lessons VALUES (?, ?) ON CONFLICT (name) "
        "DO UPDATE SET steps_done = max(steps_done, excluded.steps_done)",
        theirs.rows("SELECT name, steps_done FROM lessons"),
    )


def _merge_memory(connection: sqlite3.Connection, theirs: Database) -> None:
    for key, value in theirs.rows(f"SELECT key, value FROM memory WHERE {WORTH_MERGING}"):
        if key == "best sprint":
            connection.execute(
                "DELETE FROM memory WHERE key = ? AND CAST(value AS INT) < CAST(? AS INT)",
                [key, value],
            )
        elif str(key).startswith("analysis-"):
            name = key.split()[0]
            query = "SELECT value FROM memory WHERE key GLOB ?"
            own = connection.execute(query, [f"{name} *"]).fetchall()
            if (value,) in own:
                continue
            if own:  # It becomes the work of a window that has closed, which an undo brings back.
                key = f"{name} {1000 + crc32(str(value).encode())}"
        connection.execute("INSERT OR IGNORE INTO memory VALUES (?, ?)", [key, value])
