"""A connection joins one browser's websocket to the process that plays its game."""

import asyncio
import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

_LARGEST_MESSAGE = 1 << 18
_COLUMNS, _ROWS = (10, 80, 600), (4, 24, 200)
_SECONDS_TO_END = 10


class Connection:
    def __init__(self, language: str, folder: Path | None, downloads: DownloadManager) -> None:
        self.socket = web.WebSocketResponse(heartbeat=15, timeout=2, max_msg_size=_LARGEST_MESSAGE)
        self.ended = asyncio.Event()
        self._leaving = asyncio.Event()
        self.service = AppService(
            _command(language, folder),
            write_bytes=self._send,
            write_str=self._send,
            close=self._close,
            download_manager=downloads,
        )

    def end(self) -> None:
        self._leaving.set()

    async def play(self, request: web.Request, idle_seconds: float) -> None:
        await self.socket.prepare(request)
        if self._leaving.is_set():
            return
        await self.service.start(*_size(dict(request.query)))
        work = [self._listen(idle_seconds), self._leaving.wait()]
        tasks = [asyncio.ensure_future(job) for job in work]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.service.stop(), _SECONDS_TO_END)
            await self.socket.close()

    async def _close(self) -> None:
        self.end()

    async def _send(self, data: bytes | str) -> None:
        """The game's last paint is read even when nobody is there, or it could not finish."""
        with suppress(ConnectionError):
            await (
                self.socket.send_str(data)
                if isinstance(data, str)
                else self.socket.send_bytes(data)
            )

    async def _listen(self, idle_seconds: float) -> None:
        deadline = monotonic() + idle_seconds
        with suppress(TimeoutError):
            while True:
                # The socket's own timeout would begin again at every heartbeat.
                async with asyncio.timeout(deadline - monotonic()):
                    message = await self.socket.receive()
                if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                    return
                with suppress(ValueError, RecursionError):
                    if await self._pass_on(json.loads(message.data)):
                        deadline = monotonic() + idle_seconds

    async def _pass_on(self, message: object) -> bool:
        """Returns True if the visitor did something."""
        match message:
            # An empty packet would leave the game deaf.
            case ["stdin", str(text)] if keys := text.encode(errors="ignore"):
                await self.service.send_bytes(keys)
                return True
            case ["resize", dict(size)]:
                await self.service.set_terminal_size(*_size(size))
            case ["ping", str() | int() as stamp]:
                await self._send(json.dumps(["pong", stamp]))
            case ["blur"]:
                await self.service.blur()
            case ["focus"]:
                await self.service.focus()
        return False


def _size(asked: dict[str, object]) -> tuple[int, int]:
    def side(value: object, least: int, usual: int, most: int) -> int:
        return min(max(int(str(value)[:9]), least), most) if str(value).isdecimal() else usual

    return side(asked.get("width"), *_COLUMNS), side(asked.get("height"), *_ROWS)


def _command(language: str, folder: Path | None) -> str:
    """textual-serve runs it through a shell. No word of it comes from the visitor."""
    words = [
        sys.executable,
        "-P",
        "-m",
        "fiorito.web.game_process",
        language,
        *([str(folder)] if folder else []),
    ]
    return subprocess.list2cmdline(words) if os.name == "nt" else f"exec {shlex.join(words)}"
