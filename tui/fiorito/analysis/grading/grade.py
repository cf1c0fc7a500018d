"""This module grades a board from its first cell.

A board is played by the simplest rule that gives something new: one number, or else two. Where
neither does and a safe cell can still be proven, that is a knot. Everything provable is taken
there, and play goes on.
"""

from dataclasses import dataclass, field

from fiorito.analysis.budget import USUAL_WORK, Budget, OutOfBudget
from fiorito.analysis.grading.solvers import OneNumberSolver, TwoNumberSolver
from fiorito.analysis.solver.analysis import analyse
from fiorito.analysis.solver.grids import grid_of
from fiorito.game import checks
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.level import Grade
from fiorito.game.move import Action
from fiorito.game.position import COVERED, DIGITS, FLAG, Position
from fiorito.game.shape import Cell, Shape
from fiorito.game.timeline import Frame
from fiorito.language import _

EVIL_KNOTS = 3


@dataclass(frozen=True)
class Knot:
    safe: frozenset[Cell]
    """These cells can be proven safe at the knot, though not by one number or two."""
    _size: Shape = field(repr=False)
    _opened: int = field(repr=False)

    def opened(self) -> list[Cell]:
        """Lists the cells that are open when logic meets the knot."""
        return grid_of(self._size).cells(self._opened)


@dataclass(frozen=True)
class Grading:
    needs_guess: bool | None
    """This is None if the solver reached its limit of work before it could tell."""
    grade: Grade | None
    """There is none if the board needs a guess, or if the solver reached its limit of work."""
    knots: tuple[Knot, ...]
    """These are the knots that logic meets, in order, even if it then needs a guess."""
    end: Position | None
    """This is where logic ends, with a flag on each proven mine, if it does not clear the board."""


def grade(board: Board, first: Cell, budget: Budget | None = None) -> Grading:
    """Says what it takes to clear a board from this cell. The budget serves only to cancel."""
    checks.require("board", board, Board)
    checks.require("budget", budget, Budget, optional=True)
    first, budget = board.size.checked(first, "first"), budget or Budget()
    if first in board.mines:
        message = _("The first cell cannot be {x},{y}, which is a flower.")
        x, y = board.size.xy(first)
        raise FioritoError(message.format(x=x, y=y))
    grid = grid_of(board.size)
    simple = OneNumberSolver(grid, grid.mines_of(board), grid.bit(first))
    simple.advance()
    if not simple.safe:
        return Grading(False, Grade.EASY, (), None)
    solver, exact = TwoNumberSolver(grid, grid.mines_of(board), simple.opened), True
    knots: list[Knot] = []
    while True:
        budget.poll()
        solver.advance()
        if not solver.safe:
            return Grading(False, by_knots(len(knots)) if exact else None, tuple(knots), None)
        decided, complete = _provable(board, solver, budget)
        exact, safe = exact and complete, decided & solver.safe
        opened = solver.opened
        solver.take(decided)
        if not safe:
            return Grading(complete or None, None, tuple(knots), _position(board, solver))
        knots.append(Knot(frozenset(grid.cells(safe)), board.size, opened))


def grade_of_game(game: Game, budget: Budget) -> Grading | None:
    """A game has no grading until it has begun on a safe cell, nor if it began at a position."""
    board, first = game.board, game.first_cell
    if board is None or first is None or first in board.mines or game.given:
        return None
    return grade(board, first, budget)


def by_knots(count: int) -> Grade:
    return Grade.EVIL if count >= EVIL_KNOTS else Grade.HARD if count else Grade.MEDIUM


def _provable(board: Board, solver: TwoNumberSolver, budget: Budget) -> tuple[int, bool]:
    """Returns what can be proven, and whether that is all. The coach takes over a tangled field."""
    try:
        return solver.provable(budget.beside(USUAL_WORK)), True
    except OutOfBudget:
        found = analyse(_position(board, solver), budget.beside(USUAL_WORK))
        return sum(map(solver.grid.bit, found.safe | found.mines)), found.exact


def _position(board: Board, solver: TwoNumberSolver) -> Position:
    faces = bytearray(board.faces)
    for mine in board.mines:
        faces[mine] = FLAG
    for cell in solver.grid.cells(solver.mines | solver.safe):
        faces[cell] = COVERED
    return Position.unchecked(board.size, len(board.mines), bytes(faces))


def knot_moves(grading: Grading, frames: list[Frame], lost: bool) -> dict[int, int]:
    """Maps a move's place in the log to the number of its knot, counted from 1.

    A knot belongs to the first move that opened one of its safe cells. The losing move gets the
    next knot if all that simpler reasoning could open was open already.
    """
    knot_of = {cell: number for number, knot in enumerate(grading.knots, 1) for cell in knot.safe}
    found: dict[int, int] = {}
    met, opened = set[int](), set[int]()
    for frame in frames if knot_of else ():
        if frame.move.action == Action.UNDO:
            continue
        for start, _old, new in frame.changes:
            for cell, face in enumerate(new, start):
                if face not in DIGITS:
                    continue
                opened.add(cell)
                if (number := knot_of.get(cell)) and number not in met:
                    met.add(number)
                    found[frame.number] = min(number, found.get(frame.number, number))
    for number, knot in enumerate(grading.knots, 1):
        if lost and number not in met and opened.issuperset(knot.opened()):
            found.setdefault(frames[-1].number, number)
    return found
