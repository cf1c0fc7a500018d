"""A player who solves puzzles."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import solver
from fiorito.controller.requests import Intent


def first_where(solving, is_mine, proven=None):
    puzzle, position = solving.puzzle, solving.position
    for cell in filter(position.can_open, puzzle.size.cells):
        fits = (cell in puzzle.board.mines) == is_mine
        if fits and proven in (None, solver.is_proven(puzzle, position, cell, Budget())):
            return cell
    raise LookupError


def step(solving):
    assert solving.play(Intent.OPEN, first_where(solving, is_mine=False, proven=True))


def solve(solving):
    while solving.left:
        step(solving)
    return solving
