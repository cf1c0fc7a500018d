"""Other shapes beside squares: python -m tests.benchmarks.shapes"""

from statistics import mean

from fiorito import Level, deal
from fiorito.analysis.guessing import autoplay
from fiorito.game.level import standard_levels
from fiorito.game.setup import Setup
from fiorito.game.shapes import KINDS
from tests.benchmarks.drills import milliseconds
from tests.benchmarks.measuring import report

if __name__ == "__main__":
    dealing = {}
    for kind in KINDS:
        levels = [Level(*field) for field in standard_levels(kind)]
        expert = Level(levels[-1].size, levels[-1].mines, no_guess=True)
        dealing[kind] = mean(milliseconds(deal, expert, expert.size.centre, s) for s in range(300))
        report(f"dealing Expert with no guess, {kind}", dealing[kind], "ms", dealing["square"], 10)
        wins = [
            f"{100 * mean(autoplay.wins(Setup(level), seed) for seed in range(games)):.0f}"
            for level, games in zip(levels, (1000, 500, 400), strict=True)
        ]
        print(f"| {kind} | {', '.join(str(one.mines) for one in levels)} | {', '.join(wins)} |")
