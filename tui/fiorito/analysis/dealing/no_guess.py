"""This module deals boards that logic clears from the first open.

Only counted work steers it, never the clock, so a seed always gives the same board. For the same
reason, no constant here may change, apart from those of the progress bar.
"""

from collections.abc import Callable
from functools import lru_cache
from numbers import Number

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.bitboard import BitboardSolver, Grid, grid_of
from fiorito.game import checks, dealing
from fiorito.game.board import MINE, Board
from fiorito.game.dealing import Chance
from fiorito.game.errors import FioritoError
from fiorito.game.level import STANDARD_LEVELS, Level, Start
from fiorito.game.size import Cell, Size
from fiorito.language import ngettext

# Random boards are worth trying only where a fair share of them need no guess.
_TINY_AREA = 36
_MODEST_AREA, _MODEST_DENSITY = 1000, 0.21
_DRAWS = 100

_REPAIR_ROUNDS = 150_000
"""After this many of the solver's rounds, the density is taken to be out of reach."""
# A round costs more on a larger field, so those get fewer, or a refusal would take all day.
_AREA_FOR_ALL_ROUNDS, _ROUNDS_FALL_BY_POWER = 10_000, 0.3
_ROUNDS_A_SWAP = 4
"""Moving a mine costs about as much as this many rounds."""
_PASSES = 40
"""A board that still stalls after this many passes is dropped for a fresh one."""
_TO_FRONTIER = 0.8
"""A crowded interior gives a mine to the frontier this often. The rest are ordinary swaps."""
_SHARE_A_PASS, _ALMOST_DONE = 0.4, 0.99
"""Nobody knows how many passes are left, so each fills this share of what remains of the bar."""

_AS_BINARY_DIGIT = bytes(b"01"[face == MINE] for face in range(256))


class Unreachable(FioritoError):
    """No board of this density was found that needs no guess."""


def deal(
    level: Level, first: Cell, seed: int | None = None, progress: Callable[[float], object] = bool
) -> Board:
    """Deals a board on which `first` is safe. With `level.no_guess`, logic alone clears it.

    Slow dealing reports the share that is done to `progress`, which may raise to end it.
    """
    checks.require("level", level, Level)
    first = level.size.checked(first, "first")
    # A seed is used as text, and the text of most other objects differs from run to run.
    if not isinstance(seed, Number | str | bytes | None):
        raise checks.wrong_type("seed", seed, "int")
    checks.require_function("progress", progress)
    if not level.no_guess:
        return dealing.deal(level, first, seed)
    chance, grid = dealing.chance_from(seed), grid_of(level.size)
    mines = _by_rejection(level, grid, first, chance)
    if mines is None:
        mines = _by_repair(level, grid, first, chance, progress)
    return Board(level.size, frozenset(grid.cells(mines)))


@lru_cache(maxsize=2)
def _bits(size: Size, allowed: int) -> list[int]:
    grid = grid_of(size)
    return [grid.bit(cell) for cell in grid.cells(allowed)]


def _by_rejection(level: Level, grid: Grid, first: Cell, chance: Chance) -> int | None:
    """Every board that needs no guess is equally likely. A standard level never gives up."""
    area, start = level.size.area, grid.bit(first)
    standard = (level.size, level.mines) in STANDARD_LEVELS
    modest = area <= _MODEST_AREA and level.mines <= _MODEST_DENSITY * area
    if not (standard or modest or area <= _TINY_AREA):
        return None
    allowed = grid.all & ~grid.grow(start)
    if level.start == Start.SAFE or allowed.bit_count() < level.mines:
        allowed = grid.all ^ start
    bits, draws = _bits(level.size, allowed), 0
    count = len(bits)
    while standard or (draws := draws + 1) <= _DRAWS:
        mines = 0
        while missing := level.mines - mines.bit_count():
            for _mine in range(missing):
                mines |= bits[int(chance() * count)]
        if not _has_twins(grid, mines, start) and BitboardSolver(grid, mines, start).finish(
            Budget()
        ):
            return mines
    return None


