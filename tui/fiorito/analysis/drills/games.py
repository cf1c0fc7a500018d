"""This module plays small boards, to find the moments at which a player must think."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias, TypeVar

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.dealing.drawing import any_bit
from fiorito.analysis.grading.solvers import OneNumberSolver, TwoNumberSolver
from fiorito.analysis.solver.grids import Grid
from fiorito.game.dealing import Chance
from fiorito.game.position import BLANK, COVERED, FLAG, Position
from fiorito.game.size import Size
from fiorito.game.skill import Skill

_Choice = TypeVar("_Choice")

_SIDES = range(6, 10)
_CROWDING = 0.21
"""This share of the cells hold a mine, as at Expert."""
_WORK_A_KNOT = 3_000
"""A knot that is more tangled than this makes a poor drill, and is slow to explain."""
MINE, SAFE, OPEN, FREE = b"*", b".", b"o", b"?"

Fragment: TypeAlias = list[bytes]


class Deal(NamedTuple):
    """Sets of cells are bits, as in the bitboard solver."""

    grid: Grid
    mines: int
    first: int
    """These cells are open when play begins."""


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


def any_deal(chance: Chance) -> Deal:
    grid = small_grid(any_of(_SIDES, chance), any_of(_SIDES, chance))
    first = any_bit(grid.all, chance)
    count = round(grid.size.area * _CROWDING)
    return Deal(grid, _scatter(grid.all & ~grid.grow(first), count, chance), first)


def deal_around(fragment: Fragment, chance: Chance) -> Deal:
    """Turns or mirrors the fragment at random, and deals the cells that it leaves free."""
    rows = fragment[:: any_of((1, -1), chance)]
    if chance() < 0.5:
        rows = [row[::-1] for row in rows]
    if chance() < 0.5:
        rows = [bytes(column) for column in zip(*rows, strict=True)]
    grid, cells = small_grid(len(rows[0]), len(rows)), b"".join(rows)
    free = grid.showing(cells, FREE)
    mines = _scatter(free, round(free.bit_count() * _CROWDING), chance)
    return Deal(grid, mines | grid.showing(cells, MINE), grid.showing(cells, OPEN))


def any_of(choices: Sequence[_Choice], chance: Chance) -> _Choice:
    return choices[int(chance() * len(choices))]


def _scatter(allowed: int, count: int, chance: Chance) -> int:
    """Unlike `drawing.draws`, it builds no table, because no two boards here are alike."""
    mines, places = 0, allowed.bit_length()
    while mines.bit_count() < count:
        mines |= 1 << int(chance() * places) & allowed
    return mines


def one_number_moments(deal: Deal) -> Iterator[Moment]:
    """Yields the moments at which one number gives a safe cell, before and after flagging."""
    grid, mines, opened = deal
    flags = 0
    while True:
        safe = grid.all & ~mines & ~opened
        plain = safe & grid.around_numbers_clear_of(mines, opened)
        if not plain:
            before = flags
            flags |= mines & grid.around_numbers_clear_of(safe, opened)
            plain = safe & grid.around_numbers_clear_of(mines ^ flags, opened)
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
        decided = solver.safe and deal.grid.decided_by_two_numbers(
            solver.opened, solver.mines, solver.safe
        )
        if not decided:
            return
        if decided & solver.safe:
            yield Moment(deal, solver.opened, deal.mines ^ solver.mines)
        solver.mines &= ~decided
        solver.open(decided & solver.safe)


class Stall(Enum):
    """Where no two numbers give anything, this says what does give a safe cell."""

    NUMBERS = auto()
    TOTAL = auto()
    NOTHING = auto()


def stalls(deal: Deal, wanted: Stall, chance: Chance, budget: Budget) -> Iterator[Moment]:
    """Yields the stalls of one kind, in a game whose guesses are all lucky."""
    solver = TwoNumberSolver(*deal)
    while True:
        solver.advance()
        if not solver.safe:
            return
        try:
            work = budget.beside(_WORK_A_KNOT)
            stall, decided = Stall.NUMBERS, solver.provable(work, by_total=False)
            if not decided & solver.safe:
                stall = Stall.NOTHING
                if wanted != Stall.NUMBERS and (decided := solver.provable(work)) & solver.safe:
                    stall = Stall.TOTAL
        except OutOfBudget:
            return
        if stall == wanted:
            yield Moment(deal, solver.opened, deal.mines ^ solver.mines)
        if stall == Stall.NOTHING:
            decided |= any_bit(solver.safe & deal.grid.grow(solver.opened) or solver.safe, chance)
        solver.take(decided)


@cache
def fragments_of(skill: Skill) -> list[Fragment]:
    """A fragment is the part of a game that made a rare skill needed, with the rest left free.

    A board that is dealt around one often needs that skill again. Each line of the file has a skill
    and the rows of a field. `python -m tests.support.drill_fragments` finds them anew.
    """
    lines = files("fiorito.analysis.drills").joinpath("fragments.txt").read_bytes().splitlines()
    return [rows for name, *rows in map(bytes.split, lines) if name.decode() == skill]
