"""Reviews and replay files beside the floor app: python -m tests.benchmarks.review

With FIORITO_SAMPLES naming a folder of real replays, their largest Expert game is loaded too.
"""

import gc
import os
import tempfile
import time
import timeit
import tracemalloc
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from fiorito import Level, Size, review
from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.game.replay import Point, Replay
from fiorito.game.setup import Setup
from fiorito.game.timeline import Timeline
from tests.benchmarks.measuring import (
    FLOOR,
    RIGHT,
    first_frames,
    game,
    report,
    response,
    running,
    timed,
)
from tests.support.positions import EXPERT, cleared, played, with_guesses
from tests.support.program import keys_to_open

TEN_TIMES = Level(Size(95, 51), 999)


def whole(level, seed):
    *_, last = played(level, seed)
    return last


def reviewed(one):
    return review(one), Timeline(one)


def peak_kilobytes(one, work=reviewed):
    tracemalloc.start()
    kept = work(one)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return kept and peak / 1000


def reviews(experts, floor_frame):
    report(
        "Review of an Expert game, slowest of nine",
        max(timed(review, one) for one in experts),
        "ms",
        floor_frame,
        1,
    )
    larger = [whole(TEN_TIMES, seed) for seed in range(3)]
    for name, unit, cost in (
        ("time", "ms", lambda one: timed(review, one)),
        ("memory", "kB", peak_kilobytes),
    ):
        small, large = (
            sum(map(cost, some)) / sum(len(one.moves) for one in some) for some in (experts, larger)
        )
        report(f"Review {name} a move, at ten times the moves", large, unit, small)


def processor_ms(work, one):
    return 1000 * min(timeit.repeat(lambda: work(one), gc.enable, time.process_time, 3, 1))


def growth():
    """Each figure is the mean of three games, and each time the least of three runs."""
    games = [
        [with_guesses(side, moves, seed) for seed in range(3)]
        for side, moves in ((50, 500), (158, 5000))
    ]
    times = [mean(processor_ms(reviewed, one) for one in some) for some in games]
    report("Review time, 5,000 moves with guesses to 500", times[1], "ms", times[0], 15)
    peaks = [mean(map(peak_kilobytes, some)) for some in games]
    report("Review memory, 5,000 moves with guesses to 500", peaks[1], "kB", peaks[0], 15)


def longest():
    """The two games take turns, so that a slow spell of the machine falls on both alike."""
    short, long = cleared(158), cleared(500)
    runs = [(review_ms(short, 10), review_ms(long, 1)) for _run in range(5)]
    short_ms, long_ms = map(min, zip(*runs, strict=True))
    name = f"Review time, {len(long.moves):,} moves to {len(short.moves):,}"
    report(name, long_ms, "ms", short_ms, 13)


def review_ms(one, times):
    return 1000 * timeit.timeit(lambda: review(one), gc.enable, time.process_time, times) / times


def seeking(one):
    cells = [one.level.size.xy(move.cell) for move in one.moves]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.fiorito")).write_bytes(
            export(Replay.of(Setup(EXPERT), one), ".fiorito")
        )
        with running(game(path)) as session:
            opens = []
            for cell in cells[:150]:
                response(session, keys_to_open([cell])[:-1])
                opens.append(response(session, "b")[0])
        with running(game("review", path), ready=b"Luck") as session:
            steps = [response(session, RIGHT)[0] for _move in range(150)]
            leaps = [response(session, digit)[0] for digit in "1928374650" * 5]
    report("Review: one step, to paint", median(steps), "ms", median(opens))
    report("Review: a leap across the game, to paint", median(leaps), "ms", median(opens))


def loading(one, floor_frame):
    if samples := os.environ.get("FIORITO_SAMPLES"):
        data = max((path.read_bytes() for path in Path(samples).glob("*/*exp*")), key=len)
        report(
            f"Loading the largest Expert sample, {len(data):,} B",
            timed(recognise.read, data),
            "ms",
            floor_frame,
            1,
        )
    replay = Replay.of(Setup(EXPERT), one)
    for extension in (".evf", ".rawvf", ".fiorito"):
        costs = []
        for points in (10_000, 100_000):
            path = tuple(Point(n * one.time_ms // points, n % 480, n % 256) for n in range(points))
            data = export(replace(replay, path=path), extension)
            costs.append(min(timed(recognise.read, data) for _run in range(3)))
        report(f"Loading {extension}, 10,000 events", costs[0], "ms", floor_frame, 1)
        report(f"Loading {extension}, ten times the events", costs[1], "ms", costs[0])


if __name__ == "__main__":
    (frame,), nine = first_frames((FLOOR,)), [whole(EXPERT, seed) for seed in range(9)]
    reviews(nine, frame)
    growth()
    longest()
    seeking(nine[0])
    loading(nine[0], frame)
