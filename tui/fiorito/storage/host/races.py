"""The races on a host. Every racer's process shares this one SQLite file, and there is no referee.

Whoever notices that a round is over says so in the file. Moves are in each player's own history,
so nothing here is worth a wait for the disk, and a damaged file is simply begun again.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from fiorito.formats.replays import saved_setup
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.race import LONGEST_MS
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import database, locks
from fiorito.storage.host import codes, folders, members
from fiorito.storage.host.folders import Host

MOST_RACERS, MOST_RACES = 40, 20
COUNTDOWN_MS = 4000
ABSENT_MS, STALLED_MS = 20_000, 120_000
"""Nobody waits for a racer who has not been heard from, or has opened nothing, for this long."""
_FORGOTTEN_MS = 2 * LONGEST_MS
_PATIENCE_MS = 2000
_TABLES = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS races (
        code TEXT PRIMARY KEY, setup TEXT, sudden_death INTEGER, round INTEGER DEFAULT 0,
        mines BLOB, starts INTEGER DEFAULT 0, is_over INTEGER DEFAULT 0
    );
    CREATE TABLE IF NOT EXISTS racers (
        code TEXT REFERENCES races ON DELETE CASCADE, device TEXT, name TEXT,
        joined INTEGER, seen INTEGER, moved INTEGER DEFAULT 0, wins INTEGER DEFAULT 0,
        result TEXT DEFAULT '', time_ms INTEGER DEFAULT 0, opened INTEGER DEFAULT 0,
        mines_hit INTEGER DEFAULT 0, game INTEGER, splits TEXT, faces BLOB,
        PRIMARY KEY (code, device)
    );
"""


class Round(NamedTuple):
    setup: str
    sudden_death: bool
    number: int
    """This is 0 until the first round is started."""
    mines: bytes | None
    starts: int
    is_over: bool

    def dealt(self) -> Setup:
        setup = saved_setup.read(json.loads(self.setup))
        board = Board.from_bitmap(setup.level.size, self.mines) if self.mines else None
        return replace(setup, board=board)


class Entrant(NamedTuple):
    device: str
    name: str
    joined: int
    seen: int
    moved: int
    wins: int
    result: str
    """This is empty for someone who is waiting for the next round."""
    time_ms: int
    opened: int
    mines_hit: int
    game: int | None
    splits: str | None = None
    faces: bytes | None = None

    def is_present(self, now: int) -> bool:
        return now - self.seen < ABSENT_MS


class Listed(NamedTuple):
    code: str
    setup: Setup
    starter: str
    racers: int
    under_way: bool


