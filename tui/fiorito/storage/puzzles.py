"""The player's tries at puzzles, stored at each move."""

import sqlite3
from datetime import date
from functools import partial
from typing import NamedTuple

from fiorito.game import daily
from fiorito.storage.database import Database

UNMARKED, SETTLED, PENCIL_SAFE, PENCIL_MINE = ".#+*"
_YEAR_3000_MS = 32_503_680_000_000


class Try(NamedTuple):
    code: str
    started: int
    played: int
    solved: int = 0
    """This is when it was solved."""
    time_ms: int = 0
    slips: int = 0
    hints: int = 0
    marks: str = ""
    day: str = ""
    club_board: int = 0
    hosted: int = 0
    """It is a first try, and this host has kept it from the start."""

    @property
    def is_late(self) -> bool:
        return "" < self.day < daily.day_of(self.solved or self.started).isoformat()

    def joined(self, other: "Try") -> "Try":
        """Two windows can hold one try. Neither loses a move, and neither undoes a slip."""
        later, earlier = (other, self) if other.played >= self.played else (self, other)
        pairs = zip(later.marks, earlier.marks.ljust(len(later.marks)), strict=False)
        return later._replace(
            solved=self.solved or other.solved,
            time_ms=self.time_ms if self.solved else max(self.time_ms, other.time_ms),
            slips=max(self.slips, other.slips),
            hints=max(self.hints, other.hints),
            marks="".join(SETTLED if old == SETTLED else new for new, old in pairs),
            hosted=self.hosted,
        )


_SELECT = f"SELECT {', '.join(Try._fields)} FROM puzzles"


def _sound(rows: list[tuple[object, ...]]) -> list[Try]:
    """A row that makes no sense is read as if it were not there."""
    kinds = list(Try.__annotations__.values())
    typed = (Try._make(row) for row in rows if list(map(type, row)) == kinds)
    return [one for one in typed if all(0 <= n < _YEAR_3000_MS for n in one if isinstance(n, int))]


def tries(database: Database, where: str = "1", *values: object) -> list[Try]:
    return _sound(database.rows(f"{_SELECT} WHERE {where} ORDER BY started", *values))


def of_days(database: Database, first: date, last: date, is_member: bool) -> list[Try]:
    """Today's tries are those at the puzzle that the player would now get."""
    days = (day.isoformat() for day in (first, last, daily.today()))
    return tries(database, "day BETWEEN ? AND ? AND (day != ? OR club_board = ?)", *days, is_member)


def add(one: Try, connection: sqlite3.Connection) -> None:
    query = f"{_SELECT} WHERE code = ? AND started = ?"
    for stored in _sound(connection.execute(query, one[:2]).fetchall()):
        one = stored.joined(one)
    connection.execute(f"REPLACE INTO puzzles VALUES ({', '.join('?' * len(one))})", one)


def store(database: Database, one: Try) -> None:
    database.store(("puzzle", one.code, one.started), partial(add, one))
