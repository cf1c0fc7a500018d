"""A thousand boards and a thousand puzzles of each shape are checked by an independent solver."""

import pytest

from fiorito import Action, Game, Grade, Level, Move, analyse, deal, find_hint, grade
from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import dealing, solver
from fiorito.controller.puzzles import choosing
from fiorito.game.puzzle import Endless
from fiorito.game.shapes import KINDS, shape_of
from fiorito.wording import reasons
from tests.support.oracle import Oracle
from tests.support.puzzle_path import hints_through

BATCH = 50
BATCHES = [(kind, start) for start in range(0, 1000, BATCH) for kind in KINDS]


def oracle_of(puzzle):
    return Oracle(puzzle.board, puzzle.open, puzzle.silent, [one.cells for one in puzzle.counts])


def check_puzzle(puzzle):
    grading = solver.grade(puzzle, Budget())
    assert oracle_of(puzzle).solve() == (grading.grade, len(grading.knots))
    oracle = oracle_of(puzzle)
    for hint in hints_through(puzzle):
        oracle.settle(filter(hint.position.is_open, puzzle.size.cells))
        assert not hint.is_mine and hint.cell not in puzzle.board.mines
        for step in hint.steps:
            assert all(map(oracle.proves, step.cells))
            assert set(step.mines) <= puzzle.board.mines and not puzzle.board.mines & {*step.safe}
        assert oracle.proves(hint.cell) and reasons.whole_reason(hint)
    return grading


@pytest.mark.long(keep=len(KINDS))
@pytest.mark.parametrize(("kind", "start"), BATCHES)
def test_boards_need_no_guess_have_their_knots_and_every_hint_is_true(kind, start):
    for seed in range(start, start + BATCH):
        holes = [0, 1, 20, 21, 29] if seed % 4 == 0 else []
        level = Level(shape_of(kind, 8, 7, holes), 10 + seed % 3, no_guess=True)
        board = deal(level, first := level.size.centre, seed)
        grading = grade(board, first)
        assert Oracle(board, [first]).solve() == (grading.grade, len(grading.knots)), seed
        game, oracle = Game(level, board=board), Oracle(board, [])
        game.play(Move(0, Action.OPEN, first))
        while not game.over:
            oracle.settle(filter(game.position.is_open, level.size.cells))
            hint = find_hint(analyse(game.position))
            assert oracle.proves(hint.cell), seed
            game.play(Move(0, Action.OPEN, hint.cell))
        assert game.state == "won"


@pytest.mark.long(keep=len(KINDS))
@pytest.mark.parametrize(("kind", "start"), BATCHES)
def test_puzzles_need_no_guess_have_their_knots_and_every_hint_is_true(kind, start):
    """The harder grades take longer to deal, and so have a smaller share."""
    for seed in range(start, start + BATCH):
        wanted = {0: Grade.HARD, 1: Grade.EASY, 2: Grade.EASY}.get(seed % 8, Grade.MEDIUM)
        wanted = Grade.EVIL if seed % BATCH == 1 else wanted
        assert check_puzzle(dealing.deal_endless(Endless(wanted, kind, seed))).grade == wanted


def test_the_path_has_forty_that_grow_harder_and_end_with_six_knots():
    gradings = list(map(check_puzzle, choosing.path().values()))
    assert [one.grade for one in gradings[:30]] == ["easy"] * 20 + ["medium"] * 5 + ["hard"] * 5
    assert [one.grade for one in gradings[35:]] == ["evil"] * 5
    assert len(gradings[-1].knots) >= 6


def test_a_move_is_taken_exactly_when_it_is_proven():
    for puzzle in list(choosing.path().values())[20:]:
        oracle, position = oracle_of(puzzle), puzzle.position()
        oracle.settle(filter(position.is_open, puzzle.size.cells))
        for cell in oracle.unknown:
            assert solver.is_proven(puzzle, position, cell, Budget()) == oracle.proves(cell)