def _has_twins(grid: Grid, mines: int, start: int) -> bool:
    """Looks for a sure 50/50: a mine beside a safe cell that no number can tell from it."""
    safe = grid.all & ~mines
    hidden = safe ^ start
    for along, across in ((1, grid.stride), (grid.stride, 1)):
        witness = (safe | safe << across | safe >> across) & grid.all
        unlike = mines & hidden >> along | hidden & mines >> along
        if unlike & ~(witness << along | witness >> 2 * along):
            return True
    return False


def _by_repair(
    level: Level, grid: Grid, first: Cell, chance: Chance, progress: Callable[[float], object]
) -> int:
    """Solves, and moves mines wherever that stalls, until a solve needs no move."""
    start, area = grid.bit(first), level.size.area
    movable = grid.all & ~grid.grow(start)
    rounds = allowance = _REPAIR_ROUNDS * min(
        1, (_AREA_FOR_ALL_ROUNDS / area) ** _ROUNDS_FALL_BY_POWER
    )
    done = 0.0
    while rounds > 0 and movable.bit_count() >= level.mines:
        dealt = dealing.deal(Level(level.size, level.mines), first, dealing.seed_from(chance))
        mines = _mines_as_bits(dealt)
        for finished in range(_PASSES):
            solver, clean = BitboardSolver(grid, mines, start), True
            solver.advance()
            while solver.safe and solver.rounds < rounds:
                solved = 1 - solver.safe.bit_count() / area
                to_go = (1 - _SHARE_A_PASS) ** finished * (1 - _SHARE_A_PASS * solved)
                done = max(done, 1 - to_go, 1 - rounds / allowance)
                progress(min(done, _ALMOST_DONE))
                mines ^= _move_mines(solver, mines, movable, level.mines / area, chance)
                solver.rounds, clean = solver.rounds + _ROUNDS_A_SWAP, False
                solver.advance()
            if clean and not solver.safe:
                return mines
            if (rounds := rounds - solver.rounds) <= 0:
                break
    message = ngettext(
        "No board of {size} with {mines} flower was found that needs no guess.",
        "No board of {size} with {mines} flowers was found that needs no guess.",
        level.mines,
    )
    raise Unreachable(message.format(size=level.size, mines=level.mines))


def _mines_as_bits(board: Board) -> int:
    """Spells the grid's bits out in binary, which is far quicker than adding them one by one."""
    rows = board.size.rows(board.faces.translate(_AS_BINARY_DIGIT))
    return int(b"0".join(rows)[::-1], 2)


def _move_mines(
    solver: BitboardSolver, mines: int, movable: int, density: float, chance: Chance
) -> int:
    """Swaps a mine and a safe cell, one of them where the solve has stalled. Returns the two.

    A swap among unknown cells undoes no earlier step, so it is preferred. Taking mines from the
    frontier or bringing them to it, as the rest of the field needs, keeps the density even.
    """
    grid = solver.grid
    near = grid.grow(solver.opened)
    inner_mines, inner_safe = solver.mines & ~near, solver.safe & ~near
    crowded = inner_mines.bit_count() > density * (inner_mines | inner_safe).bit_count()
    if crowded and solver.safe & near and chance() < _TO_FRONTIER:
        source = _any(inner_mines, chance)
        target = _any(solver.safe & near, chance)
    else:
        # With no frontier, the rest is walled in by proven mines, and the wall must give.
        wall = solver.mines & near or mines & near & grid.grow(solver.safe | solver.mines)
        source = _any(wall, chance)
        room = inner_safe if solver.mines & near else 0
        target = _any(room or movable & ~mines, chance)
    solver.mines = solver.mines & ~source | target
    solver.safe = solver.safe & ~target | source
    solver.opened &= ~target
    return source | target


def _any(bits: int, chance: Chance) -> int:
    """Picks one of the bits, each as likely, by halving the range until one is left."""
    index, low, span = int(chance() * bits.bit_count()), 0, bits.bit_length()
    while span > 1:
        half = span >> 1
        lower = bits & (1 << half) - 1
        if index < (count := lower.bit_count()):
            bits, span = lower, half
        else:
            bits, index, low, span = bits >> half, index - count, low + half, span - half
    return 1 << low
