"""Statistics, worked out from the stored games each time, so they cannot drift from them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate
from operator import attrgetter, sub
from typing import NamedTuple

from fiorito.formats.replays.dates import LATEST_MS
from fiorito.game.category import Category, Cause, RecordEffect
from fiorito.game.level import Start
from fiorito.storage import records
from fiorito.storage.database import Database

BEST_TIMES = 10
RECENT_GAMES = 100
MEANS_OF = 5, 12

_COUNTED = "FROM games INDEXED BY standings WHERE league = ? AND standing != ''"
# SQLite lets any column hold a value of any type, and a win with no proper figures sets no record.
_PROPER = (
    "typeof(time_ms) = 'integer' AND time_ms >= 0 AND typeof(bbbv) = 'integer' AND bbbv > 0 "
    "AND typeof(clicks) = 'integer' AND clicks > 0 "
    f"AND typeof(decided) = 'integer' AND decided >= 0 AND decided < {LATEST_MS}"
)
WINS = f"FROM games INDEXED BY wins WHERE league = ? AND standing = 'W' AND {_PROPER}"
_WINS_BY_DATE = f"{_COUNTED} AND standing = 'W' AND {_PROPER} ORDER BY decided DESC"
_IMPORTED_WINS = (
    "FROM games INDEXED BY imported_wins "
    "WHERE league = ? AND imported = 1 AND result = 'won' AND NOT assisted AND origin != 'retry' "
    f"AND {_PROPER}"
)
_WIN = "time_ms, bbbv, decided, clicks, paused"
FASTEST = "ORDER BY time_ms, decided"
FASTEST_WITHOUT_FLAGS = f"AND flagged = 0 {FASTEST}"
MOST_EFFICIENT = "ORDER BY 1.0 * bbbv / clicks DESC, decided"
_LETTERS = "+standing IN ('W', 'L', 'A', 'H')"
"""The plus keeps SQLite reading the index in order."""


class Win(NamedTuple):
    time_ms: int
    bbbv: int
    when_ms: int
    clicks: int
    paused: int = False

    @property
    def speed(self) -> float | None:
        return 1000 * self.bbbv / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float:
        return self.bbbv / self.clicks


@dataclass(frozen=True)
class Records:
    standings: str
    """A letter for each game that counts, the oldest first."""
    best_times: list[Win]
    best_without_flags: list[Win]
    most_efficient: list[Win]
    best_speed: float | None
    all_wins: list[Win]
    """These are for the trends, the oldest first. Imported wins are among them."""
    imported_wins: int
    losses: Counter[Cause]
    latest_times: list[int]

    @classmethod
    def of(cls, database: Database, category: Category) -> "Records":
        def ask(query: str) -> list[tuple[int, ...]]:
            return database.rows(query, str(category))

        letters = standings(database, category)
        causes, losses = [cause for cause in Cause if cause != Cause.UNKNOWN], Counter[Cause]()
        sums = ", ".join(f"total(cause = '{c}')" for c in causes)
        for counts in ask(f"SELECT {sums} {_COUNTED} AND standing = 'L'"):
            losses.update(dict(zip(causes, map(int, counts), strict=True)))
        losses[Cause.UNKNOWN] = letters.count(RecordEffect.LOSS) - losses.total()
        own = list(map(Win._make, ask(f"SELECT {_WIN} {WINS}")))
        imported = [
            Win(*row)
            for alike in _under_each_start(category)
            for row in database.rows(f"SELECT {_WIN} {_IMPORTED_WINS}", alike)
        ]
        return cls(
            letters,
            _best(database, category, FASTEST, BEST_TIMES),
            _best(database, category, FASTEST_WITHOUT_FLAGS, BEST_TIMES),
            _best(database, category, MOST_EFFICIENT, BEST_TIMES),
            max(filter(None, (win.speed for win in own)), default=None),
            sorted([*imported, *own], key=attrgetter("when_ms")),
            len(imported),
            +losses,
            winning_times(database, category, max(MEANS_OF))[1],
        )

    @property
    def wins(self) -> int:
        return self.standings.count(RecordEffect.WIN)

    @property
    def assisted(self) -> int:
        return self.standings.count(RecordEffect.ASSISTED)

    @property
    def abandoned(self) -> int:
        return self.standings.count(RecordEffect.ABANDONED)

    @property
    def games(self) -> int:
        return len(self.standings) - self.assisted

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def recent_wins(self) -> int:
        return self.standings.replace(RecordEffect.ASSISTED, "")[-RECENT_GAMES:].count(
            RecordEffect.WIN
        )

    @property
    def streak(self) -> int:
        return len(self.standings) - len(self.standings.rstrip(RecordEffect.WIN))

    @property
    def best_streak(self) -> int:
        return max(map(len, re.findall(f"{RecordEffect.WIN}+", self.standings)), default=0)


def standings(database: Database, category: Category) -> str:
    """Gives a letter for each game that counts, the oldest first."""
    letters = f"SELECT standing {_COUNTED} AND {_LETTERS} ORDER BY decided"
    joined = database.rows(f"SELECT group_concat(standing, '') FROM ({letters})", str(category))
    return "".join(str(text or "") for (text,) in joined)


def best_run(standings: str) -> int:
    """Counts the most wins in any run of RECENT_GAMES games."""
    games = standings.replace(RecordEffect.ASSISTED, "")
    wins = [0, *accumulate(map(RecordEffect.WIN.value.__eq__, games))]
    return max(map(sub, wins[RECENT_GAMES:], wins), default=wins[-1])


def mean_of_last(count: int, times: list[int]) -> int | None:
    return sum(times[-count:]) // count if len(times) >= count else None


def winning_times(database: Database, category: Category, most: int) -> tuple[list[int], list[int]]:
    """Returns the two best times, and the latest ones with the oldest first."""
    best = _best(database, category, FASTEST, 2)
    latest = database.rows(f"SELECT time_ms {_WINS_BY_DATE} LIMIT ?", str(category), most)
    return [win.time_ms for win in best], [ms for (ms,) in reversed(latest)]


def _best(database: Database, category: Category, choice: str, most: int) -> list[Win]:
    query = f"SELECT {_WIN} {WINS} {choice} LIMIT ?"
    return [Win(*row) for row in database.rows(query, str(category), most)]


def _under_each_start(category: Category) -> list[str]:
    """A replay seldom says how its first cell was kept safe, so it goes with either start."""
    return [str(replace(category, level=replace(category.level, start=one))) for one in Start]


def best_game(database: Database, category: Category) -> int | None:
    """The id of the win that holds the category's best time."""
    for time_ms in records.winning_times(database, category, 0)[0][:1]:
        for (id,) in database.rows(
            "SELECT id FROM games INDEXED BY wins WHERE league = ? AND standing = 'W' "
            "AND time_ms = ? ORDER BY decided LIMIT 1",
            str(category),
            time_ms,
        ):
            return int(id)
    return None