class Races:
    def __init__(self, host: Host) -> None:
        self._host, self._path = host, host.own / "races.sqlite3"
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextmanager
    def _using(self, writes: bool = False, waits: bool = True) -> Iterator[sqlite3.Connection]:
        try:
            if not self._connection:
                self._connect()
            assert self._connection
            with self._connection as connection:
                if writes:
                    connection.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS * waits}")
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield connection
        except sqlite3.Error as error:
            if not locks.is_busy(error):
                self.close()
            for ending in ("", "-wal", "-shm") if database.is_damage(error) else ():
                self._path.with_name(self._path.name + ending).unlink(missing_ok=True)
            raise folders.busy() from None

    def _connect(self) -> None:
        self._host.make(self._host.own)
        self._connection = sqlite3.connect(
            self._path, timeout=_PATIENCE_MS / 1000, isolation_level=None
        )
        self._connection.executescript("PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON")
        if not self._connection.execute("PRAGMA table_info(racers)").fetchall():
            with self._host.alone("races"):
                self._connection.executescript(_TABLES)

    def listed(self, now: int) -> list[Listed]:
        """Lists the races that anyone is at. It makes no file on a host that has had none."""
        with suppress(FioritoError):
            if self._path.exists():
                with self._using() as connection:
                    return _listed(connection, now)
        return []

    def is_played_on(self, board: Board, now: int) -> bool:
        query = "SELECT 1 FROM races WHERE mines = ? AND NOT is_over AND starts > ?"
        with self._using() as connection:
            return bool(connection.execute(query, [board.bitmap(), now - LONGEST_MS]).fetchone())

    def create(self, setup: Setup, sudden_death: bool, now: int) -> str:
        with self._using(writes=True) as connection:
            connection.execute(
                "DELETE FROM races WHERE max(starts, "
                "(SELECT coalesce(max(seen), 0) FROM racers WHERE code = races.code)) < ?",
                [now - _FORGOTTEN_MS],
            )
            if len(_listed(connection, now)) >= MOST_RACES:
                message = _(
                    "This host has {most} open races, which is its limit. Join one of them."
                )
                raise FioritoError(message.format(most=MOST_RACES))
            adding = (
                "INSERT OR IGNORE INTO races (code, setup, sudden_death, starts) VALUES (?,?,?,?)"
            )
            values = json.dumps(saved_setup.write(setup)), sudden_death, now
            while not connection.execute(adding, [code := codes.new_code(4), *values]).rowcount:
                pass
            return code

    def join(self, code: str, device: str, name: str, now: int) -> None:
        """Without a name, a racer keeps their last one, or gets a number."""
        with self._using(writes=True) as connection:
            others = [one for one in _read(connection, code, False)[1] if one.device != device]
            own = connection.execute(
                "SELECT code = ?1, name FROM racers WHERE device = ?2 ORDER BY 1 DESC, seen DESC",
                [code, device],
            ).fetchone()
            in_it = [one for one in others if one.is_present(now) or one.result == "unfinished"]
            if len(in_it) >= MOST_RACERS and not (own and own[0]):
                message = _("That race has {most} racers, which is the limit.")
                raise FioritoError(message.format(most=MOST_RACERS))
            taken = {members.folded(one.name) for one in others}
            wished = name or (own[1] if own else "")
            numbers = range(len(others) + 1, 2 * len(others) + 2)
            choices = [wished, *(_("Player {number}").format(number=n) for n in numbers)]
            name = next(one for one in choices if one and members.folded(one) not in taken)
            connection.execute(
                "INSERT INTO racers (code, device, name, joined, seen) VALUES (?1, ?2, ?3, ?4, ?4) "
                "ON CONFLICT (code, device) DO UPDATE SET name = ?3, seen = ?4",
                [code, device, name, now],
            )

    def version(self) -> int:
        """This changes whenever another process has written, and costs next to nothing."""
        with self._using() as connection:
            return int(connection.execute("PRAGMA data_version").fetchone()[0])

    def read(self, code: str, in_full: bool) -> tuple[Round, list[Entrant]]:
        """The racers come in the order of their arrival. Only `in_full` gives their fields."""
        with self._using() as connection:
            return _read(connection, code, in_full)

    def start_round(self, code: str, after: int, board: Board, now: int) -> None:
        """If two racers ask at once, the first one's board is played."""
        with self._using(writes=True) as connection:
            if connection.execute(
                "UPDATE races SET round = round + 1, mines = ?, starts = ?, is_over = 0 "
                "WHERE code = ? AND round = ?",
                [board.bitmap(), now + COUNTDOWN_MS, code, after],
            ).rowcount:
                connection.execute(
                    "UPDATE racers SET result = CASE WHEN seen > ? THEN 'unfinished' ELSE '' END, "
                    "moved = ?, time_ms = 0, opened = 0, mines_hit = 0, game = NULL, "
                    "splits = NULL, faces = NULL WHERE code = ?",
                    [now - ABSENT_MS, now, code],
                )

    def report(self, code: str, device: str, number: int, waits: bool, **values: Any) -> None:
        """A round that is over takes no more results, but still notes who is there."""
        changes = ", ".join(f"{column} = :{column}" for column in values)
        with self._using(writes=True, waits=waits) as connection:
            connection.execute(
                "UPDATE racers SET seen = ? WHERE code = ? AND device = ?",
                [values["seen"], code, device],
            )
            connection.execute(
                f"UPDATE racers SET {changes} WHERE code = :code AND device = :device "
                "AND result = 'unfinished' "
                "AND EXISTS (SELECT 1 FROM races WHERE code = :code AND round = :number)",
                values | {"code": code, "device": device, "number": number},
            )

    def end_round_if_due(self, code: str, now: int) -> None:
        with self._using(writes=True, waits=False) as connection:
            if is_due_to_end(*_read(connection, code, False), now):
                for statement in (
                    "UPDATE races SET is_over = 1 WHERE code = ?1",
                    "UPDATE racers SET result = 'abandoned' "
                    "WHERE code = ?1 AND result = 'unfinished'",
                    "UPDATE racers SET wins = wins + 1 WHERE code = ?1 AND result = 'won' "
                    "AND time_ms = (SELECT min(time_ms) FROM racers "
                    "WHERE code = ?1 AND result = 'won')",
                ):
                    connection.execute(statement, [code])


def is_due_to_end(round: Round, entrants: list[Entrant], now: int) -> bool:
    """Until someone is through, the absent are waited for: it may be the server that was away.

    Someone who is only thinking is waited for until the race has a winner.
    """
    if round.is_over or not round.number:
        return False
    playing = [one for one in entrants if one.result == "unfinished"]
    has_a_winner = any(one.result == "won" for one in entrants)
    present = [one for one in playing if one.is_present(now)]
    active = [one for one in present if not has_a_winner or now - one.moved < STALLED_MS]
    is_through = any(one.result in ("won", "lost") for one in entrants)
    return not playing or (is_through and not active) or now - round.starts > LONGEST_MS


def _read(connection: sqlite3.Connection, code: str, in_full: bool) -> tuple[Round, list[Entrant]]:
    query = "SELECT setup, sudden_death, round, mines, starts, is_over FROM races WHERE code = ?"
    if not (found := connection.execute(query, [code]).fetchone()):
        raise NoSuchRace(_("There is no race with that code. It may have ended."))
    columns = ", ".join(Entrant._fields[: None if in_full else -2])
    rows = connection.execute(f"SELECT {columns} FROM racers WHERE code = ? ORDER BY rowid", [code])
    return Round(*found), [Entrant(*row) for row in rows]


class NoSuchRace(FioritoError):
    pass


def _listed(connection: sqlite3.Connection, now: int) -> list[Listed]:
    rows = connection.execute(
        "SELECT code, setup, name, count(*), round AND NOT is_over, min(racers.rowid) "
        "FROM races JOIN racers USING (code) "
        "WHERE seen > ? OR result = 'unfinished' AND starts > ? GROUP BY code ORDER BY 5, 6",
        [now - ABSENT_MS, now - LONGEST_MS],
    )
    return [
        Listed(code, saved_setup.read(json.loads(setup)), name, count, bool(under_way))
        for code, setup, name, count, under_way, _first in rows
    ]
