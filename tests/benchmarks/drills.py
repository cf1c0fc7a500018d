"""Dealing drills, beside the floor's first frame: python -m tests.benchmarks.drills [DRILLS]

Both dealing and naming a position's skill are timed in processor time.
"""

import sys
from statistics import mean, quantiles
from time import process_time

from fiorito import analyse
from fiorito.analysis.drills.dealing import deal_drill
from fiorito.analysis.drills.skills import skill_needed
from fiorito.game.skill import Skill
from tests.benchmarks.measuring import FLOOR, first_frames, report
from tests.support.positions import EXPERT, played


def milliseconds(work, *arguments):
    started = process_time()
    work(*arguments)
    return 1000 * (process_time() - started)


if __name__ == "__main__":
    (floor,) = first_frames((FLOOR,), rounds=5)
    for skill in Skill:
        times = [milliseconds(deal_drill, skill, seed) for seed in range(int([*sys.argv, 300][1]))]
        slow = quantiles(times, n=100, method="inclusive")[-1]
        report(f"{skill}, p99 (mean {mean(times):.0f} ms)", slow, "ms", floor, 0.5)
    positions = [game.position for seed in range(3) for game in played(EXPERT, seed)]
    naming, solving = (
        mean(milliseconds(work, position) for position in positions)
        for work in (skill_needed, analyse)
    )
    report("the skill of an Expert move, against solving it", naming, "ms", solving)
