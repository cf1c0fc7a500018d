from dataclasses import replace

import pytest

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Finding
from fiorito.controller.training.advice import Figures, Unstudied, advise
from fiorito.game.setup import Origin
from fiorito.game.skill import Skill
from fiorito.storage import findings
from fiorito.storage.findings import Findings, SkillInGame
from fiorito.wording import skills as words
from tests.support.stored import player_at, store
from tests.support.studied import MISSED, ON_THE_WALL, SEEN


@pytest.fixture
def player(home):
    player = player_at(home)
    yield player
    player.history.database.close()


def study_all(player):
    unstudied, ids = Unstudied(player.history), []
    while work := unstudied.next():
        unstudied.record(studies := work(Budget()))
        ids += studies
    return ids


def stocked(player, *scripts):
    for script in scripts:
        store(player, script, ON_THE_WALL)
    return Findings(player.history.database)


def test_games_are_studied_once_and_the_latest_first(player):
    found = stocked(player, MISSED, *[SEEN] * 5, MISSED)
    assert study_all(player) == [7, 6, 5, 4, 3, 2, 1]
    assert study_all(player) == []
    assert found.missed(9) == [(7, 1, Skill.ONE_TWO_ONE), (1, 1, Skill.ONE_TWO_ONE)]
    assert found.missed(1) == [(7, 1, Skill.ONE_TWO_ONE)]
    assert advise(found.tallies()).figures == [Figures(Skill.ONE_TWO_ONE, 7, 2, 1000, None)]


def test_an_unfinished_game_and_a_board_played_again_are_left_out(player):
    store(player, MISSED, replace(ON_THE_WALL, origin=Origin.RETRY))
    store(player, "open 0,2", ON_THE_WALL)
    assert study_all(player) == []


def test_only_recent_games_are_studied(player):
    found = stocked(player, *[SEEN] * (findings.RECENT_GAMES + 2))
    assert found.unstudied() == list(range(findings.RECENT_GAMES + 2, 2, -1))


def test_findings_go_with_their_game_even_if_it_is_deleted_while_it_is_studied(player):
    found = stocked(player, MISSED, MISSED)
    studies = Unstudied(player.history).next()(Budget())
    player.history.delete(1)
    found.record(studies)
    assert found.missed(9) == [(2, 1, Skill.ONE_TWO_ONE)]
    player.history.delete(2)
    for table in ("studied", "tallies", "misses"):
        assert player.history.database.rows(f"SELECT * FROM {table}") == []


def test_a_damaged_game_does_not_hold_up_the_others(player):
    found = stocked(player, MISSED, MISSED)
    player.history.database.rows("UPDATE boards SET setup = '{' WHERE game = 2")
    assert study_all(player) == [2, 1]
    assert found.missed(9) == [(1, 1, Skill.ONE_TWO_ONE)]
    assert found.unstudied() == []


@pytest.mark.parametrize("column", ["skill", "came_up", "missed", "ms"])
@pytest.mark.parametrize("value", ["x", b"\xff", -1, 1.5])
def test_a_damaged_tally_is_passed_over(player, column, value):
    found = stocked(player, SEEN, SEEN)
    study_all(player)
    player.history.database.rows(f"UPDATE tallies SET {column} = ? WHERE game = 1", value)
    assert found.tallies() == [SkillInGame(2, Skill.ONE_TWO_ONE, 1, 0, 1000)]


def test_a_games_time_is_the_median_of_its_right_moves(player):
    found = stocked(player, SEEN)
    times = [(False, 300), (False, 60_000), (False, 500), (True, 10), (True, 20)]
    found.record({1: [Finding(n, Skill.ONE_TWO, *move) for n, move in enumerate(times)]})
    assert found.tallies() == [SkillInGame(1, Skill.ONE_TWO, 5, 2, 500)]


def tally(skill, came_up=10, missed=0, ms=1000, game=1):
    return SkillInGame(game, skill, came_up, missed, ms)


def test_a_few_moves_give_no_time_and_no_weakness():
    advice = advise([tally(Skill.ONE_NUMBER, 80, 3), tally(Skill.CHAIN, 4, 3)])
    assert advice.weakness is None
    assert advice.figures[1].ms is None
    assert not advice.has_enough


def test_the_skill_most_surely_missed_comes_before_a_slow_one():
    missed = [tally(Skill.CHAIN, 5, 2), tally(Skill.COUNTING, 80, 30)]
    advice = advise([tally(Skill.ONE_ONE), tally(Skill.ONE_TWO, ms=9000), *missed])
    assert advice.weakness.figures.skill == Skill.COUNTING
    assert advice.weakness.times_slower is None


def test_a_slow_pattern_is_measured_against_the_other_patterns_only():
    others = [tally(Skill.ONE_NUMBER, ms=100), tally(Skill.CHAIN, ms=9000), tally(Skill.ONE_ONE)]
    figures, times = advise([*others, tally(Skill.REDUCTION, ms=2000)]).weakness
    assert words.too_slow(figures.skill, figures.ms, times) == (
        "A reduced pattern takes you 2.0\xa0s, 2 times as long as your other patterns."
    )


def test_even_play_has_no_weakness():
    advice = advise([tally(Skill.ONE_ONE, missed=1), tally(Skill.ONE_TWO, ms=1400)])
    assert advice.weakness is None
    assert advice.has_enough


@pytest.mark.parametrize(
    ("times", "word"),
    [
        ([2000] * 5 + [1000] * 5, "faster"),
        ([1000] * 5 + [2000] * 5, "slower"),
        ([1000] * 5 + [1100] * 5, "steady"),
        ([500, 900, 1000, 3000, 4000, 400, 800, 2000, 2500, 5000], "steady"),
        ([2000] * 4 + [1000] * 5, "–"),
        ([0] * 10, "–"),
    ],
)
def test_the_trend_compares_the_newer_games_with_the_older(times, word):
    advice = advise([tally(Skill.ONE_ONE, ms=ms, game=id) for id, ms in enumerate(times)])
    assert words.trend(advice.figures[0].trend) == word
