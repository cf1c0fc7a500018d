"""This solver plays a puzzle by logic, to grade it and to tell a proven move from a guess.

A set of cells is an integer with a bit for each. As in `solver.bitboard`, knowing the layout only
saves arithmetic. Long counts would make counting every layout slow, so a knot is settled in another
way. A cell is proven unless some other layout fits and differs in it. The search for one flips
that cell, which puts some clues out of balance, and goes on flipping cells to restore each. It
finds a small swap at once, and soon runs out of ways where the cell is proven.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.grading.grade import by_knots
from fiorito.analysis.solver.analysis import Analysis
from fiorito.analysis.solver.clues import OPEN, UNKNOWN
from fiorito.analysis.solver.grids import places
from fiorito.game.level import Grade
from fiorito.game.position import Position
from fiorito.game.puzzle import Puzzle
from fiorito.game.shape import Cell, Shape

_WORK_A_STEP = 8


def bits_of(cells: Iterable[Cell]) -> int:
    return sum(1 << cell for cell in cells)


def neighbour_bits(size: Shape) -> list[int]:
    return [bits_of(size.neighbours(place)) for place in range(size.area)]


class Clues(NamedTuple):
    """This is a puzzle in bits, which is quick to change."""

    around: list[int]
    cells: int
    mines: int
    open: int
    silent: int
    counts: tuple[int, ...]

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Clues":
        sets = puzzle.size.cells, puzzle.board.mines, puzzle.open, puzzle.silent
        cells, mines, open, silent = map(bits_of, sets)
        counts = tuple(bits_of(count.cells) for count in puzzle.counts)
        return cls(neighbour_bits(puzzle.size), cells, mines, open, silent, counts)


class Solver:
    def __init__(self, clues: Clues) -> None:
        self._around, self._silent, self.mines = clues.around, clues.silent, clues.mines
        self.unknown = clues.cells
        self.clues = list(clues.counts)
        """Each is the cells of a number or a count that are still unknown."""
        self.needs_two = False
        self.knots: list[int] = []
        """Each is given as the cells that were unknown there."""
        self.take(clues.open)

    @property
    def is_done(self) -> bool:
        return not self.unknown & ~self.mines

    def take(self, decided: int) -> None:
        unknown = self.unknown = self.unknown & ~decided
        new = [self._around[cell] for cell in places(decided & ~self.mines & ~self._silent)]
        self.clues = [rest for clue in self.clues + new if (rest := clue & unknown)]

    def let_speak(self, cell: int) -> None:
        """Opens a safe cell, or opens it again, with its number."""
        self._silent &= ~cell
        self.take(cell)

    def advance(self, hardest: Grade, budget: Budget, work_a_knot: float) -> bool:
        """Goes as far as the grade's reasoning allows, and says whether that is the end."""
        while not self.is_done:
            decided = self._by_one()
            if not decided and hardest != Grade.EASY:
                decided = self._by_two()
                self.needs_two |= bool(decided)
            if not decided and hardest in (Grade.HARD, Grade.EVIL):
                decided = self.provable(budget.beside(work_a_knot), only_for_a_safe_cell=True)
                self.knots += [self.unknown] * bool(decided)
            if not decided:
                return False
            self.take(decided)
        return True

    @property
    def grade(self) -> Grade:
        return by_knots(len(self.knots)) if self.knots or self.needs_two else Grade.EASY

    def _by_one(self) -> int:
        mines, decided = self.mines, 0
        for clue in [*self.clues, self.unknown]:
            if clue & mines in (0, clue):
                decided |= clue
        return decided

    def _by_two(self) -> int:
        """The cells that only one has are all mines, and those that only the other has all safe."""
        mines, decided = self.mines, 0
        for a, b in combinations(set(self.clues), 2):
            if a & b and (a ^ b) & mines in (a & ~b, b & ~a):
                decided |= a ^ b
        return decided

    def provable(self, budget: Budget, only_for_a_safe_cell: bool = False) -> int:
        """Returns every cell that any logic decides. It may raise OutOfBudget."""
        doubtful = proven = 0
        for cells in (self.unknown & ~self.mines, self.unknown & self.mines):
            for cell in places(cells):
                if not doubtful >> cell & 1:
                    swap = self.swap_with(cell, budget, proven)
                    doubtful, proven = doubtful | swap, proven | (not swap) << cell
            if only_for_a_safe_cell and not proven:
                break
        return proven

    def swap_with(self, cell: Cell, budget: Budget, proven: int = 0) -> int:
        """Returns the cells in which another layout differs, this one among them, or else 0."""
        mines = self.mines
        clues = [(clue, clue & mines, clue & ~mines) for clue in {*self.clues, self.unknown}]

        def balanced(flipped: int, free: int) -> int:
            budget.spend(_WORK_A_STEP)
            fewest, choices = 999, 0
            for clue, its_mines, its_safe in clues:
                if clue & flipped and (
                    lost := (its_mines & flipped).bit_count() - (its_safe & flipped).bit_count()
                ):
                    ways = (its_safe if lost > 0 else its_mines) & free
                    if (spare := ways.bit_count() - abs(lost)) < fewest:
                        if spare < 0:
                            return 0
                        fewest, choices = spare, ways
            if not choices:
                return flipped
            for _choice in range(fewest + 1):
                choice = choices & -choices
                choices, free = choices ^ choice, free ^ choice
                if found := balanced(flipped | choice, free):
                    return found
            return 0

        return balanced(1 << cell, self.unknown & ~proven & ~(1 << cell))


