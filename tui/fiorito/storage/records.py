"""Statistics, worked out from the stored games each time, so they cannot drift from them."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from fiorito.formats.dates import LATEST_MS
from fiorito.game.category import Category, Cause, Standing
from fiorito.storage.database import Database
from fiorito.storage.history import STORED_CAUSES

BEST_TIMES = 10
CHARTED_WINS = 300

_COUNTED = "FROM games INDEXED BY standings WHERE league = ? AND standing != ''"
# SQLite lets any column hold a value of any type, and a win with no proper figures sets no record.
_WINS = (
    f"{_COUNTED} AND standing = 'W' AND typeof(time_ms) = 'integer' AND time_ms >= 0 "
    "AND typeof(bbbv) = 'integer' AND typeof(decided) = 'integer' "
    f"AND decided >= 0 AND decided < {LATEST_MS}"
)
_LETTERS = "+standing IN ('W', 'L', 'A', 'H')"
"""The plus keeps SQLite reading the index in order."""


class BestTime(NamedTuple):
    time_ms: int
    bbbv: int
    when_ms: int


@dataclass(frozen=True)
class Records:
    standings: str
    """A letter for each game that counts, the oldest first."""
    best_times: list[BestTime]
    best_speed: float | None
    recent_times: list[int]
    losses: Counter[Cause]

    @classmethod
    def of(cls, database: Database, category: Category) -> "Records":
        def ask(query: str) -> list[tuple[int, ...]]:
            return database.rows(query, str(category))

        def one(query: str) -> object:
            return next(iter(ask(query)), [None])[0]

        letters = one(
            "SELECT group_concat(standing, '') "
            f"FROM (SELECT standing {_COUNTED} AND {_LETTERS} ORDER BY decided)"
        )
        best = ask(
            f"SELECT time_ms, bbbv, decided {_WINS} ORDER BY time_ms, decided LIMIT {BEST_TIMES}"
        )
        speed = one(f"SELECT max(1000.0 * bbbv / nullif(time_ms, 0)) {_WINS}")
        recent = ask(f"SELECT time_ms {_WINS} ORDER BY decided DESC LIMIT {CHARTED_WINS}")
        lost = f"SELECT count(*) {_COUNTED} AND standing = 'L' AND cause IN "
        losses = Counter(
            {
                cause: count
                for cause in set(Cause) - {Cause.UNKNOWN}
                for (count,) in ask(f"{lost} ('{cause}', '{STORED_CAUSES[cause]}')")
            }
        )
        losses[Cause.UNKNOWN] = str(letters or "").count(Standing.LOSS) - losses.total()
        return cls(
            str(letters or ""),
            [BestTime(*row) for row in best],
            speed if isinstance(speed, float) else None,
            [time_ms for (time_ms,) in reversed(recent)],
            +losses,
        )

    @property
    def wins(self) -> int:
        return self.standings.count(Standing.WIN)

    @property
    def assisted(self) -> int:
        return self.standings.count(Standing.ASSISTED)

    @property
    def abandoned(self) -> int:
        return self.standings.count(Standing.ABANDONED)

    @property
    def games(self) -> int:
        return len(self.standings) - self.assisted

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def streak(self) -> int:
        return len(self.standings) - len(self.standings.rstrip(Standing.WIN))

    @property
    def best_streak(self) -> int:
        return max(map(len, re.findall(f"{Standing.WIN}+", self.standings)), default=0)


def winning_times(database: Database, category: Category, most: int) -> tuple[list[int], list[int]]:
    """Returns the two best times, and the latest ones with the oldest first."""
    query = f"SELECT time_ms {_WINS} ORDER BY {{}} LIMIT ?"
    best = database.rows(query.format("time_ms"), str(category), 2)
    latest = database.rows(query.format("decided DESC"), str(category), most)
    return [ms for (ms,) in best], [ms for (ms,) in reversed(latest)]


def rank(database: Database, id: int) -> int | None:
    """A win's place among its category's best times, from 1. An earlier equal time is ahead."""
    rows = database.rows("SELECT league, time_ms FROM games WHERE id = ? AND standing = 'W'", id)
    for category, time_ms in rows:
        for (place,) in database.rows(
            f"SELECT count(*) {_WINS} AND time_ms <= ?", category, time_ms
        ):
            return int(place) if 0 < place <= BEST_TIMES else None
    return None
