"""A new shape states only which cells touch, and all the rest agrees with brute force."""

from itertools import combinations
from random import Random

import pytest

from fiorito import Action, FioritoError, Game, Grade, Level, Move, Size, analyse, deal, grade
from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.proofs.hints import find_hint
from fiorito.analysis.review import review
from fiorito.analysis.solver.analysis import analyse_given
from fiorito.analysis.solver.clues import read
from fiorito.game.metrics import BoardMetrics
from fiorito.game.shape import Shape
from fiorito.game.shapes import Wrap
from tests.support.grading import counted
from tests.support.positions import layouts, scattered


class PlainSquares(Shape):
    """The rectangle, with none of its fast ways."""

    touching = Size.touching


def wrapped_neighbours(size):
    """Found by distance, so that the oracle shares nothing with the shape."""

    def touch(a, b):
        dx, dy = abs(a % size.width - b % size.width), abs(a // size.width - b // size.width)
        return a != b and min(dx, size.width - dx) <= 1 and min(dy, size.height - dy) <= 1

    return [{b for b in range(size.area) if touch(a, b)} for a in range(size.area)]


def flood(around, mines, cell):
    opened = [cell]
    for blank in opened:
        opened += [] if around[blank] & mines else around[blank].difference(opened)
    return set(opened)


def fitting(around, mines, opened):
    covered = [cell for cell in range(len(around)) if cell not in opened]
    clues = [(around[cell], len(around[cell] & mines)) for cell in opened]
    every = map(set, combinations(covered, len(mines)))
    return [some for some in every if all(len(near & some) == need for near, need in clues)]


def clicks_needed(around, mines):
    safe = set(range(len(around))) - mines
    openings = {frozenset(flood(around, mines, cell)) for cell in safe if not around[cell] & mines}
    return len(openings) + len(safe.difference(*openings))


@pytest.mark.parametrize("hundred", range(10))
def test_dealing_3bv_and_odds_on_a_wrapped_field_agree_with_brute_force(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        chance = Random(seed)
        size = Wrap(chance.randint(5, 6), chance.randint(4, 5))
        level, first = Level(size, chance.randint(2, 4), no_guess=True), chance.randrange(size.area)
        board, around = deal(level, first, seed), wrapped_neighbours(size)
        assert BoardMetrics(board).bbbv == clicks_needed(around, board.mines)
        game, opened, safe = Game(level, board=board), set(), {first}
        while safe:
            for cell in safe:
                game.play(Move(0, Action.OPEN, cell))
                opened |= flood(around, board.mines, cell)
            assert opened == set(filter(game.position.is_open, range(size.area)))
            possible, covered = fitting(around, board.mines, opened), set(range(size.area)) - opened
            odds = {
                cell: sum(cell in some for some in possible) / len(possible) for cell in covered
            }
            analysis = analyse(game.position)
            assert {cell: analysis.chances[cell] for cell in covered} == pytest.approx(odds)
            safe = {cell for cell in covered if not odds[cell]}
        assert game.state == "won", seed


@pytest.mark.parametrize("wanted", Grade)
def test_a_wrapped_field_is_dealt_by_grade_explained_and_reviewed(wanted):
    level = Level(Wrap(12, 10), 24, grade=wanted)
    board = deal(level, 0, 1)
    assert grade(board, 0).grade == counted(board, 0)[0] == wanted
    game = Game(level, board=board)
    game.play(Move(0, Action.OPEN, 0))
    while not game.over:
        game.play(Move(0, Action.OPEN, find_hint(analyse(game.position), 0).cell))
    verdicts = {judged.verdict for judged in review(game).judgements.values()}
    assert (game.state, verdicts) == ("won", {"first", "safe"})


def test_the_coach_guesses_and_repairs_on_a_wrapped_field():
    for seed in range(10):
        level = Level(Wrap(16, 12), 48, no_guess=True)
        assert counted(deal(level, 0, seed), 0)[0]
        game = Game(level.ordinary(), board=deal(level.ordinary(), 0, seed))
        game.play(Move(0, Action.OPEN, 0))
        while not game.over:
            analysis = analyse(game.position)
            cell = min(analysis.safe) if analysis.safe else best_guess(analysis).cell
            game.play(Move(0, Action.OPEN, cell))
        assert all(analysis.risk(cell) for cell in game.fatal)


def test_the_rectangle_s_fast_ways_agree_with_the_plain_ones():
    for seed in range(100):
        fast, plain = (deal(Level(kind(11, 7), 14), 30, seed) for kind in (Size, PlainSquares))
        figures = [
            (board.faces, metrics.bbbv, metrics.islands, found.grade, [k.safe for k in found.knots])
            for board in (fast, plain)
            for metrics, found in [(BoardMetrics(board), grade(board, 30))]
        ]
        assert figures[0] == figures[1]


def with_count(shown, count):
    return analyse_given(shown, {}, True, Budget(), {}, read(shown, Budget(), {}, [count]))


def test_the_solver_takes_a_count_over_any_cells():
    for seed in range(300):
        shown, chance = scattered(seed), Random(seed)
        cells = tuple(chance.sample(range(shown.size.area), shown.size.area // 2))
        need = chance.randint(0, 2)
        possible = [mines for mines in layouts(shown) if len(mines.intersection(cells)) == need]
        if not possible:
            with pytest.raises(FioritoError):
                with_count(shown, (need, cells))
            continue
        analysis = with_count(shown, (need, cells))
        for cell in range(shown.size.area):
            odds = sum(cell in mines for mines in possible) / len(possible)
            assert analysis.risk(cell) == pytest.approx(odds)
