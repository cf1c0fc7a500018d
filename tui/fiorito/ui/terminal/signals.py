"""Ending and suspending when the system asks. By default Textual would leave mouse mode on."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.app import App

from fiorito.ui.terminal.capabilities import can_suspend

_SECONDS_TO_LEAVE = 2


def listen(app: App[Any], pause: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, _frame: end(app, loop, number))
    if sys.platform != "win32" and not app.is_web:
        signal.signal(signal.SIGTSTP, lambda *_: loop.call_soon_threadsafe(_suspend, app, pause))


def end(app: App[Any], loop: asyncio.AbstractEventLoop, signal_number: int) -> None:
    """It may be called from any thread."""
    loop.call_soon_threadsafe(app.exit)
    # On a dead link the last paint never finishes. Every move is already stored.
    last_resort = threading.Timer(_SECONDS_TO_LEAVE, os._exit, [128 + signal_number])
    last_resort.daemon = True
    last_resort.start()


def _suspend(app: App[Any], pause: Callable[[], None]) -> None:
    """Stops the whole job, as a terminal's own ctrl+z does.

    Textual would stop this process alone, which the shell does not notice behind a script, and
    with SIGSTOP. The system drops a SIGTSTP where no shell could bring the job back.
    """
    if sys.platform == "win32" or not can_suspend():
        return
    pause()
    with app.suspend():
        handlers = {n: signal.signal(n, signal.SIG_DFL) for n in (signal.SIGTSTP, signal.SIGCONT)}
        os.killpg(0, signal.SIGTSTP)
        with suppress(OSError):  # After `bg`, this stops the job again until `fg`.
            os.tcsetpgrp(0, os.getpgrp())
        for number, handler in handlers.items():
            signal.signal(number, handler)