class PuzzleGrading(NamedTuple):
    grade: Grade | None
    """There is none if logic does not finish the puzzle."""
    knots: list[int]
    end: Position | None
    """This is where logic ends, or where the solver reached its limit of work."""
    is_too_tangled: bool = False


def grade(puzzle: Puzzle, budget: Budget) -> PuzzleGrading:
    solver, is_too_tangled = Solver(Clues.of(puzzle)), True
    with suppress(OutOfBudget):
        if solver.advance(Grade.EVIL, budget, budget.left):
            return PuzzleGrading(solver.grade, solver.knots, None)
        solver.take(solver.provable(budget))
        is_too_tangled = False
    settled = (cell for cell in puzzle.size.cells if not solver.unknown >> cell & 1)
    return PuzzleGrading(None, solver.knots, puzzle.position(settled), is_too_tangled)


def _solver_at(puzzle: Puzzle, position: Position) -> Solver:
    """A flag in a puzzle has been proven, so it is as good as an open cell."""
    settled = bits_of(cell for cell in puzzle.size.cells if not position.can_open(cell))
    return Solver(Clues.of(puzzle)._replace(open=settled))


def is_proven(puzzle: Puzzle, position: Position, cell: Cell, budget: Budget) -> bool:
    """Past the limit of work, the player has the benefit of the doubt."""
    try:
        return not _solver_at(puzzle, position).swap_with(cell, budget)
    except OutOfBudget:
        return True


def analyse(puzzle: Puzzle, position: Position, budget: Budget) -> Analysis:
    """Gives the certainties that a hint needs, and no odds."""
    solver, size = _solver_at(puzzle, position), puzzle.size
    unsettled = solver.unknown
    try:
        doubtful = unsettled ^ solver.provable(budget)
    except OutOfBudget:  # The simpler rules still give the next step.
        solver.advance(Grade.MEDIUM, budget, 0)
        doubtful = solver.unknown
    covered = [cell for cell in size.cells if not position.is_open(cell)]
    certain = frozenset(cell for cell in covered if not doubtful >> cell & 1)
    chances: list[float | None] = [None] * size.area
    for cell in covered:
        chances[cell] = float(cell in puzzle.board.mines) if cell in certain else 0.5
    kinds = bytes(OPEN if chance is None else UNKNOWN for chance in chances)
    mines = certain & puzzle.board.mines
    return Analysis(position, True, chances, certain - mines, mines, {}, 0, kinds)
