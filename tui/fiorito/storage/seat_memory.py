"""Work in hand that each running copy keeps for itself, under the number of its seat."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from fiorito.storage.database import Database, NotSaved

Work = TypeVar("Work")


def store(database: Database, name: str, values: object) -> None:
    with database.writing() as connection:
        connection.execute(
            "REPLACE INTO memory VALUES (?, ?)", [_own(database, name), json.dumps(values)]
        )


def claim(database: Database, name: str, read: Callable[[Any], Work]) -> Work | None:
    """Takes this seat's work, or else any that no running copy has on show."""
    query, own = (
        "SELECT key, value FROM memory WHERE key LIKE ? ORDER BY key != ?",
        _own(database, name),
    )
    for key, text in database.rows(query, f"{name} %", own):
        with suppress(ValueError, TypeError, AttributeError, KeyError):
            if not database.is_playing(int(key.split()[1])):
                found = read(json.loads(text))
                with suppress(NotSaved), database.writing() as connection:
                    moving = "UPDATE OR REPLACE memory SET key = ? WHERE key = ?"
                    connection.execute(moving, [own, key])
                return found
    return None


def forget(database: Database, name: str) -> None:
    if database.rows("SELECT 1 FROM memory WHERE key = ?", _own(database, name)):
        with database.writing() as connection:
            connection.execute("DELETE FROM memory WHERE key = ?", [_own(database, name)])


def _own(database: Database, name: str) -> str:
    return f"{name} {database.seat}"
