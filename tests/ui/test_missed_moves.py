from fiorito import review
from fiorito.analysis.budget import Budget
from fiorito.ui.train.missed_moves import MissedMoves, find_missed
from tests.support.positions import with_guesses


def test_each_missed_move_is_one_puzzle_even_if_another_game_repeats_it():
    whole, missed = with_guesses(30, 120), MissedMoves()
    for title, game in (("begun", whole.until(60)), ("whole", whole)):
        missed.add(title, game, find_missed(game, Budget()))
    assert [n for n, judged in review(whole).judgements.items() if judged.mistake] == [
        25,
        50,
        75,
        100,
    ]
    assert [puzzle.title for puzzle in missed] == ["begun", "begun", "whole", "whole"]
    assert [puzzle.game.moves for puzzle in missed] == [whole.moves[:n] for n in (50, 25, 100, 75)]
