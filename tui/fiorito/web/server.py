"""This server offers textual-serve's routes, and tells apart, counts and checks its visitors."""

import asyncio
import errno
import os
import signal
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from textual_serve.server import Server

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.web import pages, visitors
from fiorito.web.address import Address
from fiorito.web.connection import Connection


class GameServer:
    def __init__(self, address: Address, folder: Path, most: int, idle_seconds: float) -> None:
        self._address, self._folder, self._most = address, folder, most
        self._idle_seconds = idle_seconds
        self._stock = Server("fiorito-tui")
        self._connections: dict[str, Connection] = {}

    async def serve(self) -> None:
        """Serves until SIGTERM or ctrl+c."""
        address, stop = self._address, asyncio.Event()
        os.environ.pop("NO_COLOR", None)  # That is about the host's terminal, not the visitors'.
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
        runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=12)
        await runner.setup()
        try:
            await self._listen(runner)
            host = f"[{address.host}]" if ":" in address.host else address.host
            url = address.base(f"{host}:{runner.addresses[0][1]}")
            print(_("Prato Fiorito is at {url} (ctrl+c stops it).").format(url=url), flush=True)
            await stop.wait()
        finally:
            self._most = 0
            for connection in self._connections.values():
                connection.end()
            if self._connections:
                await asyncio.wait(
                    [asyncio.create_task(each.ended.wait()) for each in self._connections.values()],
                    timeout=12,
                )
            await runner.cleanup()

    async def _listen(self, runner: web.AppRunner) -> None:
        host, port = self._address.host, self._address.port
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            message = _("Cannot listen on {host}, port {port}: {reason}. See --host and --port.")
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                message = _("Port {port} is already in use: choose another with --port.")
            raise FioritoError(message.format(host=host, port=port, reason=error)) from None

    def _application(self) -> web.Application:
        application = web.Application()
        # A proxy may pass its prefix on, or strip it.
        for prefix in {"", self._address.prefix}:
            application.add_routes(
                [
                    *(web.get(path, self._index) for path in {prefix + "/", prefix or "/"}),
                    web.get(f"{prefix}/ws", self._websocket),
                    web.get(f"{prefix}/download/{{key}}", self._download),
                    web.static(f"{prefix}/static", self._stock.statics_path),
                    web.static(f"{prefix}/page", pages.FOLDER),
                ]
            )
        return application

    def _has_room_for(self, name: str | None) -> bool:
        return len(self._connections) - (name in self._connections) < self._most

    async def _index(self, request: web.Request) -> web.Response:
        address, cookie = self._address, request.cookies.get(visitors.COOKIE, "")
        name, base = visitors.name_of(cookie), address.base(request.host)
        if not self._has_room_for(name):
            return pages.full(request, base)
        response = pages.game(request, base)
        response.set_cookie(
            visitors.COOKIE,
            cookie if name else visitors.new_cookie(),
            max_age=visitors.COOKIE_SECONDS,
            path=address.prefix or "/",
            secure=base.startswith("https"),
            httponly=True,
            samesite="Lax",
        )
        return response

    async def _websocket(self, request: web.Request) -> web.StreamResponse:
        if not self._address.admits(request.headers.get("Origin"), request.host):
            raise web.HTTPForbidden(
                text=_("That page is from another origin. Behind a proxy, give --url.")
            )
        known = visitors.name_of(request.cookies.get(visitors.COOKIE))
        if not self._has_room_for(known):
            return pages.full(request, self._address.base(request.host))
        # With no cookie, the visitor plays as a guest.
        name, folder = known or visitors.new_cookie(), self._folder / known if known else None
        connection = Connection(pages.language_of(request), folder, self._stock.download_manager)
        if not connection.socket.can_prepare(request):
            raise web.HTTPBadRequest
        earlier, self._connections[name] = self._connections.get(name), connection
        try:
            if earlier:  # One connection a browser, so that a reload always finds its game free.
                earlier.end()
                await earlier.ended.wait()
            await connection.play(request, self._idle_seconds)
        finally:
            connection.ended.set()
            if self._connections.get(name) is connection:
                del self._connections[name]
        return connection.socket

    async def _download(self, request: web.Request) -> web.StreamResponse:
        connection = self._connections.get(
            visitors.name_of(request.cookies.get(visitors.COOKIE)) or ""
        )
        with suppress(KeyError):
            key = request.match_info["key"]
            owner = (await self._stock.download_manager.get_download_metadata(key)).app_service
            holder = next(
                (name for name, each in self._connections.items() if each.service is owner), None
            )
            # A guest has no cookie to check. The key itself cannot be guessed.
            if holder and (self._connections[holder] is connection or visitors.name_of(holder)):
                return await self._stock.handle_download(request)
        raise web.HTTPNotFound
