"""The coach can play a game by itself."""

from math import sqrt

from fiorito.analysis.budget import Budget
from fiorito.analysis.dealing.moving_mines import chance_at, made_safe
from fiorito.analysis.dealing.no_guess import deal
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.solver.analysis import Memory, analyse
from fiorito.analysis.solver.bitboard import BitboardSolver
from fiorito.analysis.solver.grids import grid_of
from fiorito.game.board import Board
from fiorito.game.level import Level, Start
from fiorito.game.move import Action
from fiorito.game.position import Position
from fiorito.game.rules import Guesses
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell

_INSET, _INTERMEDIATE_AREA = 2, 16 * 16
"""The first cell is this far from a corner, and one further on fields larger than Intermediate."""
_Z_FOR_95_PERCENT = 1.96


def first_cell(level: Level) -> Cell:
    """A corner is likeliest to be blank. Where that is promised, a little way in opens more."""
    size = level.size
    inset = 0 if level.start == Start.SAFE else _INSET + (size.area > _INTERMEDIATE_AREA)
    return size.cell_near(min(inset, size.height // 2) * size.width + min(inset, size.width // 2))


def next_move(
    position: Position, near: Cell, budget: Budget, memory: Memory
) -> tuple[Action, Cell]:
    """Picks the nearest certain move, flags included, so that it can be followed by eye."""
    analysis = analyse(position, budget, memory)
    certain = [*analysis.safe, *(cell for cell in analysis.mines if not position.is_flagged(cell))]
    guess = None if certain else best_guess(analysis, budget, memory)
    cell = guess.cell if guess else min(certain, key=lambda c: position.size.distance(c, near))
    flagging = cell in analysis.mines or position.is_flagged(cell)
    return Action.FLAG if flagging else Action.OPEN, cell


def wins(setup: Setup, seed: int) -> bool:
    first = first_cell(setup.level) if setup.first is None else setup.first
    board = setup.board or deal(setup.level, first, seed)
    return first not in board.mines and clears(board, first, setup.rules.guesses, seed)


def clears(
    board: Board, first: Cell, guesses: Guesses = Guesses.CHANCE, seed: int | None = None
) -> bool:
    """Certain moves are made in bulk. Each guess is chosen from the visible position alone.

    The coach guesses only when it must, so the fair rule and the forgiving one treat it alike.
    """
    grid, memory = grid_of(board.size), Memory()
    solver = BitboardSolver(grid, sum(map(grid.bit, board.mines)), grid.bit(first))
    faces, shown = bytearray(board.size.all_covered), 0
    while True:
        solver.advance()
        if not solver.safe:
            return True
        for cell in grid.cells(solver.opened ^ shown):
            faces[cell] = board.faces[cell]
        shown = solver.opened
        position = Position.unchecked(board.size, len(board.mines), bytes(faces))
        analysis = analyse(position, Budget(), memory)
        guess = best_guess(analysis, None, memory)
        if guess and guess.cell in board.mines and guesses.moves_mines:
            chance = chance_at(seed, shown.bit_count())
            board = made_safe(board, position, [guess.cell], chance)
            solver = BitboardSolver(grid, sum(map(grid.bit, board.mines)), shown)
        if guess and guess.cell in board.mines:
            return False
        solver.open(sum(map(grid.bit, [guess.cell] if guess else analysis.safe)))


def interval(wins: int, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval for a win rate."""
    z2 = _Z_FOR_95_PERCENT**2
    margin = sqrt(z2 * (wins * (games - wins) / games + z2 / 4))
    return (wins + z2 / 2 - margin) / (games + z2), (wins + z2 / 2 + margin) / (games + z2)
