"""This module finds a board on which a move turns out a given way, and nothing shown changes.

A board that already gives the outcome is kept. It was drawn uniformly from the layouts that fit,
so it is uniform among those with that outcome too, and the odds stay exact.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from fiorito.analysis.budget import USUAL_WORK, Budget, OutOfBudget
from fiorito.analysis.solver.layouts import Layouts, pick
from fiorito.game.board import Board
from fiorito.game.dealing import Chance, chance_from, nth_seed
from fiorito.game.position import DIGITS, Position
from fiorito.game.shape import Cell

_REACHES = (8, 4, 2)
"""Where the whole field is too hard to count, only mines this near to the guess are moved."""


def chance_at(seed: int | None, move: int) -> Chance:
    """A seeded game moves its mines alike every time. Counting down keeps clear of its series."""
    return chance_from(None if seed is None else nth_seed(seed, -1 - move))


def made_safe(
    board: Board, shown: Position, cells: Sequence[Cell], chance: Chance, work: float = USUAL_WORK
) -> Board:
    """Returns a board with no mine in these cells, or the same board if there is none such."""
    if board.mines.isdisjoint(cells) or not shown.undone.hit.isdisjoint(cells):
        return board
    facts = dict.fromkeys(cells, False)
    with suppress(OutOfBudget):
        return _drawn(board, [Layouts(shown, facts, Budget(work))], chance)
    for reach in _REACHES:
        with suppress(OutOfBudget):
            staying = _far_from(cells[0], reach, board, shown)
            nearby = Layouts(shown, {**staying, **facts}, Budget())
            if nearby.total:
                return _drawn(board, [nearby], chance)
    return board


def made_fatal(
    board: Board, shown: Position, cells: Sequence[Cell], chance: Chance, work: float = USUAL_WORK
) -> Board:
    """Returns a board with a mine among these cells, or the same board if none is found."""
    if not board.mines.isdisjoint(cells):
        return board
    facts, cases, budget = dict[Cell, bool](), [], Budget(work)
    try:
        # Sorting the layouts by their first mine among the cells counts each of them once.
        for cell in (cell for cell in cells if cell not in shown.undone.numbers):
            cases.append(Layouts(shown, facts | {cell: True}, budget))
            facts[cell] = False
    except OutOfBudget:
        return board
    return _drawn(board, cases, chance)


def _drawn(board: Board, cases: list[Layouts], chance: Chance) -> Board:
    totals = [case.total for case in cases]
    return Board(board.size, cases[pick(totals, chance)].draw(chance)) if any(totals) else board


def _far_from(guess: Cell, reach: int, board: Board, position: Position) -> Mapping[Cell, bool]:
    """Holds the cells beside distant numbers as they are, which leaves little to count."""
    size, faces = board.size, position.seen
    beside_numbers = size.count_around(bytes(face in DIGITS for face in faces))
    x, y = size.xy(guess)
    return {
        cell: cell in board.mines
        for cell, numbers in enumerate(beside_numbers)
        if numbers
        and faces[cell] not in DIGITS
        and max(abs(cell % size.width - x), abs(cell // size.width - y)) > reach
    }
