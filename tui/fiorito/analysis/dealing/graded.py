"""This module deals a board of exactly the grade that a level asks for, or says that it cannot.

It has three methods:

1. Drawing boards until one has the grade makes all such boards equally likely.
2. Building makes knots around the first cell, and repairs the rest until it needs nothing harder.
   It serves large, dense and sparse fields.
3. Evil boards are too rare to draw, and building puts every knot at the start. So on a small field
   the last two knots come from climbing, which moves one mine at a time, and keeps each move that
   loses no knot and brings no guess.

Only counted work steers it, so a seed gives the same board everywhere. Seeded boards depend on
every constant here and in `first_knots`, and on how the grading solvers count their rounds.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from math import inf

from fiorito.analysis.dealing.drawing import allowed_cells, any_bit, draws
from fiorito.analysis.dealing.first_knots import FirstCells, FirstKnots
from fiorito.analysis.dealing.progress import DealingProgress, Unreachable
from fiorito.analysis.dealing.repair import allowance, repair
from fiorito.analysis.grading.grade import EVIL_KNOTS
from fiorito.analysis.grading.solvers import Counted, KnotSolver, OneNumberSolver
from fiorito.analysis.solver.bitboard import BitboardSolver
from fiorito.analysis.solver.grids import grid_of
from fiorito.game import dealing
from fiorito.game.board import Board
from fiorito.game.dealing import Chance
from fiorito.game.level import STANDARD_LEVELS, Grade, Level
from fiorito.game.shape import Cell
from fiorito.language import ngettext

_KNOTS_ON_EXPERT = 5
_SMALL_AREA, _MODEST_DENSITY, _TINY_AREA = 1000, 0.25, 100
"""Whole boards are drawn and climbed only on fields where that is quick and has a fair chance."""
_DRAWS = 3000
_ALLOWANCES = 12
"""A grade gets this many times the work that a board which merely needs no guess gets."""
_ROUNDS_A_BOARD = 10
"""Drawing or changing a board costs about as much as this many of the solver's rounds."""
_WORK_A_KNOT = 100_000
"""A board with a more tangled knot is passed over, so that grading a dealt board is never slow."""
_KNOTS_BY_CLIMBING = 2
_PATIENCE, _PATIENCE_IF_TINY = 300, 1000
"""A climb that gains no knot in this many moves starts again from a fresh board."""
_NEAR_A_KNOT = 0.9
"""Each end of a move is this likely to be within two cells of a knot."""


def deal_graded(
    level: Level, first: Cell, chance: Chance, report: Callable[[float], object]
) -> int:
    """Returns the mines as bits. A standard level never gives up."""
    search, area = _Search(level, first, chance, report), level.size.area
    small = area <= _TINY_AREA or (area <= _SMALL_AREA and level.mines <= _MODEST_DENSITY * area)
    mines = None
    if small and level.grade != Grade.EVIL:
        mines = search.by_drawing()
    while mines is None and search.goes_on():
        if small and level.grade == Grade.EVIL:
            mines = search.by_building_and_climbing()
        if mines is None and not search.standard:
            mines = search.by_building()
    if mines is not None:
        return mines
    message = ngettext(
        "No board of {size} with {mines} flower was found that has this grade.",
        "No board of {size} with {mines} flowers was found that has this grade.",
        level.mines,
    )
    raise Unreachable(message.format(size=level.size, mines=level.mines))


