"""Timing a program through a pseudo-terminal, and reporting it against a target."""

import compileall
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from tests.support.program import PROGRAM
from tests.support.terminal import Terminal

FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))
RIGHT, LEFT = "\x1b[C", "\x1b[D"

# Without bytecode, start-up takes three times as long as it does once installed.
compileall.compile_dir(Path(__file__).parents[2] / "tui", quiet=1)


def game(*arguments):
    return (PROGRAM, *map(str, arguments))


def until(session, marker, since=0, limit=60):
    """The moment that these bytes arrive."""
    deadline = time.perf_counter() + limit
    while marker not in session.output[since:]:
        if time.perf_counter() > deadline:
            sys.exit(f"{marker} never came:\n{session.text}")
        session.settle(0, 0.05)
    return time.perf_counter()


@contextmanager
def running(command, home=None, size=(80, 24), ready=b"Quit", **env):
    with (
        tempfile.TemporaryDirectory() as scratch,
        Terminal(command, size, {"FIORITO_HOME": str(home or scratch), **env}) as session,
    ):
        session.first_frame = 1000 * (until(session, ready) - session.started)
        session.settle(0.15, 0.15)
        yield session


def first_frames(*runs, rounds=11):
    """The median for each (command, home, size), taking turns so that drift touches all alike."""
    times = [[] for _run in runs]
    for _round in range(rounds):
        for run, found in zip(runs, times, strict=True):
            with running(*run) as session:
                found.append(session.first_frame)
    return [median(found) for found in times]


def response(session, keys, quiet=0.03, patience=2):
    """Milliseconds from sending the keys to the last byte of their paint, and the bytes sent."""
    before, sent = len(session.output), time.perf_counter()
    session.send(keys)
    last = session.settle(quiet, patience)
    return 1000 * (last - sent), len(session.output) - before


def time_to(session, keys, marker):
    before, sent = len(session.output), time.perf_counter()
    session.send(keys)
    return 1000 * (until(session, marker, before) - sent)


def sweep(session, steps=29):
    """The median time and mean bytes of moving sideways, there and back twice."""
    keys = ([RIGHT] * steps + [LEFT] * steps) * 2
    times, sizes = zip(*(response(session, key) for key in keys), strict=True)
    return median(times), sum(sizes) / len(sizes)


def sweeps(*sessions, steps=8):
    """The median time of a sideways move in each, taking turns so that drift touches all alike."""
    keys = ([RIGHT] * steps + [LEFT] * steps) * 6
    times = [[response(session, key)[0] for session in sessions] for key in keys]
    return [median(column) for column in zip(*times, strict=True)]


def floor_key():
    with running(FLOOR) as session:
        return sweep(session)[0]


def megabytes(session):
    return psutil.Process(session.pid).memory_info().rss / 1e6


def report(name, value, unit, against=None, target=None):
    """With `against`, the target is a ratio to it. Otherwise it is a limit on the value."""
    judged = value / against if against else value
    line = f"{name:48} {value:9.2f} {unit:6}"
    if against:
        line += f" {judged:6.2f}x of {against:.2f}"
    if target is not None:
        line += f"  target {target}: {'met' if judged <= target else 'MISSED'}"
    print(line, flush=True)


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)
