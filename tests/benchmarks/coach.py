"""The solver and the dealer beside their peers: python -m tests.benchmarks.coach

Needs Debian's sgt-puzzles.
"""

import re
import subprocess
import time
import tracemalloc
from dataclasses import replace
from itertools import islice
from statistics import median, quantiles

import ms_toollib

from fiorito import Level, Size, analyse, deal
from fiorito.analysis.budget import Budget
from fiorito.ui.coach.hint import advise
from tests.benchmarks.measuring import floor_key, report, timed
from tests.support.positions import EXPERT, known, played
from tests.support.program import PROGRAM

TATHAM = "/usr/games/sgt-mines"
LARGE = Level(Size(100, 100), 2000)


def p99(times):
    return quantiles(times, n=100)[-1]


def their_odds(shown):
    view = [
        [10 if face > 56 else face - 48 for face in row] for row in shown.size.rows(shown.faces)
    ]
    return timed(ms_toollib.cal_probability_onboard, view, shown.mines)


def odds(positions):
    their_odds(positions[0])
    ours, theirs = zip(
        *((timed(analyse, shown), their_odds(shown)) for shown in positions), strict=True
    )
    report("Probabilities, Expert, median", median(ours), "ms", median(theirs), 0.6)
    report("Probabilities, Expert, p99", p99(ours), "ms", p99(theirs), 0.6)
    large = [game.position for game in islice(played(LARGE, 1), 100, 3001, 400)]
    ours, theirs = [timed(analyse, shown) for shown in large], map(their_odds, large)
    report("Probabilities, 100x100/2000, median", median(ours), "ms", median(theirs), 0.1)
    hard = [shown for shown, _case in known("positions-hard.json")]
    report(
        "Hard positions, slowest", max(timed(analyse, shown) for shown in hard), "ms", target=2000
    )
    tracemalloc.start()
    exact = sum(analyse(shown).exact for shown in hard)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    report(f"Hard positions ({exact} of {len(hard)} exact), memory", peak, "MB", target=500)
    tracemalloc.stop()


def tatham(level, count):
    command = [
        TATHAM,
        "--generate",
        str(count),
        "--time-generation",
        f"{level.size}n{level.mines}#1",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [1000 * float(seconds) for seconds in re.findall(r": (\d+\.\d+)$", printed, re.M)]


def dealing():
    for level, count, target in (
        (EXPERT, 400, 0.6),
        (replace(EXPERT, mines=170), 60, 0.5),
        (LARGE, 9, 0.5),
    ):
        size, peer = level.size, median(tatham(level, count))
        if level != EXPERT:
            field = (size.height, size.width, level.mines, size.height // 2, size.width // 2)
            repair = ms_toollib.laymine_solvable_adjust
            peer = min(peer, median(timed(repair, *field) for _board in range(count)))
        level = replace(level, no_guess=True)
        ours = median(timed(deal, level, size.centre, seed) for seed in range(5 * count))
        report(f"No-guess {size}/{level.mines}, median", ours, "ms", peer, target)
    command = [PROGRAM, "generate", "--no-guess", "--level", "expert", "--count", "800", "--json"]
    started = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    ours = 1000 * (time.perf_counter() - started)
    report("800 no-guess Expert boards, whole process", ours, "ms", timed(tatham, EXPERT, 800), 1)


def hints(positions):
    floor = floor_key()
    times = [timed(advise, shown, shown.size.centre, Budget(), {}) for shown in positions]
    report("A hint with its reason, Expert, median", median(times), "ms")
    report("A hint with its reason, Expert, p99", p99(times), "ms", floor, 3)
    knots = [shown for shown, _case in known("knots.json")]
    times = [timed(advise, shown, shown.size.centre, Budget(), {}) for shown in knots]
    report("A hint with its reason, knots, median", median(times), "ms")
    report("A hint with its reason, knots, p99", p99(times), "ms", floor, 15)


if __name__ == "__main__":
    expert = [game.position for seed in range(20) for game in played(EXPERT, seed)]
    odds(expert)
    hints(expert)
    dealing()
