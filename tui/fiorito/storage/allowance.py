"""The room that a host gives each visitor. It is kept by refusing to grow, never by deleting."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fiorito.language import _

_NEARLY_FULL = 0.9
_BYTES_USED = (
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class UsedUp(Exception):
    pass


class Allowance:
    def __init__(self, megabytes: int, tell: Callable[[str], None]) -> None:
        """With 0 megabytes there is no bound."""
        self._most, self._tell, self._told = megabytes << 20, tell, False

    @contextmanager
    def checking(self, connection: sqlite3.Connection) -> Iterator[None]:
        """Goes round a write. One that takes no more room always passes, so deleting does."""
        if not self._most:
            yield
            return
        (before,) = connection.execute(_BYTES_USED).fetchone()
        yield
        (after,) = connection.execute(_BYTES_USED).fetchone()
        if after > max(before, self._most):
            raise UsedUp
        if after > _NEARLY_FULL * self._most and not self._told:
            self._told = True
            message = _(
                "Your games fill {percent}% of your room on this host. "
                "To make room, delete some in History."
            )
            self._tell(message.format(percent=min(100, 100 * after // self._most)))
