"""Where one win stands among the others of its category."""

from enum import Enum, auto
from typing import NamedTuple

from fiorito.game.category import Category, Result
from fiorito.storage.database import Database
from fiorito.storage.history import Entry
from fiorito.storage.records import FASTEST, FASTEST_WITHOUT_FLAGS, MOST_EFFICIENT, WINS


class Rank(NamedTuple):
    """This is a win's place by time among its category's wins, from 1."""

    place: int
    wins: int


class Ranks:
    """Each category's wins are put in order once. An earlier equal time is ahead."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._places: dict[Category, dict[str, int]] = {}

    def of(self, entry: Entry) -> Rank | None:
        """Only a win that can set a record has a rank."""
        if entry.result != Result.WON or entry.origin.practice:
            return None
        if (places := self._places.get(entry.category)) is None:
            # One long text comes from SQLite far sooner than a row for each win.
            query = f"SELECT group_concat(id, ' ') FROM (SELECT id {WINS} {FASTEST})"
            ids = "".join(text or "" for (text,) in self._database.rows(query, str(entry.category)))
            places = {id: place for place, id in enumerate(ids.split(), 1)}
            self._places[entry.category] = places
        place = places.get(str(entry.id))
        return Rank(place, len(places)) if place else None


def rank(database: Database, id: int) -> Rank | None:
    """Counts for one win what `Ranks` lists for many."""
    query = "SELECT time_ms, decided, league FROM games WHERE id = ? AND standing = 'W'"
    for win in database.rows(query, id):
        count = f"SELECT total((time_ms, decided) <= (?, ?)), count(*) {WINS}"
        for place, wins in database.rows(count, *win):
            return Rank(int(place), wins) if place else None
    return None


class OtherRecord(Enum):
    NO_FLAGS = auto()
    EFFICIENCY = auto()


_BEST_FIRST = {OtherRecord.NO_FLAGS: FASTEST_WITHOUT_FLAGS, OtherRecord.EFFICIENCY: MOST_EFFICIENT}


def broken_by(database: Database, category: Category, id: int) -> list[OtherRecord]:
    """Lists the records, besides the best time, that this win took from an earlier one."""
    broken = []
    for record, order in _BEST_FIRST.items():
        best = database.rows(f"SELECT id {WINS} {order} LIMIT 2", str(category))
        if len(best) == 2 and best[0] == (id,):
            broken.append(record)
    return broken
