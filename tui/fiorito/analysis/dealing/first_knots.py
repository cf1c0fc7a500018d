"""This module builds the first moves of a board so that they need a given reasoning.

Knots that wait in different places are passed together and count as one, so a large field has
several only where play is narrow, as it is at the start. Cells that touch no open number can be
dealt again without changing anything that came before. So each knot is found by itself, by dealing
those cells until the next stall is a knot. The work is done in a window around the first cell, and
costs the same on any field.
"""

from collections.abc import Callable
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.grading.solvers import OneNumberSolver, TwoNumberSolver
from fiorito.analysis.solver.grids import grid_of, places
from fiorito.game.dealing import Chance
from fiorito.game.level import Level
from fiorito.game.shape import Cell

_REACH = 11
"""The window reaches this many cells from the first one."""
_DENSITY = 0.19
"""Logic seldom stalls where mines are fewer, and where they are more it stalls at a guess."""
_DEPTH = 5
"""Only this many rings of new cells are dealt, so that each knot comes soon after the last."""
_TRIES, _SETBACKS = 60, 12
"""After so many deals with no knot, the knot before is dealt again, but only so many times."""
_WORK_A_KNOT, _ROUNDS_A_DRAW = 20_000, 10


class FirstCells(NamedTuple):
    mines: set[Cell]
    settled: set[Cell]
    """These cells, which include the mines, must stay as they are."""


class _Stage(NamedTuple):
    mines: int
    opened: int
    proven: int
    """These mines are known to the player."""


class FirstKnots:
    def __init__(
        self, level: Level, first: Cell, chance: Chance, spend: Callable[[float], None]
    ) -> None:
        size = level.size
        window, self._cells = size.window(first, _REACH)
        self._grid = grid_of(window)
        inside = set(self._cells)
        self._rim = sum(
            self._grid.bit(index)
            for index, cell in enumerate(self._cells)
            if not inside.issuperset(size.neighbours(cell))
        )
        """The numbers of these cells depend on what lies outside the window."""
        self._start = self._grid.bit(self._cells.index(first))
        self._most_mines, self._chance, self._spend = level.mines, chance, spend

    def build(self, knots: int) -> FirstCells | None:
        """With no knots, it builds a start that needs two numbers. Gives None if this try fails."""
        steps = [*([self._knot] * knots or [self._pair]), self._way_out]
        stages, setbacks = [_Stage(0, self._start, 0)], 0
        while len(stages) <= len(steps):
            if found := self._deal_until(steps[len(stages) - 1], stages[-1]):
                stages.append(found)
            elif (setbacks := setbacks + 1) > _SETBACKS:
                return None
            elif len(stages) > 1:
                stages.pop()
        grid, last = self._grid, stages[-1]
        settled = grid.grow(last.opened)
        kept = grid.grow(settled) & grid.all
        if (last.mines & kept).bit_count() > self._most_mines:
            kept = settled & grid.all
        mines, cells = (
            {self._cells[index] for index in grid.cells(bits)} for bits in (last.mines & kept, kept)
        )
        return FirstCells(mines, cells)

    def _deal_until(
        self, step: Callable[[TwoNumberSolver, int], bool], stage: _Stage
    ) -> _Stage | None:
        """The cells that the stage's numbers touch keep their mines, and the rest are dealt."""
        grid = self._grid
        near = kept = grid.grow(stage.opened) & grid.all
        for _ring in range(_DEPTH):
            near = grid.grow(near) & grid.all
        # Mines fill the rest, which stops the solver soon after it has gone too far.
        free, beyond = near ^ kept, grid.all ^ near
        rim, fixed = self._rim | grid.grow(beyond), stage.mines & kept | beyond
        cells = [1 << place for place in places(free)]
        for _try in range(_TRIES if cells else 1):
            mines = fixed | sum([cell for cell in cells if self._chance() < _DENSITY])
            solver = TwoNumberSolver(grid, mines, stage.opened)
            solver.take(stage.proven)
            passed = step(solver, rim)
            self._spend(solver.rounds + _ROUNDS_A_DRAW)
            needed = (mines & grid.grow(solver.opened)).bit_count()
            if passed and not solver.opened & rim and needed <= self._most_mines:
                return _Stage(mines, solver.opened, mines & ~solver.mines)
        return None

    def _knot(self, solver: TwoNumberSolver, rim: int) -> bool:
        solver.advance()
        if not solver.safe or solver.opened & rim:
            return False
        try:
            decided = solver.provable(Budget(_WORK_A_KNOT), by_total=False)
        except OutOfBudget:
            return False
        safe = decided & solver.safe
        solver.take(decided)
        return bool(safe)

    def _way_out(self, solver: TwoNumberSolver, rim: int) -> bool:
        """Repair would undo the knots if any of their cells were left in doubt."""
        opened = solver.opened
        solver.advance()
        solver.opened = opened
        return not self._grid.grow(opened) & solver.safe

    def _pair(self, solver: TwoNumberSolver, rim: int) -> bool:
        simple = OneNumberSolver(self._grid, solver.mines, solver.opened)
        simple.advance()
        solver.advance()
        passed = solver.opened != simple.opened
        solver.opened, solver.mines = simple.opened, simple.mines
        return passed
