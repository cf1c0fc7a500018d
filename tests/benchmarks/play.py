"""Start-up, keys, floods and memory beside the floor app: python -m tests.benchmarks.play"""

import tempfile
import time
import tracemalloc
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

from fiorito import Action, Game, Level, Move, Size, deal
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.game.setup import Setup
from tests.benchmarks.measuring import (
    FLOOR,
    first_frames,
    game,
    megabytes,
    report,
    response,
    running,
    sweep,
    sweeps,
    time_to,
)
from tests.support.positions import EXPERT as EXPERT_LEVEL
from tests.support.program import keys_to_open, objects, safe_cells
from tests.support.stored import player_at

EXPERT = ("--level", "expert", "--seed", 4)
BEGINNER = ("--level", "beginner", "--seed", 4)
LARGE_TERMINAL = (200, 55)


def keys():
    huge = game("--size", "500x500")
    with running(FLOOR) as floor, running(game(*EXPERT)) as session, running(huge) as largest:
        response(session, "\x1b[H")
        floor_ms, ms, largest_ms = sweeps(floor, session, largest)
        floor_memory, size = megabytes(floor), sweep(session)[1]
        report("Key to paint, Expert", ms, "ms", floor_ms, 1.25)
        report("Key to paint, 500x500", largest_ms, "ms", floor_ms, 1.25)
        report("Bytes a sideways move, fresh Expert", size, "bytes", target=800)
        cells = safe_cells(*objects("generate", *EXPERT))
        for cell in [(15, 8), *cells[:250]]:
            response(session, keys_to_open([cell]))
        response(session, "\x1b[H\x1b[5~8j", quiet=0.2)
        report("Bytes a sideways move, mid-game", sweep(session)[1], "bytes")
        report("Memory, Expert", megabytes(session), "MB", floor_memory, 1.25)
        process = psutil.Process(session.pid)
        process.cpu_percent()
        session.settle(10, 10, 10)
        report("Idle CPU, clock running", process.cpu_percent(), "%", target=1)


def _cells_to_open(seed):
    """These win the Expert board from its centre, and each is still covered at its turn."""
    size = EXPERT_LEVEL.size
    played = Game(EXPERT_LEVEL, board=deal(EXPERT_LEVEL, size.centre, seed))
    for cell in (size.centre, *range(size.area)):
        if cell not in played.board.mines and played.position.can_open(cell):
            played.play(Move(0, Action.OPEN, cell))
    return [move.cell for move in played.moves]


def _win_on_expert(home):
    controller = Controller(player_at(home), Setup(EXPERT_LEVEL, seed=1))
    for cell in _cells_to_open(seed=1):
        controller.play(Intent.OPEN, cell)
    controller.close()


def pace():
    """Two games take the same keys in turn, one with a plain clock and one with the pace."""
    size = EXPERT_LEVEL.size
    with ExitStack() as stack:
        times = {}
        for clock in ("shown", "pace"):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            _win_on_expert(home)
            (home / "settings.toml").write_text(f'clock = "{clock}"')
            session = stack.enter_context(running(game(*EXPERT), home))
            response(session, keys_to_open([size.xy(size.centre)]), quiet=0.2)
            session.settle(1.5, 1.5, 1.5)
            assert ("%" in session.text.split("left")[-1][:30]) == (clock == "shown"), session.text
            times[session] = []
        for cell in _cells_to_open(seed=4)[1:121]:
            for session, found in times.items():
                response(session, keys_to_open([size.xy(cell)])[:-1], quiet=0.15)
                found.append(response(session, "b")[0])
        plain, paced = map(median, times.values())
        report("Key to paint for an open, with the pace", paced, "ms", plain, 1.05)


def large_terminal():
    """The floor runs at the same size. Beginner is measured too, for its larger cells."""
    floor_frame, frame = first_frames(
        (FLOOR, None, LARGE_TERMINAL), (game(*EXPERT), None, LARGE_TERMINAL)
    )
    report("First frame, 200x55", frame, "ms", floor_frame, 1.25)
    for name, level in [("Expert", EXPERT), ("Beginner", BEGINNER)]:
        with (
            running(FLOOR, size=LARGE_TERMINAL) as floor,
            running(game(*level), size=LARGE_TERMINAL) as session,
        ):
            response(session, "b\x1b[H", quiet=0.2)
            floor_ms, ms = sweeps(floor, session)
            report(f"Key to paint, {name}, 200x55", ms, "ms", floor_ms, 1.25)
            report(f"Memory, {name}, 200x55", megabytes(session), "MB", megabytes(floor), 1.25)


def floods(floor_frame):
    times = []
    for _round in range(5):
        with running(game("--size", "500x500", "--mines", 1, "--seed", 1)) as session:
            times.append(time_to(session, "b", b"You won"))
    report("One open floods 500x500, to the result", median(times), "ms", floor_frame, 2)
    for side in (125, 250, 500):
        level = Level(Size(side, side), side * side // 100)
        centre = level.size.centre
        board, costs = deal(level, centre, 1), []
        for traced in (False, True):
            if traced:
                tracemalloc.start()
            started = time.perf_counter()
            Game(level, board=board).play(Move(0, Action.OPEN, centre))
            costs.append(tracemalloc.get_traced_memory()[1] or time.perf_counter() - started)
        tracemalloc.stop()
        report(f"Flood of {level.size} at 1%, a cell", 1e9 * costs[0] / side**2, "ns")
        report(f"Flood of {level.size} at 1%, a cell", costs[1] / side**2, "bytes")


if __name__ == "__main__":
    floor_frame, frame = first_frames((FLOOR,), (game(*EXPERT),))
    report("First frame", frame, "ms", floor_frame, 1.25)
    keys()
    pace()
    large_terminal()
    floods(floor_frame)
