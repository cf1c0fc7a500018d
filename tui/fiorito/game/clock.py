"""The time spent playing."""

import time
from collections.abc import Callable


class Clock:
    """The clock measures the time spent playing, and stops for a pause."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.now = now
        self._banked = 0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        since = self._since
        return self._banked + (0 if since is None else round(1000 * (self.now() - since)))

    def start(self) -> None:
        if self._since is None:
            self._since = self.now()

    def stop(self, at_ms: int | None = None) -> None:
        self._banked = self.ms if at_ms is None else at_ms
        self._since = None
