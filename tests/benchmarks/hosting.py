"""What a visitor costs, a crowd, and a large club's tables: python -m tests.benchmarks.hosting"""

import asyncio
import os
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles

from fiorito.game import daily
from fiorito.storage.host import results
from fiorito.storage.levels import STANDARD
from fiorito.web import ssh
from tests.benchmarks.browsers import arriving
from tests.benchmarks.measuring import game, report, running, time_to
from tests.support.hosting import device, visitor
from tests.support.serving import games_of, server

CROWD, MOVES = 150, 20
MEMBERS, DAYS = 1000, 365


async def first_frames(url):
    """A visitor and a game started alone take turns, so that drift touches both alike."""
    visitors, alone = [], []
    for _round in range(11):
        async with arriving(url) as browser:
            visitors.append(browser.first_frame)
        await asyncio.sleep(0.5)
        with running(game()) as session:
            alone.append(session.first_frame)
    return median(visitors), median(alone)


async def flag_cells(browser, count):
    """Flags a new cell every second, in a game on Expert. The counter shows each."""
    times = []
    await browser.answer("\x1b[H\x1b[5~", "")
    for flags in range(1, count + 1):
        times.append(await browser.answer("al", f"{99 - flags} left"))
        await asyncio.sleep(max(1 - times[-1] / 1000, 0))
    return times


async def play(url, door, seated):
    await door.acquire()
    async with arriving(url) as browser:
        await browser.answer("d", "Custom field")
        await browser.answer("\x1b[B\x1b[B\r", "99 left")
        await browser.answer("\x1b[F\x1b[6~b", "%")
        door.release()
        await asyncio.sleep(await seated.wait() / seated.parties)
        times = await flag_cells(browser, MOVES)
        await seated.wait()
        await seated.wait()
        return times, browser


async def crowd(served, count):
    door, seated = asyncio.Semaphore(4), asyncio.Barrier(count + 1)
    playing = asyncio.gather(*(play(served.url, door, seated) for _visitor in range(count)))
    await seated.wait()
    await seated.wait()
    memory = [process.memory_full_info().uss / 1e6 for process in games_of(served)]
    await seated.wait()
    times, browsers = zip(*await playing, strict=True)
    lost = sum(MOVES + 1 - browser.text.count("⚑") for browser in browsers)
    return [ms for own in times for ms in own], lost, median(memory)


def fill_club(home):
    """Every member plays every level on every day."""
    club, chance = visitor(home, "own", "Own").club, Random(1)
    days = [str(daily.today() - timedelta(back)) for back in range(DAYS)]

    def fill(connection):
        for id in range(2, MEMBERS + 1):
            values = id, device(str(id)), f"Member {id}", f"member {id}"
            connection.execute("INSERT INTO members VALUES (?, ?, ?, ?, NULL)", values)
            boards = ((level, day) for day in days for level in STANDARD)
            tries = [(*board, 1, "won", chance.randrange(600_000), 1, 0) for board in boards]
            results.store(connection, id, tries, [(one[0], 1, one[4]) for one in tries[:3]])

    club.ask(fill, writes=True)


def tables(home):
    fill_club(home)
    (home / "auth").write_text("publickey own key")
    own = visitor(home, "own")
    own.host.write(own.host.devices / ssh.name_of_key("own", "key"), folder=own.folder.name)
    times = {"day": [], "week": [], "best times": []}
    with running(game("visit"), home, SSH_USER_AUTH=str(home / "auth")) as session:
        for _round in range(5):
            session.send("\x10club")
            session.settle()
            for found, key, marker in zip(
                times.values(), "\r\t\t", (b"Member", b"days,", b"Member"), strict=True
            ):
                found.append(time_to(session, key, marker))
                session.settle()
            session.send("\x1b")
            session.settle(0.3)
    return {name: median(found) for name, found in times.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIORITO_HOME"] = folder
        with server("--max-visitors", CROWD) as served:
            first, alone = asyncio.run(first_frames(served.url))
            report("A visitor's first frame", first, "ms", alone, target=0.4)
            one, _lost, _memory = asyncio.run(crowd(served, 1))
            times, lost, memory = asyncio.run(asyncio.wait_for(crowd(served, CROWD), 400))
        report("Memory a visitor, not shared", memory, "MB", target=20)
        report(f"{CROWD} visitors: inputs lost", lost, "", target=0)
        report("Their key to paint, median", median(times), "ms", median(one), target=3)
        report("Their key to paint, p99", quantiles(times, n=100)[-1], "ms")
        for name, ms in tables(Path(folder)).items():
            report(f"Table: {name}", ms, "ms", alone, target=0.5)
