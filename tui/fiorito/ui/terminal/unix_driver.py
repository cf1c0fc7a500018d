"""Textual's driver for a Unix terminal, with our own reading of its input and its size."""

import asyncio
import os
import select
import signal
import sys
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from fiorito.ui.terminal import signals
from fiorito.ui.terminal.input_parser import InputParser

assert sys.platform != "win32"

_POLL_SECONDS = 0.1
_STANDARD_ERROR = 2


class UnixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._game, self._game_loop = app, asyncio.get_running_loop()

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        signal.signal(signal.SIGWINCH, self._send_size)
        self._send_size()

    def _send_size(self, *_signal: object) -> None:
        """Textual would believe COLUMNS and LINES, or ask standard output, which may be a pipe."""
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self.fileno)
            if columns and lines:
                self.send_message(events.Resize.from_dimensions((columns, lines), None))

    def run_input_thread(self) -> None:
        parser = InputParser(self.write)
        while not self.exit_event.is_set():
            if (data := self._read()) is None:
                # Textual draws there, and would wait for ever once a write had failed.
                os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
                signals.end(self._game, self._game_loop, signal.SIGHUP)
                return
            for event in parser.feed(data):
                self.process_message(event)

    def _read(self) -> bytes | None:
        """Gives None once the terminal has closed, which does not always bring a signal."""
        if not select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
            return b""
        try:
            return os.read(self.fileno, 1 << 16) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None
