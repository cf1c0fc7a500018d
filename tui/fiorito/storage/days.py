"""What the history says of each day: how its boards went, and the streak of days played."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from fiorito.game import daily
from fiorito.game.category import Category, Result
from fiorito.game.level import STANDARD_LEVELS
from fiorito.storage.database import Database
from fiorito.storage.history import IS_LATE

_DAY_MS = 86_400_000
_FIRST_DAY = date(1970, 1, 1)


class Try(NamedTuple):
    id: int
    result: Result
    time_ms: int
    late: bool
    helped: bool
    """It was assisted, or the board was known beforehand."""


def tries(
    database: Database, first: date, last: date, is_member: bool = False
) -> dict[tuple[str, str], list[Try]]:
    """Lists the games on these days' boards, by day and standard level, the earliest first.

    Today's are those on the board that the player would now get: the club's, or the public one.
    """
    found: dict[tuple[str, str], list[Try]] = {}
    for day, league, id, result, time_ms, late, assisted, origin in database.rows(
        f"SELECT day, league, id, result, time_ms, {IS_LATE}, assisted, origin "
        "FROM games INDEXED BY dailies WHERE day != '' AND day BETWEEN ? AND ? AND NOT imported "
        "AND origin != 'ghost' "
        f"AND (day != ? OR club_board = ?) ORDER BY {IS_LATE}, club_board DESC, started, id",
        *(day.isoformat() for day in (first, last, daily.today())),
        is_member,
    ):
        with suppress(ValueError, TypeError, AttributeError, KeyError):  # The row is damaged.
            level = Category.parse(league).level
            earlier = found.setdefault((day, STANDARD_LEVELS[level.size, level.mines]), [])
            known = bool(earlier) if late else origin != "daily"
            earlier.append(Try(id, Result(result), int(time_ms), bool(late), assisted or known))
    return found


def streak(database: Database, today: date) -> int:
    """Counts the days in a row with a game or a puzzle. It is not broken until today is over."""
    played = (
        "EXISTS (SELECT 1 FROM games INDEXED BY dates "
        f"WHERE started >= {{0}} AND started < {{0}} + {_DAY_MS} AND NOT imported UNION ALL "
        f"SELECT 1 FROM puzzles WHERE started >= {{0}} AND started < {{0}} + {_DAY_MS})"
    )
    rows = database.rows(
        f"WITH RECURSIVE run(start) AS (SELECT ?1 UNION ALL SELECT start - {_DAY_MS} FROM run "
        f"WHERE {played.format(f'start - {_DAY_MS}')}) "
        f"SELECT count(*) - 1 + {played.format('?1')} FROM run",
        (today - _FIRST_DAY).days * _DAY_MS,
    )
    return rows[0][0] if rows else 0
