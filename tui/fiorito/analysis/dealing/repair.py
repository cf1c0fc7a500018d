"""This module repairs a board: it moves mines wherever logic stalls, until logic clears it.

Seeded boards depend on every constant here, apart from those of the progress bar.
"""

from collections.abc import Callable

from fiorito.analysis.dealing.drawing import any_bit
from fiorito.analysis.solver.bitboard import BitboardSolver
from fiorito.game.dealing import Chance
from fiorito.game.level import Level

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
_SHARE_A_PASS = 0.4
"""Nobody knows how many passes are left, so each fills this share of what remains of the bar."""


def allowance(level: Level) -> float:
    """Returns how many of the solver's rounds a field gets before it is given up."""
    share: float = (_AREA_FOR_ALL_ROUNDS / level.size.area) ** _ROUNDS_FALL_BY_POWER
    return _REPAIR_ROUNDS * min(1, share)


def repair(
    mines: int,
    movable: int,
    solver_for: Callable[[int], BitboardSolver],
    rounds: float,
    chance: Chance,
    progress: Callable[[float, float], object],
) -> tuple[int | None, float]:
    """Solves, and moves mines wherever that stalls, until a solve needs no move.

    Returns the mines, or None if that failed, and how many of the `rounds` are left. `progress`
    is told the share of this board that is done, and the rounds that are left.
    """
    for finished in range(_PASSES):
        solver, clean = solver_for(mines), True
        area = len(solver.grid.size.cells)
        density = mines.bit_count() / area
        solver.advance()
        while solver.safe and solver.rounds < rounds:
            solved = 1 - solver.safe.bit_count() / area
            progress(1 - (1 - _SHARE_A_PASS) ** finished * (1 - _SHARE_A_PASS * solved), rounds)
            mines ^= _move_mines(solver, mines, movable, density, chance)
            solver.rounds, clean = solver.rounds + _ROUNDS_A_SWAP, False
            solver.advance()
        rounds -= solver.rounds
        if clean and not solver.safe:
            return mines, rounds
        if rounds <= 0:
            break
    return None, rounds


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
        source = any_bit(inner_mines, chance)
        target = any_bit(solver.safe & near, chance)
    else:
        # With no frontier, the rest is walled in by proven mines, and the wall must give.
        wall = solver.mines & near or mines & near & grid.grow(solver.safe | solver.mines)
        source = any_bit(wall, chance)
        room = inner_safe if solver.mines & near else 0
        target = any_bit(room or movable & ~mines, chance)
    solver.mines = solver.mines & ~source | target
    solver.safe = solver.safe & ~target | source
    solver.opened &= ~target
    return source | target
