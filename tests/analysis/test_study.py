import pytest

from fiorito import Action, Level, Move, Size
from fiorito.analysis.budget import Budget, Cancelled
from fiorito.analysis.drills.drill import Finding
from fiorito.analysis.drills.skills import drill_of
from fiorito.analysis.drills.study import study
from fiorito.analysis.review import review
from fiorito.game import dealing
from fiorito.game.skill import Skill
from tests.support.fields import board, game_on, play
from tests.support.studied import WALL


def studied(script, rows=WALL):
    return study(play(game_on(board(*rows)), script))


def test_a_pattern_is_put_down_with_the_time_that_it_took():
    assert studied("open 0,2; open 1,0") == [Finding(1, Skill.ONE_TWO_ONE, False, 1000)]


def test_flagging_a_pattern_and_then_chording_is_still_that_pattern():
    found = studied("open 0,2; flag 0,0; flag 2,0; chord 1,1")
    assert found == [Finding(3, Skill.ONE_TWO_ONE, False, 3000)]


def test_a_needless_risk_is_put_down_to_the_skill_that_was_on_offer():
    assert studied("open 0,2; open 0,0") == [Finding(1, Skill.ONE_TWO_ONE, True, 1000)]


def test_a_fifty_fifty_that_loses_is_no_miss():
    found = studied("open 0,2; open 0,0", ("*.", "..", ".."))
    assert found == [Finding(1, Skill.FIFTY_FIFTY, False, 1000)]


@pytest.mark.parametrize("help", ["hint", "odds", "dump", "flag 0,0; undo"])
def test_nothing_counts_after_help(help):
    assert studied(f"open 0,2; {help}; open 1,0") == []


def test_a_miss_before_an_undo_counts_and_the_second_try_does_not():
    assert [one.missed for one in studied("open 0,2; open 0,0; undo; open 1,0")] == [True]


def row_by_row(seed):
    """A player who never hits a mine, but takes no notice of what can be proven."""
    size = Size(16, 16)
    dealt = dealing.deal(Level(size, 40), size.centre, seed)
    game = game_on(dealt)
    for cell in (size.centre, *range(size.area)):
        if cell not in dealt.mines and game.targets(Action.OPEN, cell):
            game.play(Move(len(game.moves) * 100, Action.OPEN, cell))
    return game


@pytest.mark.parametrize("seed", range(4))
def test_the_misses_are_those_of_the_review_and_each_makes_a_drill_of_its_skill(seed):
    game = row_by_row(seed)
    missed = {one.number: one.skill for one in study(game) if one.missed}
    judged = review(game).judgements
    assert missed
    assert list(missed) == [n for n, one in judged.items() if one.mistake or one.poor_guess]
    assert missed == {number: drill_of(game.until(number).position).skill for number in missed}


@pytest.mark.parametrize("work", [5000, 10_000, 20_000])
def test_a_game_too_long_for_the_budget_gives_its_beginning_unchanged(work):
    game = row_by_row(0)
    whole, part = study(game), study(game, work=work)
    assert 0 < len(part) < len(whole)
    assert part == whole[: len(part)]


def test_a_study_can_be_cancelled():
    with pytest.raises(Cancelled):
        study(row_by_row(0), Budget(cancelled=lambda: True))