class _Search:
    def __init__(
        self, level: Level, first: Cell, chance: Chance, report: Callable[[float], object]
    ) -> None:
        self._level, self._first, self._chance = level, first, chance
        self._grid = grid_of(level.size)
        self._start = self._grid.bit(first)
        self._allowed = allowed_cells(level, self._grid, self._start)
        name = STANDARD_LEVELS.get((level.size, level.mines))
        self.standard = name is not None
        self._fewest, self._most = 0, 0.0
        if level.grade == Grade.HARD:
            self._fewest, self._most = 1, EVIL_KNOTS - 1
        elif level.grade == Grade.EVIL:
            self._fewest, self._most = _KNOTS_ON_EXPERT if name == "expert" else EVIL_KNOTS, inf
        self._rounds = _ALLOWANCES * allowance(level)
        self._progress = DealingProgress(report, self._rounds)
        self._first_knots = FirstKnots(level, first, chance, self._spend)

    def goes_on(self) -> bool:
        if self.standard:
            self._rounds = max(self._rounds, allowance(self._level))
        return self._rounds > 0

    def by_drawing(self) -> int | None:
        boards = draws(self._grid, self._allowed, self._level.mines, self._chance)
        drawn = islice(boards, None if self.standard else _DRAWS)
        return next((mines for mines in drawn if self._has_the_grade(mines)), None)

    def by_building(self) -> int | None:
        mines = self._built(self._fewest)
        return mines if mines is not None and self._has_the_grade(mines) else None

    def by_building_and_climbing(self) -> int | None:
        chance, grid, allowed = self._chance, self._grid, self._allowed
        mines = self._built(self._fewest - _KNOTS_BY_CLIMBING)
        if not mines or not allowed & ~mines or (knots := self._knots(mines)) is None:
            return None
        fruitless, counted = 0, Counted()
        patience = _PATIENCE_IF_TINY if grid.size.area <= _TINY_AREA else _PATIENCE
        while len(knots) < self._fewest:
            if (fruitless := fruitless + 1) > patience:
                return None
            near = grid.grow(grid.grow(knots[int(chance() * len(knots))])) if knots else 0
            moved = mines ^ self._pick(mines, near) ^ self._pick(allowed & ~mines, near)
            found = self._knots(moved, counted)
            if found is not None and len(found) >= len(knots):
                if len(found) > len(knots):
                    fruitless = 0
                    self._progress(len(found) / (self._fewest + 1), self._rounds)
                mines, knots = moved, found
        return mines

    def _built(self, knots: int) -> int | None:
        """Repair may undo a knot, so the caller must check the grade."""
        level, grid = self._level, self._grid
        self._spend(_ROUNDS_A_BOARD)
        built: FirstCells | None = FirstCells(set(), {self._first})
        if level.grade != Grade.EASY:
            built = self._first_knots.build(knots)
        if not built:
            return None
        settled = built.settled | set(level.size.neighbours(self._first))
        free = [cell for cell in level.size.cells if cell not in settled]
        self._spend(len(free) / _ROUNDS_A_BOARD)
        if not 0 <= (rest := level.mines - len(built.mines)) <= len(free):
            return None
        board = Board(
            level.size, frozenset([*built.mines, *dealing.draw(free, rest, self._chance)])
        )
        # Repair needs a cell to move a mine to, wherever the mines come to lie.
        movable = self._allowed & ~sum(map(grid.bit, settled))
        if movable.bit_count() <= level.mines:
            movable = self._allowed
        if movable.bit_count() <= level.mines:
            return grid.mines_of(board)
        mines, self._rounds = repair(
            grid.mines_of(board),
            movable,
            partial(self._solver_for_repair, knots),
            self._rounds,
            self._chance,
            self._progress if knots == self._fewest else lambda _done, _left: self._spend(0),
        )
        return mines

    def _solver_for_repair(self, knots: int, mines: int) -> BitboardSolver:
        if self._level.grade == Grade.EASY:
            return OneNumberSolver(self._grid, mines, self._start)
        return KnotSolver(self._grid, mines, self._start, knots, _WORK_A_KNOT)

    def _pick(self, cells: int, near: int) -> int:
        close = cells & near if self._chance() < _NEAR_A_KNOT else 0
        return any_bit(close or cells, self._chance)

    def _has_the_grade(self, mines: int) -> bool:
        if self._level.grade == Grade.EASY:
            return not self._is_hopeless(mines) and self._is_easy(mines)
        knots = self._knots(mines)
        if knots is None or len(knots) < self._fewest:
            return False
        return bool(knots) or not self._is_easy(mines)

    def _is_hopeless(self, mines: int) -> bool:
        self._spend(_ROUNDS_A_BOARD)
        return self._grid.has_twins(mines, self._start)

    def _is_easy(self, mines: int) -> bool:
        return self._clears(OneNumberSolver(self._grid, mines, self._start))

    def _knots(self, mines: int, counted: Counted | None = None) -> list[int] | None:
        """Gives None if the board needs a guess, or has too many knots for the grade."""
        if self._is_hopeless(mines):
            return None
        solver = KnotSolver(self._grid, mines, self._start, self._most, _WORK_A_KNOT)
        solver.counted = counted or solver.counted
        return solver.knots if self._clears(solver) else None

    def _clears(self, solver: BitboardSolver) -> bool:
        solver.advance()
        self._spend(solver.rounds)
        return not solver.safe

    def _spend(self, rounds: float) -> None:
        self._rounds -= rounds
        self._progress(0, self._rounds)
