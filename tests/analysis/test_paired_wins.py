"""The benchmark that compares ways of guessing must play the games that the coach plays."""

from itertools import combinations

import pytest

from fiorito import Board, Level, Size, Start, best_guess
from fiorito.analysis.guessing import autoplay, endgame
from fiorito.game.setup import Setup
from tests.benchmarks import wins


def test_a_shared_game_ends_as_the_coach_s_own_whatever_was_played_on_it_before():
    level, other = Level(Size(9, 9), 16, Start.SAFE), wins.way_of_guessing(".,endgame._FEW_CELLS=0")
    assert vars(other.__globals__["endgame"])["_FEW_CELLS"] == 0 < vars(endgame)["_FEW_CELLS"]
    results = set()
    for seed in range(30):
        game = wins.SharedGame(level, seed)
        game.play(other)
        results.add(won := game.play(best_guess).won)
        assert won == autoplay.wins(Setup(level), seed)
    assert results == {True, False}


def test_over_every_board_taking_out_luck_leaves_the_number_of_wins(monkeypatch):
    level, results = Level(Size(4, 3), 3, Start.SAFE), []
    for mines in combinations(range(1, level.size.area), level.mines):
        board = Board(level.size, frozenset(mines))
        monkeypatch.setattr(wins, "deal", lambda *_how, board=board: board)
        results.append(wins.SharedGame(level, 0).play(best_guess))
    assert sum(one.without_luck for one in results) == pytest.approx(sum(r.won for r in results))
    assert any(one.without_luck != one.won for one in results)
