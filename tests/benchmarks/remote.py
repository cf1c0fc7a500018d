"""A slow link, and fifty browsers at once: python -m tests.benchmarks.remote"""

import asyncio
import os
import tempfile
import threading
import time
from statistics import median, quantiles

import aiohttp
import psutil

from tests.benchmarks.measuring import game, report, running
from tests.support.serving import Screen, server

BYTES_A_SECOND = 125_000
VISITORS, ROUNDS = 50, 20


def held_arrow(key):
    """Thirty presses in a second, with the output read no faster than 1 Mbit/s."""
    with running(game("--size", "200x200", "--mines", "5%", "--seed", 1)) as session:
        session.send("b")
        session.settle()
        session.send("p")  # A running clock would never let the link fall silent.
        session.settle()

        def hold():
            for _press in range(31):
                session.send(key)
                time.sleep(1 / 30)

        started = last = time.perf_counter()
        threading.Thread(target=hold).start()
        while time.perf_counter() - last < 0.4:
            before = len(session.output)
            session.settle(0, 0.01, 0.001)
            if arrived := len(session.output) - before:
                time.sleep(arrived / BYTES_A_SECOND)
                last = time.perf_counter() if arrived > 150 else last
        return last - started


def idle():
    rates = []
    for keys in ("", "b", "b?", "bd\t", "bg", "b\x10", "bs", "boo", "b,"):
        with running(game("--level", "expert")) as session:
            session.send(keys)
            session.settle(0.7, 2)
            before = len(session.output)
            session.settle(4, 4, 4)
            rates.append((len(session.output) - before) / 4)
    return max(rates)


async def play(url, seated):
    """Flags a new cell twice a second. The counter shows each, and the total that none was lost."""
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        (await session.get(url)).release()
        async with session.ws_connect(f"{url}/ws") as socket:
            seen, times, painted = bytearray(), [], asyncio.Event()

            async def read():  # Always, since that also answers the server's heartbeat.
                async for message in socket:
                    if isinstance(message.data, bytes):
                        seen.extend(message.data)
                        painted.set()

            reading = asyncio.create_task(read())

            async def answer(keys, marker):
                start, sent = len(seen), time.perf_counter()
                await socket.send_json(["stdin", keys])
                while marker.encode() not in seen[start:]:
                    painted.clear()
                    await painted.wait()
                return 1000 * (time.perf_counter() - sent)

            await answer("", "Quit")
            await answer("d", "Custom field")
            await answer("\x1b[B\x1b[B\r", "99 left")
            await answer("\x1b[F\x1b[6~b\x1b[H\x1b[5~", "%")
            await asyncio.sleep(await seated.wait() / VISITORS / 2)
            for flags in range(1, ROUNDS + 1):
                times.append(await answer("al", f"{99 - flags} left"))
                await asyncio.sleep(0.5)
            await seated.wait()
            await seated.wait()
            reading.cancel()
            screen = Screen()
            screen.feed(bytes(seen))
            return times, ROUNDS + 1 - screen.text.count("⚑")


async def crowd(served):
    seated = asyncio.Barrier(VISITORS + 1)
    visitors = asyncio.gather(*(play(served.url, seated) for _visitor in range(VISITORS)))
    await seated.wait()
    await seated.wait()
    memory = [child.memory_full_info() for child in psutil.Process(served.pid).children()]
    await seated.wait()
    results = await visitors
    times = [ms for own, _lost in results for ms in own]
    report(
        f"{len(memory)} visitors: inputs lost", sum(lost for _own, lost in results), "", target=0
    )
    report("Key to paint, median", median(times), "ms")
    report("Key to paint, p99", quantiles(times, n=100)[-1], "ms")
    report(
        "Key to paint, the slowest visitor's median", max(median(own) for own, _ in results), "ms"
    )
    report("Memory a visitor, resident", median(info.rss for info in memory) / 1e6, "MB")
    report("Memory a visitor, not shared", median(info.uss for info in memory) / 1e6, "MB")


if __name__ == "__main__":
    slowest = max(map(held_arrow, ("\x1b[B", "\x1b[C")))
    report("An arrow held for 1 s at 1 Mbit/s settles in", slowest, "s", target=1.5)
    report("The busiest idle screen", idle(), "B/s", target=500)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FIORITO_HOME"] = home
        with server() as served:
            asyncio.run(asyncio.wait_for(crowd(served), 150))
