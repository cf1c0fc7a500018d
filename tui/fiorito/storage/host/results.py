"""Which of a member's games count in the club, and how they get there."""

import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from fiorito.game.category import Category
from fiorito.game.level import STANDARD_LEVELS
from fiorito.storage.database import Database

Rows: TypeAlias = list[tuple[Any, ...]]

PUZZLE = "puzzle"
"""In the tables of a day, its puzzle is one more level."""
TIME = "CASE WHEN paused THEN max(time_ms, decided - started) ELSE time_ms END"
"""A pause does not stop the club's clock."""
_COUNTS = "hosted AND NOT assisted AND NOT imported"
# A board that was left unopened until others could export it does not count.
_IS_FIRST_TRY = "club_board AND origin = 'daily' AND day = date(started / 1000, 'unixepoch')"
_TRIES = f"""
    SELECT league, day, started, result, {TIME}, coalesce(1.0 * solved / bbbv, 0), 0
    FROM games INDEXED BY dailies
    WHERE day != '' AND {_COUNTS} AND {_IS_FIRST_TRY} AND result != 'unfinished'
"""
_PUZZLES = f"""
    SELECT '{PUZZLE}', day, started, 'won', solved - started, 1, slips FROM puzzles
    WHERE hosted AND club_board AND NOT hints AND day = date(solved / 1000, 'unixepoch')
"""
# Anyone can print the public daily board beforehand, so that is left out.
_BESTS = f"""
    SELECT league, started, min({TIME}) FROM games
    WHERE standing = 'W' AND {_COUNTS} AND (origin = 'fresh' OR {_IS_FIRST_TRY}) GROUP BY league
"""


@cache
def level_of(league: str) -> str:
    """Names the standard level, unless there is none or the rules make the game another."""
    with suppress(ValueError, TypeError, AttributeError, KeyError):
        category = Category.parse(league)
        if not (category.level.grade or category.rules.guesses.moves_mines):
            return STANDARD_LEVELS[category.level.size, category.level.mines]
    return ""


def in_history(folder: Path) -> tuple[Rows, Rows]:
    """Gives the member's first tries, and their best times."""
    with closing(Database.for_reading(folder)) as history:
        tries, bests = (
            [(level, *rest) for league, *rest in history.rows(query) if (level := level_of(league))]
            for query in (_TRIES, _BESTS)
        )
        return tries + history.rows(_PUZZLES), bests


def in_club(connection: sqlite3.Connection, member: int) -> tuple[Rows, Rows]:
    tries = (
        "SELECT level, day, started, result, time_ms, cleared, slips FROM tries WHERE member = ?"
    )
    bests = "SELECT level, started, time_ms FROM bests WHERE member = ?"
    return (
        connection.execute(tries, [member]).fetchall(),
        connection.execute(bests, [member]).fetchall(),
    )


def store(connection: sqlite3.Connection, member: int, tries: Rows, bests: Rows) -> None:
    """A result outlasts its game. If two players become one, the earlier of their tries counts."""
    connection.executemany(
        "INSERT INTO tries (member, level, day, started, result, time_ms, cleared, slips) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (day, level, member) DO UPDATE "
        "SET (started, result, time_ms, cleared, slips) = "
        "(excluded.started, excluded.result, excluded.time_ms, excluded.cleared, excluded.slips) "
        "WHERE excluded.started < started",
        [(member, *row) for row in tries if None not in row],
    )
    connection.executemany(
        "INSERT INTO bests (member, level, started, time_ms) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (level, member) DO UPDATE "
        "SET (started, time_ms) = (excluded.started, excluded.time_ms) "
        "WHERE excluded.time_ms < time_ms",
        [(member, *row) for row in bests if None not in row],
    )
