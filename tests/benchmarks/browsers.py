"""A browser that speaks to the server as the page does, and times what it is sent."""

import asyncio
import time
from contextlib import asynccontextmanager

from tests.support.serving import Screen, browser


class Browser:
    def __init__(self, socket):
        self.socket, self.seen, self._painted = socket, bytearray(), asyncio.Event()

    async def read(self):
        """It always reads, since that also answers the server's heartbeat."""
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self.seen.extend(message.data)
                self._painted.set()

    async def sees(self, marker, since=0):
        while self.seen.find(marker.encode(), since) < 0:
            self._painted.clear()
            await self._painted.wait()

    async def answer(self, keys, marker):
        """Gives the milliseconds from sending the keys until the marker is painted."""
        start, sent = len(self.seen), time.perf_counter()
        await self.socket.send_json(["stdin", keys])
        await self.sees(marker, start)
        return 1000 * (time.perf_counter() - sent)

    @property
    def text(self):
        screen = Screen()
        screen.feed(bytes(self.seen))
        return screen.text


@asynccontextmanager
async def arriving(url, query=""):
    async with browser() as session:
        (await session.get(url)).release()
        asked = time.perf_counter()
        async with session.ws_connect(f"{url}/ws{query}") as socket:
            visitor = Browser(socket)
            reading = asyncio.create_task(visitor.read())
            await visitor.sees("Menu")
            visitor.first_frame = 1000 * (time.perf_counter() - asked)
            yield visitor
            reading.cancel()
