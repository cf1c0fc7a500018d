"""Ways of guessing on the same Expert boards: python -m tests.benchmarks.wins a99fe32 .

A way is a commit, or "." for the working tree, and may be followed by constants to change:
".,endgame._FEW_LAYOUTS=500". Every way is compared with the first.
"""

import importlib
import subprocess
import sys
import tempfile
from ast import literal_eval
from copy import copy
from dataclasses import dataclass, field, replace
from math import sqrt
from pathlib import Path
from time import process_time
from types import ModuleType
from typing import NamedTuple
from unittest.mock import patch

import click

from fiorito import Position, Start, analyse, deal
from fiorito.analysis import guessing
from fiorito.analysis.guessing.autoplay import first_cell
from fiorito.analysis.solver.bitboard import BitboardSolver
from fiorito.analysis.solver.grids import grid_of
from fiorito.game.dealing import nth_seed
from fiorito.game.position import COVERED
from tests.support.positions import EXPERT

TUNING, HELD_OUT = 1, 20261227
"""These are series of seeds. No choice in the coach may rest on a result from the second."""
_WORTH_OF_SURVIVING = 0.65
"""About this share of the games that survive a guess are won. Any figure leaves the mean true."""
_Z_FOR_95_PERCENT = 1.96


def way_of_guessing(name):
    """Imports a separate copy of the guessing package, and returns its `best_guess`."""
    source, *changes = name.split(",")
    here, package = Path(guessing.__file__).parent, ModuleType(guessing.__name__)
    with tempfile.TemporaryDirectory() as folder, patch.dict(sys.modules):
        if source != ".":
            files = subprocess.check_output(["git", "archive", source], cwd=here)
            subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
        package.__path__ = [str(here) if source == "." else folder]
        for module in [one for one in sys.modules if one.startswith(package.__name__)]:
            del sys.modules[module]
        sys.modules[package.__name__] = package
        for change in changes:
            module, constant, value = change.replace(".", "=", 1).split("=")
            changed = importlib.import_module(f"{package.__name__}.{module}")
            if not hasattr(changed, constant):
                raise click.UsageError(f"{module} has no {constant}.")
            setattr(changed, constant, literal_eval(value))
        return importlib.import_module(f"{package.__name__}.best_guess").best_guess


class Result(NamedTuple):
    won: bool
    without_luck: float
    """Each guess adds how much unluckier it was than its risk says, which is 0 on average."""
    seconds: float


class SharedGame:
    """What logic gives is worked out once, and its time is charged to each way that needs it."""

    def __init__(self, level, seed):
        started, first = process_time(), first_cell(level)
        self._board, self._grid = deal(level, first, seed), grid_of(level.size)
        mines = self._grid.mines_of(self._board)
        self._start = BitboardSolver(self._grid, mines, self._grid.bit(first))
        self._known, self._memory = {}, {}
        self._dealing = process_time() - started

    def play(self, best_guess):
        solver, seconds, bad_luck, memory = self._start, self._dealing, 0.0, {}
        while True:
            if solver.opened not in self._known:
                self._known[solver.opened] = self._until_stuck(copy(solver))
            solver, analysis, logic = self._known[solver.opened]
            seconds += logic
            if not analysis:
                return Result(True, 1 + bad_luck, seconds)
            started = process_time()
            guess = best_guess(analysis, None, memory)
            seconds += process_time() - started
            lost = guess.cell in self._board.mines
            if analysis.exact:
                bad_luck += _WORTH_OF_SURVIVING * (lost - guess.risk)
            if lost:
                return Result(False, bad_luck, seconds)
            solver = copy(solver)
            solver.open(self._grid.bit(guess.cell))

    def _until_stuck(self, solver):
        started, board, grid = process_time(), self._board, self._grid
        while True:
            solver.advance()
            if not solver.safe:
                return solver, None, process_time() - started
            faces = bytearray(board.faces)
            for cell in grid.cells(grid.all ^ solver.opened):
                faces[cell] = COVERED
            shown = Position.unchecked(board.size, len(board.mines), bytes(faces))
            analysis = analyse(shown, memory=self._memory)
            if not analysis.safe:
                return solver, analysis, process_time() - started
            solver.open(sum(map(grid.bit, analysis.safe)))


@dataclass
class Mean:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value):
        self.count += 1
        self.total += value
        self.squares += value * value

    def __str__(self):
        """Gives the mean in percent, with the margin of its 95% interval."""
        mean = self.total / self.count
        variance = max(self.squares / self.count - mean * mean, 0) / max(self.count - 1, 1)
        return f"{100 * mean:.3f} ± {100 * _Z_FOR_95_PERCENT * sqrt(variance):.3f}"


@dataclass
class Score:
    wins: Mean = field(default_factory=Mean)
    without_luck: Mean = field(default_factory=Mean)
    lead: Mean = field(default_factory=Mean)
    lead_without_luck: Mean = field(default_factory=Mean)
    seconds: float = 0.0

    def add(self, result, rival):
        self.wins.add(result.won)
        self.without_luck.add(result.without_luck)
        self.lead.add(result.won - rival.won)
        self.lead_without_luck.add(result.without_luck - rival.without_luck)
        self.seconds += result.seconds

    def beside(self, rival):
        ms = 1000 * self.seconds / self.wins.count
        line = f"wins {self.wins}%, without luck {self.without_luck}%, {ms:.1f} ms a game"
        if self is rival:
            return line
        return (
            f"{line}; lead {self.lead}, without luck {self.lead_without_luck},"
            f" {self.seconds / rival.seconds:.2f}x the time"
        )


@click.command(help=__doc__)
@click.argument("ways", nargs=-1, required=True)
@click.option("--start", type=click.Choice([start.value for start in Start]), default="safe")
@click.option("--games", type=click.IntRange(1), default=20_000)
@click.option("--skip", type=click.IntRange(0), default=0, help="Begin after so many boards.")
@click.option("--every", type=click.IntRange(1), default=2000, help="Print totals this often.")
@click.option("--held-out", is_flag=True, help="Use the seeds that are kept for final figures.")
def main(ways, start, games, skip, every, held_out):
    level, series = replace(EXPERT, start=Start(start)), HELD_OUT if held_out else TUNING
    guessers, scores = [way_of_guessing(name) for name in ways], [Score() for _name in ways]
    for played in range(1, games + 1):
        game = SharedGame(level, nth_seed(series, skip + played - 1))
        results = [game.play(best_guess) for best_guess in guessers]
        for score, result in zip(scores, results, strict=True):
            score.add(result, results[0])
        if played % every == 0 or played == games:
            for name, score in zip(ways, scores, strict=True):
                print(f"{played} games, {start}, {name}: {score.beside(scores[0])}", flush=True)


if __name__ == "__main__":
    main()
