"""An event loop whose time jumps to the next timer whenever it has nothing else to do.

Waiting for a frame then costs nothing, and a journey goes the same way on a slow machine as on a
fast one. Time stands still while a worker thread runs, so its answer never comes late.
"""

import asyncio
from selectors import DefaultSelector

_LONGEST_THREAD_SECONDS = 120


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._now = self._stop_at = 0.0
        self._threads = set()
        super().__init__(_Selector(self._idle))

    def time(self):
        return self._now

    def run_for(self, seconds):
        """Returns once that much time has passed and everything that was due has been done."""
        self._stop_at = self._now + seconds
        self.run_forever()

    def run_in_executor(self, executor, function, *arguments):
        thread = super().run_in_executor(executor, function, *arguments)
        self._threads.add(thread)
        thread.add_done_callback(self._threads.discard)
        return thread

    def _idle(self, select, until_next_timer):
        if self._threads:
            ready = select(_LONGEST_THREAD_SECONDS)
            assert ready, "A worker thread does not end."
            return ready
        if until_next_timer is not None and self._now + until_next_timer <= self._stop_at:
            self._now += until_next_timer
        else:
            self._now = max(self._now, self._stop_at)
            self.stop()
        return []


class _Selector(DefaultSelector):
    def __init__(self, idle):
        super().__init__()
        self._idle = idle

    def select(self, timeout=None):
        return [] if timeout == 0 else self._idle(super().select, timeout)
