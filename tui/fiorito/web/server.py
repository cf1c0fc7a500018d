"""This server offers textual-serve's routes, and tells apart, counts and checks its visitors."""

import asyncio
import errno
import itertools
import re
import signal
from contextlib import suppress
from time import monotonic

from aiohttp import web
from textual_serve.server import Server

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.host.folders import Host
from fiorito.web import log, pages, processes, visitors
from fiorito.web.address import Address
from fiorito.web.arrival import Arrival
from fiorito.web.connection import Connection, VisitEnd

# The link to the largest field carries a code of some 170,000 characters.
_LONGEST_ADDRESS = 1 << 18
# A browser also sends the cookies of every other site on the same domain, or on localhost.
_LONGEST_HEADER = 1 << 16


class GameServer:
    def __init__(
        self, address: Address, host: Host, most: int, idle_seconds: float, megabytes: int
    ) -> None:
        self._address, self._files, self._most = address, host, most
        self._idle_seconds, self._megabytes = idle_seconds, megabytes
        self._stock = Server("fiorito-tui")
        self._connections: dict[str, Connection] = {}
        self._numbers = itertools.count(1)

    async def serve(self) -> None:
        """Serves until SIGTERM or ctrl+c."""
        address, stop = self._address, asyncio.Event()
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
        log.start()
        processes.prepare()
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            shutdown_timeout=12,
            max_line_size=_LONGEST_ADDRESS,
            max_field_size=_LONGEST_HEADER,
        )
        await runner.setup()
        try:
            await self._listen(runner)
            host = f"[{address.host}]" if ":" in address.host else address.host
            url = address.base(f"{host}:{runner.addresses[0][1]}")
            print(_("Prato Fiorito is at {url} (ctrl+c stops it).").format(url=url), flush=True)
            print(_("Friends join its club at {url}").format(url=f"{url}/?club"), flush=True)
            await stop.wait()
        finally:
            self._most = 0
            for connection in self._connections.values():
                connection.end(VisitEnd.STOPPED)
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
        application.on_response_prepare.append(_check_before_reuse)
        # A proxy may pass its prefix on, or strip it.
        for prefix in {"", self._address.prefix}:
            application.add_routes(
                [
                    *(web.get(path, self._index) for path in {prefix + "/", prefix or "/"}),
                    web.get(f"{prefix}/ws", self._websocket, allow_head=False),
                    web.get(f"{prefix}/download/{{key}}", self._download),
                    web.static(f"{prefix}/static", self._stock.statics_path),
                    web.static(f"{prefix}/page", pages.FOLDER),
                ]
            )
        return application

    def _has_room_for(self, name: str | None) -> bool:
        return len(self._connections) - (name in self._connections) < self._most

    async def _index(self, request: web.Request) -> web.Response:
        address, cookie = self._address, _cookie(request)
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
            log.logger.warning("refused a page from another origin: behind a proxy, give --url")
            raise web.HTTPForbidden(
                text=_("That page is from another origin. Behind a proxy, give --url.")
            )
        known = visitors.name_of(_cookie(request))
        if not self._has_room_for(known):
            return pages.full(request, self._address.base(request.host))
        connection = Connection(request, self._stock.download_manager)
        if not connection.socket.can_prepare(request):
            raise web.HTTPBadRequest
        holder = self._connections.get(known or "")
        try:
            if holder and "retry" in request.query and holder.tab != connection.tab:
                # A tab that reconnects by itself must not take the game from one that is in use.
                connection.end(VisitEnd.ANOTHER_TAB)
                await connection.socket.prepare(request)
            else:
                await self._host(connection, request, known)
        except ConnectionError:  # The browser left before it was answered.
            raise web.HTTPBadRequest from None
        await connection.close()
        return connection.socket

    async def _host(self, connection: Connection, request: web.Request, known: str | None) -> None:
        """Counts the visitor for as long as their game's process lives."""
        # With no cookie, the visitor plays as a guest.
        name = known or visitors.new_cookie()
        link_base, code = self._address.base(request.host) + "/", request.query.get("code", "")
        earlier, self._connections[name] = self._connections.get(name), connection
        visit, began = f"visit {next(self._numbers)}", monotonic()
        kind = "with a cookie" if known else "as a guest"
        log.logger.info("%s arrived %s (%d playing)", visit, kind, len(self._connections))
        if known and not visitors.has_room_for(self._files.visitors / known):
            log.logger.warning("%s gets no folder: the disk is nearly full", visit)
        try:
            if earlier:  # One connection a browser, so that a reload always finds its game free.
                is_retry = connection.tab is not None and connection.tab == earlier.tab
                earlier.end(VisitEnd.LINK_LOST if is_retry else VisitEnd.ANOTHER_TAB)
                await earlier.ended.wait()
            await connection.socket.prepare(request)
            language, touch = pages.language_of(request), "touch" in request.query
            device = known or "", visitors.kind_of_browser(request.headers.get("User-Agent", ""))
            data = str(self._files.data)
            arrival = Arrival(language, data, *device, self._megabytes, link_base, code, touch)
            await connection.play(arrival, self._idle_seconds)
        finally:
            connection.ended.set()
            if self._connections.get(name) is connection:
                del self._connections[name]
            if connection.fault:
                log.logger.error("%s had a fault: %s", visit, connection.fault)
            why, playing = connection.ending or VisitEnd.LINK_LOST, len(self._connections)
            seconds = monotonic() - began
            log.logger.info("%s left after %d s: %s (%d playing)", visit, seconds, why, playing)

    async def _download(self, request: web.Request) -> web.StreamResponse:
        connection = self._connections.get(visitors.name_of(_cookie(request)) or "")
        with suppress(KeyError):
            key = request.match_info["key"]
            download = await self._stock.download_manager.get_download_metadata(key)
            owner = download.app_service
            holder = next(
                (name for name, each in self._connections.items() if each.service is owner), None
            )
            # A guest has no cookie to check. The key itself cannot be guessed.
            if holder and (self._connections[holder] is connection or visitors.name_of(holder)):
                if request.method == "HEAD":  # The file can be read from the game only once.
                    disposition = f"attachment; filename={download.file_name}"
                    return web.StreamResponse(
                        headers={
                            "Content-Type": download.mime_type,
                            "Content-Disposition": disposition,
                        }
                    )
                return await self._stock.handle_download(request)
        raise web.HTTPNotFound


def _cookie(request: web.Request) -> str:
    """Ours comes before that of another host at the domain's root, which aiohttp would prefer."""
    header = request.headers.get("Cookie", "")
    if len(ours := re.findall(rf"(?:^|; ){visitors.COOKIE}=([^;]*)", header)) > 1:
        return str(ours[0])
    return request.cookies.get(visitors.COOKIE, "")


async def _check_before_reuse(_request: web.Request, response: web.StreamResponse) -> None:
    """After an upgrade, a browser must not mix old scripts with new ones."""
    response.headers.setdefault("Cache-Control", "no-cache")
