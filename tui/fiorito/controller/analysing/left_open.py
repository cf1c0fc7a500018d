"""A reload or a broken link must bring the player back to the board, or to the question."""

from contextlib import suppress
from typing import Literal

from fiorito.formats.content import Content, Seen
from fiorito.storage import seat_memory
from fiorito.storage.database import Database, NotSaved

_NAME = "analysis-open"


def note(database: Database, brought: Content | None) -> None:
    from fiorito.formats import position_code

    code = ""
    if isinstance(brought, Seen) and brought.is_question:
        code = position_code.write(brought.diagram)
    with suppress(NotSaved):
        seat_memory.store(database, _NAME, code)


def forget(database: Database) -> None:
    with suppress(NotSaved):
        seat_memory.forget(database, _NAME)


def take(database: Database) -> Seen | Literal["analysis"] | None:
    """Returns what was on show when a run ended without the player's closing it."""
    found = seat_memory.claim(database, _NAME, _read)
    forget(database)
    return found


def _read(code: str) -> Seen | Literal["analysis"]:
    from fiorito.formats import position_code

    return Seen(position_code.read(code), is_question=True) if code else "analysis"
