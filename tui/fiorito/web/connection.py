"""A connection joins one browser's websocket to the process that plays its game."""

import asyncio
import json
import re
import zoneinfo
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from time import monotonic

from aiohttp import WSMsgType, web
from textual_serve.download_manager import DownloadManager

from fiorito.controller.visitor import START_AGAIN
from fiorito.web import log
from fiorito.web.arrival import Arrival
from fiorito.web.service import GameService

_LARGEST_MESSAGE = 1 << 18
_COLUMNS, _ROWS = (10, 80, 600), (4, 24, 200)
_SECONDS_BETWEEN_PINGS = 2
_SECONDS_OF_SILENCE = 12
_SECONDS_TO_CLOSE = 2
_SECONDS_ON_SHOW = 4 * 3600
_PACKETS_QUEUED = 16


class VisitEnd(StrEnum):
    """Why a game closed. The page is given the value, as the reason for closing the websocket."""

    QUIT = "quit"
    IDLE = "idle"
    ANOTHER_TAB = "another tab"
    STOPPED = "server stopped"
    FAULT = "fault"
    MOVED = "games moved"
    """The visitor's games are now in another folder, and the page connects again at once."""
    PAGE_CLOSED = "page closed"
    LINK_LOST = "link lost"


class Connection:
    def __init__(self, request: web.Request, downloads: DownloadManager) -> None:
        self.socket = web.WebSocketResponse(
            autoping=False, timeout=_SECONDS_TO_CLOSE, max_msg_size=_LARGEST_MESSAGE
        )
        self.service = GameService(self._send, downloads)
        self.tab = request.query.get("tab")
        self.ending: VisitEnd | None = None
        self.fault = ""
        self.ended = asyncio.Event()
        """The server sets this once the game's process has gone."""
        self._request = request
        self._leaving = asyncio.Event()
        self._outgoing: asyncio.Queue[bytes | str] = asyncio.Queue(_PACKETS_QUEUED)
        self._last_input = self._last_heard = self._last_pong = monotonic()

    def end(self, why: VisitEnd) -> None:
        self.ending = self.ending or why
        self._leaving.set()

    async def play(self, arrival: Arrival, idle_seconds: float) -> None:
        """Returns when the game's process has gone, however the browser behaves."""
        if self.ending:
            return
        query = self._request.query
        zone = variable(query.get("zone", ""), query.get("offset", ""))
        try:
            await self.service.launch(arrival, _size(query), zone)
        except OSError as error:
            self.ending, self.fault = VisitEnd.FAULT, f"the game cannot start: {error}"
            return
        self._last_input = self._last_heard = self._last_pong = monotonic()
        game = asyncio.create_task(self.service.run())
        work = [self._listen(), self._deliver(), self._ping(), self._watch(idle_seconds)]
        tasks = [asyncio.create_task(job) for job in (*work, self._leaving.wait())]
        try:
            await asyncio.wait([game, *tasks], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.end(VisitEnd.QUIT if game.done() else VisitEnd.LINK_LOST)
            for task in tasks:
                task.cancel()
            while not self._outgoing.empty():  # This frees a game that waits on a stalled browser.
                self._outgoing.get_nowait()
            present = self._last_input if self.ending == VisitEnd.IDLE else self._last_heard
            status = await self.service.finish(monotonic() - present)
            await asyncio.gather(game, *tasks, return_exceptions=True)
        if status == START_AGAIN:
            self.ending = VisitEnd.MOVED if self.ending == VisitEnd.QUIT else self.ending
        elif status:
            self.fault = log.cause(status, self.service.errors)
            self.ending = VisitEnd.FAULT if self.ending == VisitEnd.QUIT else self.ending

    async def close(self) -> None:
        """Tells the page why, unless it has stopped reading."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_CLOSE):
                await self.socket.close(message=(self.ending or VisitEnd.FAULT).encode())
        if transport := self._request.transport:
            transport.abort()  # Whatever is still queued would keep it open.

    async def _send(self, data: bytes | str) -> None:
        """The game's last paint is read even when nobody is there, or it could not finish."""
        if not self.ending:
            await self._outgoing.put(data)

    async def _deliver(self) -> None:
        while True:
            data = await self._outgoing.get()
            with suppress(ConnectionError):  # The listener finds out how it ended.
                await (
                    self.socket.send_str(data)
                    if isinstance(data, str)
                    else self.socket.send_bytes(data)
                )

    async def _ping(self) -> None:
        """A browser answers these by itself, even for a tab whose timers it has slowed."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_PINGS)
            with suppress(ConnectionError):
                await self.socket.ping()

    async def _watch(self, idle_seconds: float) -> None:
        """Only a pong shows that the browser still reads. Its other messages do not."""
        while True:
            patience = max(idle_seconds, _SECONDS_ON_SHOW * self.service.is_on_show)
            deadline, why = min(
                (self._last_input + patience, VisitEnd.IDLE),
                (self._last_pong + _SECONDS_OF_SILENCE, VisitEnd.LINK_LOST),
            )
            if deadline <= monotonic():
                return self.end(why)
            await asyncio.sleep(deadline - monotonic())

    async def _listen(self) -> None:
        while True:
            message = await self.socket.receive()
            if message.type in (WSMsgType.CLOSED, WSMsgType.CLOSING, WSMsgType.ERROR):
                return self.end(VisitEnd.LINK_LOST)
            self._last_heard = monotonic()
            if message.type == WSMsgType.CLOSE:
                return self.end(VisitEnd.PAGE_CLOSED)
            if message.type == WSMsgType.PONG:
                self._last_pong = monotonic()
            elif message.type == WSMsgType.PING:
                await self.socket.pong(message.data)
            else:
                with suppress(ValueError, RecursionError):
                    await self._pass_on(json.loads(message.data))

    async def _pass_on(self, message: object) -> None:
        match message:
            # An empty packet would leave the game deaf.
            case ["stdin", str(text)] if keys := text.encode(errors="ignore"):
                self._last_input = monotonic()
                await self.service.send_bytes(keys)
            case ["resize", dict(size)]:
                await self.service.set_terminal_size(*_size(size))
            case ["ping", str() | int() as stamp]:
                await self._send(json.dumps(["pong", stamp]))
            case ["file", str(name), int(size), int(at), str(data)]:
                self._last_input = monotonic()
                piece = {"name": name[-100:], "size": size, "at": at, "data": data}
                await self.service.send_meta({"type": "file", **piece})  # type: ignore[dict-item]
            case ["blur"]:
                await self.service.blur()
            case ["focus"]:
                await self.service.focus()


def _size(asked: Mapping[str, object]) -> tuple[int, int]:
    def side(value: object, least: int, usual: int, most: int) -> int:
        return min(max(int(str(value)[:9]), least), most) if str(value).isdecimal() else usual

    return side(asked.get("width"), *_COLUMNS), side(asked.get("height"), *_ROWS)


def variable(name: str, minutes_west: str) -> str:
    """Returns an empty string if the browser said nothing that can be used.

    A named zone knows its summer time. Where the host has no file for it, as on Windows, today's
    offset is the next best thing, and every C library understands that.
    """
    if re.fullmatch(r"[\w+-]{1,30}(/[\w+-]{1,30}){0,2}", name, re.ASCII):
        for folder in zoneinfo.TZPATH:
            with suppress(OSError), Path(folder, name).open("rb") as file:
                if file.read(4) == b"TZif":
                    return f":{file.name}"
    if re.fullmatch(r"-?[0-9]{1,3}", minutes_west):
        hours, minutes = divmod(abs(int(minutes_west)), 60)
        return f"LOC{'-' if int(minutes_west) < 0 else '+'}{hours:02}:{minutes:02}"
    return ""
