"""A real server on loopback, and a browser's view of it."""

import asyncio
import os
import socket
import subprocess
import threading
import time
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp
import psutil
import pyte

from tests.support.program import PROGRAM


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def has_ended(process):
    """A process may vanish between any two questions about it."""
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(check, limit=30, wait=time.sleep):
    deadline = time.monotonic() + limit
    while not (found := check()) and time.monotonic() < deadline:
        wait(0.05)
    return found


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def listening(command, port, **options):
    with subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, **options) as process:
        try:
            assert eventually(lambda: is_listening(port) or process.poll() is not None)
            process.port, process.url = port, f"http://127.0.0.1:{port}"
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


def server(*options, port=None, log=None, **variables):
    port = port or free_port()
    command = [PROGRAM, "serve", "--port", port, *options]
    return listening(
        command, port, stdout=subprocess.DEVNULL, stderr=log, env=os.environ | variables
    )


class Network:
    """A way to a server on loopback, which can lose everything without a word to either end."""

    def __init__(self, port):
        self._port, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._dead, self._is_cut = [self._listener], set(), False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._is_cut = True
        self._dead.update(self._sockets)

    def mend(self):
        """New connections work again. Those that were cut stay silent."""
        self._is_cut = False

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self._is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while (data := source.recv(1 << 16)) and source not in self._dead:
                target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)


class Screen:
    """What a stream of terminal output would show."""

    def __init__(self, width=80, height=24):
        self.screen = pyte.Screen(width, height)
        self._stream, self._text = pyte.ByteStream(self.screen), ""

    def feed(self, data):
        if isinstance(data, bytes):
            self._stream.feed(data)

    @property
    def text(self):
        if self.screen.dirty:
            self._text = "\n".join(self.screen.display)
            self.screen.dirty.clear()
        return self._text


class Visitor:
    def __init__(self, socket):
        self.socket, self.screen = socket, Screen()

    @property
    def words(self):
        return " ".join(self.screen.text.split())

    async def sees(self, words, keys=""):
        await self.socket.send_json(["stdin", keys])
        with suppress(TimeoutError):
            async with asyncio.timeout(30):
                while words not in self.words:
                    message = await self.socket.receive()
                    assert message.type != aiohttp.WSMsgType.CLOSED, self.screen.text
                    self.screen.feed(message.data)
        assert words in self.words, self.screen.text
        return self.screen.text

    async def watches(self, seconds):
        """Reading also answers the server's pings."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                async for message in self.socket:
                    self.screen.feed(message.data)

    async def is_sent_away(self):
        async with asyncio.timeout(30):
            async for _message in self.socket:
                pass
        return self.socket.closed


def game_of(served):
    """On Windows, launchers stand above both the server and the game."""
    return games_of(served)[-1]


def games_of(served):
    """A forked game is a grandchild. The server's own children are multiprocessing's helpers."""
    server, games = psutil.Process(served.pid), []
    for process in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if process.ppid() != server.pid or "multiprocessing" not in str(process.cmdline()):
                games.append(process)
    return games


def browser(**headers):
    return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), headers=headers)


@asynccontextmanager
async def visit(session, url):
    (await session.get(url)).release()
    async with session.ws_connect(f"{url}/ws") as socket:
        visitor = Visitor(socket)
        await visitor.sees("Menu")
        yield visitor
