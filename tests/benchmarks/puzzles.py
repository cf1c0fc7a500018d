"""Dealing puzzles and explaining them, in processor time: python -m tests.benchmarks.puzzles"""

from statistics import quantiles

from fiorito import Grade, find_hint
from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import dealing, solver
from fiorito.controller.puzzles import choosing
from fiorito.game.puzzle import Endless
from fiorito.game.shapes import KINDS
from fiorito.wording import reasons
from tests.benchmarks.drills import milliseconds
from tests.benchmarks.measuring import first_frames, floor_key, game, report
from tests.support.puzzle_path import hints_through


def percentile(times, share):
    return quantiles(times, n=100, method="inclusive")[share - 1]


def explain(puzzle, position):
    reasons.explanation(find_hint(solver.analyse(puzzle, position, Budget())))


if __name__ == "__main__":
    (frame,), key = first_frames((game(),), rounds=5), floor_key()
    for grade in Grade:
        wishes = [Endless(grade, kind, seed) for kind in KINDS for seed in range(20)]
        times = [milliseconds(dealing.deal_endless, wish) for wish in wishes]
        report(
            f"dealing {grade}, p95", percentile(times, 95), "ms", frame, 1 + 4 * (grade == "evil")
        )
    times = [milliseconds(dealing.deal, dealing.WEEK[-1], seed) for seed in range(20)]
    report("dealing a Sunday's, p95", percentile(times, 95), "ms", frame, 5)
    puzzles = [*choosing.path().values()]
    puzzles += (dealing.deal_endless(Endless(g, kind, 1)) for g in Grade for kind in KINDS)
    times = [
        milliseconds(explain, one, hint.position) for one in puzzles for hint in hints_through(one)
    ]
    report(f"a hint, p99 of {len(times)}", percentile(times, 99), "ms", key, 5)
