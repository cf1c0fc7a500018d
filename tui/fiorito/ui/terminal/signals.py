"""Ending and suspending when the system asks. By default Textual would leave mouse mode on."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from types import FrameType

_SECONDS_TO_LEAVE = 2


def listen(leave: Callable[[], None], pause: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def on_end(number: int, _frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(leave)
        # On a dead link the last paint never finishes. Every move is already stored.
        last_resort = threading.Timer(_SECONDS_TO_LEAVE, os._exit, [128 + number])
        last_resort.daemon = True
        last_resort.start()

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if number := getattr(signal, name, None):
            signal.signal(number, on_end)

    stop = getattr(signal, "SIGTSTP", None)
    if stop and callable(suspend := signal.getsignal(stop)):

        def on_stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(pause)
            loop.call_soon_threadsafe(suspend, number, frame)

        signal.signal(stop, on_stop)
