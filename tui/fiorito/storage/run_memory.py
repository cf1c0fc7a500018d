"""Work in hand that each run of the program keeps for itself, under its own number."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from fiorito.storage.database import Database, NotSaved

Value = TypeVar("Value")


def store(database: Database, name: str, values: object, is_work: bool = True) -> None:
    """If there is no room now, the latest values are stored once there is."""
    statement, text = "REPLACE INTO memory VALUES (?, ?)", json.dumps(values)
    database.store(name, lambda to: to.execute(statement, [_own(database, name), text]), is_work)


def claim(database: Database, name: str, read: Callable[[Any], Value]) -> Value | None:
    """Takes this run's work, or else any that no running copy has on show."""
    for key, found in _free(database, name, read):
        with suppress(NotSaved), database.writing() as connection:
            moving = "UPDATE OR REPLACE memory SET key = ? WHERE key = ?"
            connection.execute(moving, [_own(database, name), key])
        return found
    return None


def gather(
    database: Database,
    name: str,
    read: Callable[[Any], Value],
    join: Callable[[list[Value]], object],
) -> None:
    """Stores as this run's what `join` makes of all the work that no running copy has on show."""
    if len(found := dict(_free(database, name, read))) > 1:
        with suppress(NotSaved), database.writing() as connection:
            connection.executemany("DELETE FROM memory WHERE key = ?", zip(found))
            joined = json.dumps(join(list(found.values())))
            connection.execute("REPLACE INTO memory VALUES (?, ?)", [_own(database, name), joined])


def _free(
    database: Database, name: str, read: Callable[[Any], Value]
) -> Iterator[tuple[str, Value]]:
    """This run's own comes first. Whatever cannot be read is passed over."""
    query = "SELECT key, value FROM memory WHERE key LIKE ? ORDER BY key != ?"
    for key, text in database.rows(query, f"{name} %", _own(database, name)):
        try:
            if database.is_playing(int(key.split()[1])):
                continue
            found = read(json.loads(text))
        except (ValueError, TypeError, AttributeError, KeyError):
            continue
        yield key, found


def forget(database: Database, name: str) -> None:
    statement = "DELETE FROM memory WHERE key = ?"
    database.store(name, lambda to: to.execute(statement, [_own(database, name)]), is_work=False)


def _own(database: Database, name: str) -> str:
    return f"{name} {database.run}"
