from collections import Counter
from hashlib import sha256
from itertools import combinations

import pytest

from fiorito import (
    Action,
    Board,
    FioritoError,
    Game,
    Level,
    Move,
    Size,
    Start,
    State,
    analyse,
    best_guess,
    deal,
)
from fiorito.analysis.guessing import autoplay
from fiorito.game.daily import daily
from fiorito.game.setup import Setup
from tests.support.positions import EXPERT


def plays_out(board, first, guessing=False):
    """From the visible numbers alone."""
    game, cells = Game(Level(board.size, len(board.mines)), board=board), [first]
    while cells:
        for cell in cells:
            game.play(Move(0, Action.OPEN, cell))
        analysis = not game.over and analyse(game.position)
        cells = analysis and (analysis.safe or (guessing and [best_guess(analysis).cell]))
    return game.state == State.WON


@pytest.mark.parametrize("start", Start)
@pytest.mark.parametrize(
    ("width", "height", "mines"),
    [
        (9, 9, 10),
        (16, 16, 40),
        (30, 16, 99),
        (30, 16, 170),
        (9, 9, 30),
        (1, 12, 2),
        (2, 1, 1),
        (40, 40, 340),
    ],
)
def test_logic_clears_it_from_any_first_cell(width, height, mines, start):
    level = Level(Size(width, height), mines, start, no_guess=True)
    for seed, first in enumerate([0, level.size.centre, level.size.area - 1, width // 2]):
        board = deal(level, first, seed)
        assert len(board.mines) == mines
        assert plays_out(board, first)
        assert board == deal(level, first, seed)


def test_every_board_that_needs_no_guess_is_equally_likely():
    level = Level(Size(4, 4), 2, no_guess=True)
    every = (frozenset(mines) for mines in combinations(set(range(16)) - {0, 1, 4, 5}, 2))
    good = {mines for mines in every if plays_out(Board(level.size, mines), 0)}
    drawn = Counter(deal(level, 0, seed).mines for seed in range(100 * len(good)))
    assert drawn.keys() == good
    assert sum((count - 100) ** 2 / 100 for count in drawn.values()) < 1.6 * len(good)


def test_a_large_board_has_no_empty_bands_or_edges():
    level = Level(Size(100, 100), 2000, no_guess=True)
    places = [level.size.xy(mine) for mine in deal(level, 5050, 1).mines]
    for axis in (0, 1):
        lines = Counter(place[axis] for place in places)
        assert min(lines[line] for line in range(100)) >= 6


def test_a_density_out_of_reach_is_refused():
    with pytest.raises(FioritoError, match="needs no guess"):
        deal(Level(Size(30, 16), 400, no_guess=True), 200, 1)


def test_the_daily_board_is_the_same_in_every_release():
    today, tomorrow = (daily(Setup(EXPERT), day) for day in ("2027-01-01", "2027-01-02"))
    board = deal(today.level, today.first, today.seed)
    assert sha256(board.bitmap()).hexdigest()[:12] == "e1f1dc90db19"
    assert tomorrow.seed != today.seed
    assert plays_out(board, today.first)


@pytest.mark.long
def test_autoplay_s_short_cuts_win_just_the_games_that_honest_play_wins():
    level = Level(Size(12, 10), 24, Start.SAFE)
    boards = [deal(level, 0, seed) for seed in range(120)]
    wins = [autoplay.clears(board, 0) for board in boards]
    assert wins == [plays_out(board, 0, guessing=True) for board in boards]
    assert 30 < sum(wins) < 90
