"""This module plays small boards, to find the moments at which a player must think."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.dealing.drawing import any_bit
from fiorito.analysis.grading.pairs import decided_by_two_numbers
from fiorito.analysis.grading.solvers import OneNumberSolver, TwoNumberSolver
from fiorito.analysis.solver.bitboard import Grid, around_numbers_clear_of
from fiorito.game.dealing import Chance
from fiorito.game.position import BLANK, COVERED, FLAG, Position
from fiorito.game.size import Size

_WORK_A_KNOT = 3_000
"""A knot that is more tangled than this makes a poor drill, and is slow to explain."""


class Deal(NamedTuple):
    """Sets of cells are bits, as in the bitboard solver."""

    grid: Grid
    mines: int
    first: int


class Moment(NamedTuple):
    deal: Deal
    opened: int
    flags: int
    """These mines have been proven."""

    def position(self) -> Position:
        grid, mines, _first = self.deal
        size, opened = grid.size, _a_byte_a_cell(grid, self.opened)
        digits = size.block_sums(_a_byte_a_cell(grid, mines)) + BLANK * size.ones
        flags = _a_byte_a_cell(grid, self.flags)
        faces = (digits & 0xFF * opened) + FLAG * flags + COVERED * (size.ones ^ opened ^ flags)
        return Position.unchecked(size, mines.bit_count(), faces.to_bytes(size.area, "little"))


def _a_byte_a_cell(grid: Grid, bits: int) -> int:
    digits = bytearray(f"{bits:0{grid.stride * grid.size.height}b}".encode())
    del digits[:: grid.stride]
    return int.from_bytes(digits, "big") & grid.size.ones


@cache
def small_grid(width: int, height: int) -> Grid:
    return Grid(Size(width, height))


def one_number_moments(deal: Deal) -> Iterator[Moment]:
    """Yields the moments at which one number gives a safe cell, before and after flagging."""
    grid, mines, opened = deal
    flags = 0
    while True:
        safe = grid.all & ~mines & ~opened
        plain = safe & around_numbers_clear_of(mines, opened, grid.stride)
        if not plain:
            before = flags
            flags |= mines & around_numbers_clear_of(safe, opened, grid.stride)
            plain = safe & around_numbers_clear_of(mines ^ flags, opened, grid.stride)
            if not plain or flags == mines:
                return
            yield Moment(deal, opened, before)
            yield Moment(deal, opened, flags)
        opened |= plain


def two_number_moments(deal: Deal) -> Iterator[Moment]:
    """Yields the moments at which one number gives nothing, and two give a safe cell."""
    solver = OneNumberSolver(*deal)
    while True:
        solver.advance()
        decided = solver.safe and decided_by_two_numbers(
            deal.grid, solver.opened, solver.mines, solver.safe
        )
        if not decided:
            return
        if decided & solver.safe:
            yield Moment(deal, solver.opened, deal.mines ^ solver.mines)
        solver.mines &= ~decided
        solver.open(decided & solver.safe)


class Stall(NamedTuple):
    """No two numbers give anything here."""

    moment: Moment
    by_numbers: bool
    """More numbers give a safe cell, with no need of the mine total."""
    has_safe_cell: bool


def stalls(deal: Deal, chance: Chance, budget: Budget) -> Iterator[Stall]:
    """Yields each knot and each forced guess of a game in which the guesses are lucky."""
    solver = TwoNumberSolver(*deal)
    while True:
        solver.advance()
        if not solver.safe:
            return
        try:
            work = budget.beside(_WORK_A_KNOT)
            decided = solver.provable(work, by_total=False)
            if not (by_numbers := bool(decided & solver.safe)):
                decided = solver.provable(work)
        except OutOfBudget:
            return
        moment = Moment(deal, solver.opened, deal.mines ^ solver.mines)
        yield Stall(moment, by_numbers, bool(decided & solver.safe))
        if not decided & solver.safe:
            decided |= any_bit(solver.safe & deal.grid.grow(solver.opened) or solver.safe, chance)
        solver.take(decided)
