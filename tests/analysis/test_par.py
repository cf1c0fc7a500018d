from itertools import combinations, count
from random import Random

import pytest

from fiorito import Action, Game, Level, Move, State
from fiorito.analysis.budget import Budget, Cancelled
from fiorito.analysis.clicks import annealing
from fiorito.analysis.clicks.chord_set import ChordSet
from fiorito.analysis.clicks.par import line_of, par
from fiorito.analysis.clicks.zini import human_zini, zini
from tests.support.clicks import known_boards, odd_boards, random_board


def clicks_to_win(board, line):
    """Plays the line in a new game, where each click must do something and only the last win."""
    game = Game(Level(board.size, len(board.mines)), board=board)
    for move in line.moves:
        assert not game.over
        assert move.action in (Action.OPEN, Action.FLAG, Action.CHORD)
        game.play(Move(0, move.action, move.cell))
        assert game.changed
    assert game.state == State.WON
    return game.clicks.total()


def test_par_is_the_proven_least_on_every_beginner_board():
    boards = [(board, entry["optimum"]) for board, entry in known_boards() if "optimum" in entry]
    assert len(boards) == 15
    for board, least in boards:
        assert clicks_to_win(board, par(board)) == least


def test_par_matches_deep_chain_on_expert_and_is_the_same_each_time():
    for board, entry in list(known_boards())[:3]:
        line = par(board)
        assert clicks_to_win(board, line) == len(line.moves) <= entry["deep_chain"]
    assert par(board).moves == line.moves


@pytest.mark.parametrize("work", [0, 300, 20_000])
def test_however_short_the_search_the_line_wins_and_zini_is_no_better(work, monkeypatch):
    monkeypatch.setattr(annealing, "_MOST_WORK", work)
    for board in odd_boards(80):
        line = par(board)
        assert clicks_to_win(board, line) == len(line.moves) <= min(zini(board), human_zini(board))


def test_a_set_of_chords_knows_its_clicks_through_any_changes():
    for seed, board in enumerate(odd_boards(100, longest=9)):
        chords, chance = ChordSet(board), Random(seed)
        for number in chance.choices(chords.numbers, k=40):
            chords.toggle(number, chords.cost(number))
        fresh = ChordSet(board)
        for number in chords.chords:
            fresh.toggle(number, fresh.cost(number))
        assert (fresh.clicks, fresh.local_cost) == (chords.clicks, chords.local_cost)
        assert clicks_to_win(board, line_of(board, chords.chords, Budget())) <= chords.clicks


def test_no_set_of_chords_beats_par_on_a_tiny_board():
    for seed in range(5):
        board = random_board(4, 3, 2, seed)
        numbers = ChordSet(board).numbers
        sets = (set(some) for size in range(5) for some in combinations(numbers, size))
        least = min(len(line_of(board, chords, Budget()).moves) for chords in sets)
        assert len(par(board).moves) == least


def test_the_search_can_be_cancelled_midway():
    polls = count()
    with pytest.raises(Cancelled):
        par(random_board(30, 16, 99, 1), Budget(cancelled=lambda: next(polls) > 1000))
