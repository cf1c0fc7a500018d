"""This module deals boards that logic clears from the first open.

Only counted work steers it, never the clock, so a seed always gives the same board. For the same
reason, no constant here may change.
"""

from collections.abc import Callable
from itertools import islice
from numbers import Number

from fiorito.analysis.budget import Budget
from fiorito.analysis.dealing.drawing import allowed_cells, draws
from fiorito.analysis.dealing.progress import DealingProgress, Unreachable
from fiorito.analysis.dealing.repair import allowance, repair
from fiorito.analysis.solver.bitboard import BitboardSolver
from fiorito.analysis.solver.grids import Grid, grid_of
from fiorito.game import checks, dealing
from fiorito.game.board import Board
from fiorito.game.dealing import Chance
from fiorito.game.level import STANDARD_LEVELS, Level
from fiorito.game.shape import Cell
from fiorito.language import ngettext

# Random boards are worth trying only where a fair share of them need no guess.
_TINY_AREA = 36
_MODEST_AREA, _MODEST_DENSITY = 1000, 0.21
_DRAWS = 100


def deal(
    level: Level, first: Cell, seed: int | None = None, progress: Callable[[float], object] = bool
) -> Board:
    """Deals a board on which `first` is safe. With `level.no_guess`, logic alone clears it.

    With `level.grade`, it has exactly that grade. If none is found, this raises Unreachable.
    Slow dealing reports the share that is done to `progress`, which may raise to end it.
    """
    checks.require("level", level, Level)
    first = level.size.cell(*level.size.xy(level.size.checked(first, "first")))
    # A seed is used as text, and the text of most other objects differs from run to run.
    if not isinstance(seed, Number | str | bytes | None):
        raise checks.wrong_type("seed", seed, "int")
    checks.require_function("progress", progress)
    if not level.no_guess:
        return dealing.deal(level, first, seed)
    chance, grid = dealing.chance_from(seed), grid_of(level.size)
    mines: int | None
    if level.grade:
        from fiorito.analysis.dealing.graded import deal_graded

        mines = deal_graded(level, first, chance, progress)
    elif (mines := _by_rejection(level, grid, first, chance)) is None:
        mines = _by_repair(level, grid, first, chance, progress)
    return Board(level.size, frozenset(grid.cells(mines)))


def _by_rejection(level: Level, grid: Grid, first: Cell, chance: Chance) -> int | None:
    """Every board that needs no guess is equally likely. A standard level never gives up."""
    area, start = len(level.size.cells), grid.bit(first)
    standard = (level.size, level.mines) in STANDARD_LEVELS
    modest = area <= _MODEST_AREA and level.mines <= _MODEST_DENSITY * area
    if not (standard or modest or area <= _TINY_AREA):
        return None
    boards = draws(grid, allowed_cells(level, grid, start), level.mines, chance)
    for mines in islice(boards, None if standard else _DRAWS):
        if grid.has_twins(mines, start):
            continue
        if BitboardSolver(grid, mines, start).finish(Budget()):
            return mines
    return None


def _by_repair(
    level: Level, grid: Grid, first: Cell, chance: Chance, report: Callable[[float], object]
) -> int:
    start, rounds = grid.bit(first), allowance(level)
    movable, progress = grid.all & ~grid.grow(start), DealingProgress(report, rounds)

    def solver_for(mines: int) -> BitboardSolver:
        return BitboardSolver(grid, mines, start)

    while rounds > 0 and movable.bit_count() >= level.mines:
        dealt = dealing.deal(Level(level.size, level.mines), first, dealing.seed_from(chance))
        mines, rounds = repair(grid.mines_of(dealt), movable, solver_for, rounds, chance, progress)
        if mines is not None:
            return mines
    message = ngettext(
        "No board of {size} with {mines} flower was found that needs no guess.",
        "No board of {size} with {mines} flowers was found that needs no guess.",
        level.mines,
    )
    raise Unreachable(message.format(size=level.size, mines=level.mines))
