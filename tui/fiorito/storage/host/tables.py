"""The club's three tables: a day's board, a week, and the best times."""

from datetime import date, timedelta
from typing import NamedTuple

from fiorito.storage.host.club import Club
from fiorito.storage.host.results import PUZZLE
from fiorito.storage.levels import STANDARD

LEVELS = (*STANDARD, PUZZLE)
FOR_PLAYING, FOR_WINNING, PLACES_WITH_POINTS = 3, 2, 3
"""A day's points come from its best board, so turning up daily beats being fast on four days."""

_DAY = """
    SELECT CASE WHEN result = 'won' THEN rank() OVER (ORDER BY result != 'won', slips, time_ms) END,
        name, folder, level, result, CASE WHEN result = 'won' THEN time_ms END, started, cleared,
        slips
    FROM tries CROSS JOIN members ON id = member WHERE day = ? AND level = ?
    ORDER BY result != 'won', slips, CASE WHEN result = 'won' THEN time_ms ELSE -cleared END, folded
"""
_BEST = """
    SELECT rank() OVER (ORDER BY time_ms), name, folder, level, 'won', time_ms, started
    FROM bests CROSS JOIN members ON id = member WHERE level = ? ORDER BY time_ms, started
"""
_WEEK = f"""
    WITH placed AS (
        SELECT member, day, result,
            rank() OVER (PARTITION BY day, level ORDER BY result != 'won', slips, time_ms) AS place
        FROM tries
        WHERE day BETWEEN ?1 AND ?2 AND level = coalesce(?3, level) AND result != 'abandoned'
    ), days AS (
        SELECT member, {FOR_PLAYING} + max(
            (result = 'won') * ({FOR_WINNING} + max(0, {PLACES_WITH_POINTS} + 1 - place))
        ) AS points FROM placed GROUP BY member, day
    )
    SELECT rank() OVER (ORDER BY sum(points) DESC), name, folder, ?3, NULL, NULL, 0, 0, 0,
        sum(points), count(*)
    FROM days CROSS JOIN members ON id = member GROUP BY member ORDER BY 1, folded
"""


class Row(NamedTuple):
    rank: int | None
    """On a day's board, only a win has a rank and a time."""
    name: str
    folder: str
    level: str | None
    result: str | None
    time_ms: int | None
    started: int
    cleared: float = 1
    slips: int = 0
    points: int = 0
    days: int = 0


def of_day(club: Club, day: date, level: str) -> list[Row]:
    return _rows(club, _DAY, day.isoformat(), level)


def of_week(club: Club, day: date, level: str | None = None) -> list[Row]:
    """The week runs from the Monday on or before the day."""
    monday = day - timedelta(day.weekday())
    sunday = monday + min(timedelta(6), date.max - monday)
    return _rows(club, _WEEK, monday.isoformat(), sunday.isoformat(), level)


def of_best_times(club: Club, level: str) -> list[Row]:
    return _rows(club, _BEST, level)


def _rows(club: Club, query: str, *values: object) -> list[Row]:
    return club.ask(lambda connection: [Row(*row) for row in connection.execute(query, values)])
