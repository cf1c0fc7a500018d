"""The server's end of a game's process.

textual-serve's own would start it through a shell, give it the server's time zone, and wait for
ever on one that does not end. This keeps its packets and downloads, and owns the process.
"""

import asyncio
import json
from asyncio.subprocess import Process
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from fiorito.web import processes
from fiorito.web.arrival import Arrival

_READY = b"__GANGLION__\n"
_SECONDS_TO_END = 5
_ERROR_BYTES_KEPT = 4096


class GameService(AppService):
    def __init__(
        self, send: Callable[[bytes | str], Awaitable[None]], downloads: DownloadManager
    ) -> None:
        super().__init__(
            "", write_bytes=send, write_str=send, close=self._note_exit, download_manager=downloads
        )
        self._downloads = downloads
        self._game: processes.Forked | Process | None = None
        self._said_exit = False
        self.is_on_show = False
        """The game only shows a race, as on a projector, where nobody presses a key."""
        self.errors = b""
        """The end of what the game wrote on standard error."""

    @property
    def stdin(self) -> asyncio.StreamWriter:
        assert self._game and self._game.stdin
        return self._game.stdin

    async def launch(self, arrival: Arrival, size: tuple[int, int], zone: str) -> None:
        variables = {"COLUMNS": str(size[0]), "ROWS": str(size[1])} | ({"TZ": zone} if zone else {})
        self._game = await processes.start(variables)
        self.stdin.write(arrival.packed())

    async def run(self) -> None:
        """Passes on the game's output until it has ended."""
        assert self._game and self._game.stdout and self._game.stderr
        try:
            await asyncio.gather(
                self._read_packets(self._game.stdout), self._keep(self._game.stderr)
            )
        finally:
            if isinstance(self._game, processes.Forked):
                self._game.close()

    async def finish(self, absent_seconds: float) -> int:
        """Asks the game to end, kills it if it does not, and returns its exit status."""
        assert self._game
        await self._downloads.cancel_app_downloads(self.app_service_id)
        try:
            async with asyncio.timeout(_SECONDS_TO_END):
                await self.send_meta({"type": "leave", "absent_ms": round(1000 * absent_seconds)})
                return await self._game.wait()
        except TimeoutError:
            with suppress(ProcessLookupError):
                self._game.kill()
            return await self._game.wait()
        finally:
            self.stdin.close()

    async def on_meta(self, data: bytes) -> None:
        meta = json.loads(data)
        if meta.pop("type") == "state":
            self.is_on_show = bool(meta.pop("stays"))
            await self.remote_write_str(json.dumps(["state", meta]))
        else:
            await super().on_meta(data)

    async def _note_exit(self) -> None:
        self._said_exit = True

    async def _read_packets(self, output: asyncio.StreamReader) -> None:
        """A packet is a letter for its kind, four bytes of length, and its content."""
        handlers = {b"D": self.on_data, b"M": self.on_meta, b"P": self.on_packed}
        with suppress(asyncio.IncompleteReadError):
            await output.readuntil(_READY)
            while not self._said_exit:
                head = await output.readexactly(5)
                await handlers[head[:1]](await output.readexactly(int.from_bytes(head[1:])))
        while await output.read(1 << 16):
            pass  # What the game prints at exit is meant for a terminal.

    async def _keep(self, errors: asyncio.StreamReader) -> None:
        while more := await errors.read(_ERROR_BYTES_KEPT):
            self.errors = (self.errors + more)[-_ERROR_BYTES_KEPT:]
