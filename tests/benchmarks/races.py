"""Thirty racers against thirty who play alone: python -m tests.benchmarks.races"""

import asyncio
import os
import re
import tempfile
import time
from contextlib import AsyncExitStack, closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles

from textual.color import Color

from fiorito import Action, Move
from fiorito.controller.player import Player
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.ui.terminal import themes
from tests.benchmarks.browsers import arriving
from tests.benchmarks.measuring import report
from tests.support.serving import Screen, server

RACERS, MOVES = 30, 40
_CURSOR = Color.parse(themes.starting(Player(), None).variables["cursor-open"])
OPEN_GROUND = "48;2;{};{};{}".format(*_CURSOR.rgb)
"""This is painted once the cell under the cursor is open."""


def moves_in(folder):
    """Yields the keys to a nearby safe cell, with the share that is open once it is."""
    with closing(Database.for_reading(folder)) as database:
        game = History(database).load(1).game
    size, at, chance = game.level.size, game.first_cell, Random(folder.name)
    while not game.over:
        safe = [
            c for c in range(size.area) if game.position.can_open(c) and c not in game.board.mines
        ]
        cell = min(safe, key=lambda cell: size.distance(cell, at) + 3 * chance.random())
        game.play(Move(game.time_ms, Action.OPEN, cell))
        (x, y), (to_x, to_y), at = size.xy(at), size.xy(cell), cell
        keys = "l" * (to_x - x) + "h" * (x - to_x) + "j" * (to_y - y) + "k" * (y - to_y)
        yield keys, 100 * game.opened // game.level.safe_cells


async def play(browser, moves, delay, sent):
    """Opens a cell every second. The cursor goes there first, so that only the open is timed."""
    times = []
    await asyncio.sleep(delay)
    for keys, percent in moves:
        await browser.socket.send_json(["stdin", keys])
        await asyncio.sleep(0.5)
        sent.setdefault(percent, time.perf_counter())
        times.append(await browser.answer("b", OPEN_GROUND))
        await asyncio.sleep(0.5)
    return times


async def follow(projector, seen):
    """Keeps all that the projector is sent, with its time."""
    at = 0
    while True:
        await projector.sees("m", at)
        now, new, at = time.perf_counter(), bytes(projector.seen[at:]), len(projector.seen)
        seen.append((now, new))


def delays(seen, sent):
    screen, shown = Screen(100, 45), {}
    for now, data in seen:
        screen.feed(data)
        for number, percent in re.findall(r"Player (\d+) .* (\d+)%", screen.text):
            shown.setdefault((int(number) - 1, int(percent)), now)
    return [
        1000 * (shown[racer, percent] - at)
        for racer, own in enumerate(sent)
        for percent, at in [*own.items()][1:]
        if (racer, percent) in shown
    ]


async def crowd(url, home, races):
    async with AsyncExitStack() as here:
        browsers, folders, query, seen = [], [], "", []
        for _racer in range(RACERS):
            before = set(home.glob("visitors/*/"))
            browsers.append(browser := await here.enter_async_context(arriving(url, query)))
            folders += set(home.glob("visitors/*/")) - before
            if not races:
                await browser.answer("d", "Custom field")
                await browser.answer("\x1b[B\x1b[B\r", "99 left")
                await browser.answer("b", "%")
            elif not query:
                await browser.answer("\x10start a race\r\x1b[D", "Expert")
                await asyncio.sleep(0.6)
                await browser.answer("\r", "?race=")
                code = re.search(r"race=(\w+)", browser.text)[1]
                query = f"?code=%3Frace%3D{code}"
        if races:
            watching = f"?code=%3Fwatch%3D{code}&width=100&height=45"
            projector = await here.enter_async_context(arriving(url, watching))
            here.callback(asyncio.create_task(follow(projector, seen)).cancel)
            await browsers[0].answer("\r", "0:01")
        sent = [{} for _racer in browsers]
        moves = [[*islice(moves_in(folder), MOVES)] for folder in folders]
        each = zip(browsers, moves, (n / RACERS for n in range(RACERS)), sent, strict=True)
        times = await asyncio.gather(*(play(*one) for one in each))
    lost = 0
    for folder in folders:
        with closing(Database.for_reading(folder)) as database:
            lost += MOVES + 1 - database.rows("SELECT count(*) FROM moves")[0][0]
    return [ms for own in times for ms in own], lost, delays(seen, sent)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIORITO_HOME"] = folder
        with server() as served:
            alone, _lost, _delays = asyncio.run(crowd(served.url, Path(folder), races=False))
            racing, lost, shown = asyncio.run(crowd(served.url, Path(folder), races=True))
    report("Key to paint in a race", median(racing), "ms", median(alone), target=1.2)
    report(
        f"A rival's progress shows, p99 of {len(shown)}",
        quantiles(shown, n=100)[-1],
        "ms",
        target=250,
    )
    report("Inputs lost", lost, "", target=0)
