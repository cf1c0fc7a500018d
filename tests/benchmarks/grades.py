"""Dealing by grade, beside the floor's first frame: python -m tests.benchmarks.grades [BOARDS]

Dealing is timed in processor time. A failure is a board that is refused or has the wrong grade.
"""

import sys
from random import Random
from statistics import median
from time import process_time

from fiorito import Grade, Level, Unreachable, deal, grade
from fiorito.game.level import STANDARD_LEVELS
from tests.benchmarks.measuring import FLOOR, first_frames, report


def dealing(name, level, boards, floor):
    times, failures, evil = [], 0, level.grade == Grade.EVIL
    fewest = 5 if evil and name == "expert" else 0
    for seed in range(boards):
        first, started = Random(seed).randrange(level.size.area), process_time()
        try:
            board = deal(level, first, seed)
        except Unreachable:
            failures += 1
            continue
        times.append(1000 * (process_time() - started))
        found = grade(board, first)
        failures += found.grade != level.grade or len(found.knots) < fewest
    target = 1 if not evil else None if name == "beginner" else 5
    report(f"{name}, {level.grade}, median", median(times), "ms", floor, target)
    report(f"  failures in {boards} (slowest {max(times):.0f} ms)", failures, "", target=0)


if __name__ == "__main__":
    (floor,) = first_frames((FLOOR,), rounds=5)
    for wanted in Grade:
        for (size, mines), name in STANDARD_LEVELS.items():
            dealing(name, Level(size, mines, grade=wanted), int([*sys.argv, 200][1]), floor)
