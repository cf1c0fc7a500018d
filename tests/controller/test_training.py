from collections import Counter
from datetime import date, timedelta

import pytest

from fiorito.analysis.drills.drill import Finding
from fiorito.controller.player import Player
from fiorito.controller.training.practice import PRACTICE_MS
from fiorito.controller.training.scheduling import usual_ms
from fiorito.controller.training.series import Sprint
from fiorito.controller.training.trainer import Trainer
from fiorito.game.clock import Clock
from fiorito.game.skill import Skill
from fiorito.storage.findings import Findings
from fiorito.storage.home import Home
from fiorito.storage.progress import ANSWERS_KEPT
from tests.support.stored import LOST, player_at, store

FIRST_DAY = date(2026, 3, 1)
SKILLS = list(Skill)


def trainer_of(player=None, day=0):
    return Trainer(player or Player(), lambda: FIRST_DAY + timedelta(day), seed=day)


def answer(trainer, skill, *answers):
    """Each answer is a time in seconds, or None for a miss."""
    for seconds in answers:
        trainer.record(trainer.fresh(skill), seconds is not None, 1000 * (seconds or 5))
    return trainer.skills()[SKILLS.index(skill)]


def practise(trainer, solves=lambda task: True):
    tasks = trainer.practice() if trainer.practice_is_due else []
    for task in tasks:
        trainer.record(task, solves(task), usual_ms(task.skill))
    return tasks


def with_misses(*skills, player=None):
    """Stores a lost game for each skill, whose last move missed it."""
    player = player or Player()
    for skill in skills:
        store(player, LOST)
        (entry,) = player.history.entries(most=1)
        Findings(player.history.database).record({entry.id: [Finding(1, skill, True, 900)]})
    return player


def test_a_newcomer_begins_with_the_three_simplest_skills():
    tasks = trainer_of().practice()
    assert [task.skill for task in tasks[:3]] == SKILLS[:3]
    assert {task.skill for task in tasks} == set(SKILLS[:3])
    assert len({task.seed for task in tasks}) == len(tasks)


def test_practice_is_done_for_the_day_and_brings_new_skills_on_the_next():
    player = Player()
    practise(trainer_of(player))
    assert not trainer_of(player).practice_is_due
    assert {task.skill for task in trainer_of(player).practice()} == set(SKILLS[:3])
    assert {task.skill for task in trainer_of(player, 1).practice()} == set(SKILLS[3:6])


def test_a_practice_that_was_left_brings_no_further_new_skills():
    trainer = trainer_of()
    answer(trainer, Skill.ONE_NUMBER, 5)
    assert {task.skill for task in trainer.practice()} == set(SKILLS[1:3])


def test_new_skills_wait_for_a_player_who_misses_everything():
    player = Player()
    met = {task.skill for day in range(9) for task in practise(trainer_of(player, day), not_solved)}
    assert met == set(SKILLS[:6])


def not_solved(task):
    return False


def test_over_two_months_a_weak_skill_keeps_coming_and_solved_ones_recede():
    player, days = with_misses(Skill.CHAIN, Skill.BEST_GUESS), Counter()
    for day in range(60):
        tasks = practise(trainer_of(player, day), lambda task: task.skill != Skill.ONE_TWO)
        assert sum(usual_ms(task.skill, task.own) for task in tasks) <= PRACTICE_MS
        days.update({task.position or task.skill for task in tasks})
    assert days.pop(Skill.ONE_TWO) == 60
    assert len(days) == len(SKILLS) - 1 + 2
    assert max(days.values()) <= 4


@pytest.mark.parametrize(
    ("answers", "days"),
    [((None, None, 9), 1), ((30, 30, 30), 1), ((12, 12, 12), 2), ((3,), 2), ((3, 3, 3), 8)],
)
def test_the_first_interval_follows_correctness_and_speed(answers, days):
    assert answer(trainer_of(), Skill.ONE_ONE, *answers).due == FIRST_DAY + timedelta(days)


def test_later_intervals_follow_correctness_and_speed():
    def due_after(*answers):
        player = Player()
        answer(trainer_of(player), Skill.ONE_ONE, 12, 12)
        return answer(trainer_of(player, 2), Skill.ONE_ONE, *answers).due

    assert due_after(None, None) < due_after(30, 30) < due_after(12, 12) < due_after(3, 3)


def test_a_long_sitting_counts_as_one_review():
    short = answer(trainer_of(), Skill.ONE_ONE, 3, 3)
    assert answer(trainer_of(), Skill.ONE_ONE, *[3] * 80).due == short.due


def test_a_clock_that_was_wrong_does_not_hide_a_skill():
    player = Player()
    answer(trainer_of(player, 4000), Skill.CHAIN, 40)
    assert Skill.CHAIN in {task.skill for task in practise(trainer_of(player))}
    assert trainer_of(player).skills()[SKILLS.index(Skill.CHAIN)].due == FIRST_DAY + timedelta(2)


def test_the_median_is_of_the_drills_that_were_solved():
    progress = answer(trainer_of(), Skill.CHAIN, 20, None, 90, 30)
    assert progress.tried == 4
    assert progress.solved == 3
    assert progress.median_ms == 30_000


def test_own_misses_are_among_the_drills_a_few_a_day_the_latest_first():
    player = with_misses(*[Skill.ONE_ONE] * 5, Skill.BEST_GUESS)
    tasks = practise(trainer_of(player))
    assert not tasks[0].own
    assert {task.position[0] for task in tasks if task.own} == {3, 4, 5, 6}
    assert not trainer_of(player).practice_is_due
    assert {task.position[0] for task in trainer_of(player, 1).practice() if task.own} == {1, 2}


def test_an_own_position_comes_back_tomorrow_only_if_it_was_missed():
    player = with_misses(Skill.ONE_ONE, Skill.CHAIN)
    practise(trainer_of(player), lambda task: task.position != (2, 1))
    assert [task.position for task in trainer_of(player, 1).practice() if task.own] == [(2, 1)]


def test_an_own_task_is_the_position_that_the_player_saw():
    player = with_misses(Skill.ONE_ONE)
    (task,) = [task for task in trainer_of(player).practice() if task.own]
    seen = player.history.load(1).game.until(1).position
    player.history.database.close()
    assert task.drill().position == seen


def test_a_damaged_game_gives_way_to_a_dealt_drill():
    player = with_misses(Skill.ONE_ONE)
    player.history.database.rows("UPDATE boards SET setup = 'nonsense'")
    (task,) = [task for task in trainer_of(player).practice() if task.own]
    assert task.drill().skill == Skill.ONE_ONE


@pytest.mark.parametrize("deleted_first", [True, False])
def test_a_deleted_game_takes_its_positions_with_it(deleted_first):
    player = with_misses(Skill.ONE_ONE)
    trainer = trainer_of(player)
    (task,) = [task for task in trainer.practice() if task.own]
    if deleted_first:
        player.history.delete(1)
    trainer.record(task, False, 900)
    player.history.delete(1)
    assert not any(task.own for task in trainer_of(player, 1).practice())
    assert player.remarks == []


def test_a_game_that_is_taken_up_again_gets_no_help_from_practice():
    player = with_misses(Skill.ONE_ONE)
    practise(trainer_of(player), not_solved)
    player.history.database.rows("UPDATE games SET result = 'unfinished'")
    assert not any(task.own for task in trainer_of(player, 1).practice())


def test_two_copies_share_their_progress_and_a_third_finds_it(home):
    one, other = trainer_of(player_at(home)), trainer_of(player_at(home))
    for trainer in (one, other, one):
        answer(trainer, Skill.ONE_ONE, 5)
    one.set_lesson_place("1-1", 2)
    assert one.record_sprint(7)
    assert not other.record_sprint(7)
    assert not other.record_sprint(3)
    later = trainer_of(player_at(home))
    assert later.skills()[1].tried == 3
    assert later.lesson_place("1-1") == 2
    assert later.lesson_place("1-2") == 0
    assert later.best_sprint == 7


def test_a_guest_s_progress_stays_in_memory(home):
    assert answer(trainer_of(Player(Home())), Skill.ONE_ONE, 5).tried == 1
    assert trainer_of(Player(Home())).skills()[1].tried == 0
    assert list(home.iterdir()) == []


def test_endless_training_takes_no_more_of_a_visitor_s_room(home):
    player = Player(Home(home, home, most_megabytes=1))
    assert answer(trainer_of(player), Skill.ONE_ONE, *[5] * 200).tried == 200
    assert player.history.database.rows("SELECT count(*) FROM answers") == [(ANSWERS_KEPT,)]


@pytest.mark.parametrize("table", ["skills", "answers", "own_positions", "lessons", "memory"])
@pytest.mark.long(keep=4)
def test_a_wrong_value_does_not_stop_the_trainer(table):
    schedules = ('["2026-03-01", ["2026-02-01", 0, NaN], null]', '["2026-03-01", [1, 2, 3], 4]')
    values = ("'soon'", "x'00ff'", "1.5", "9e999", "-1", str(2**63 - 1), "NULL")
    columns = Player().history.database.rows(f"PRAGMA table_info({table})")
    for column in [name for _number, name, *_rest in columns if name not in ("id", "game")]:
        for value in (*values, *(f"'{text}'" for text in schedules)):
            player = with_misses(Skill.ONE_ONE)
            trainer = trainer_of(player)
            practise(trainer, not_solved)
            trainer.set_lesson_place("1-1", 2)
            trainer.record_sprint(3)
            player.history.database.rows(f"UPDATE OR IGNORE {table} SET {column} = {value}")
            trainer = trainer_of(player, 1)
            assert practise(trainer)
            assert trainer.skills()[0].due > FIRST_DAY + timedelta(1)
            assert trainer.lesson_place("1-1") in (0, 2)
            assert trainer.best_sprint in (0, 3)


def test_a_sprint_gets_harder_and_ends_at_the_third_miss():
    sprint, asked = Sprint(trainer_of(), Clock(lambda: 0)), []
    for solved in [True] * 30 + [False] * 3:
        assert not sprint.over
        asked.append(sprint.next_task().skill)
        sprint.answer(solved)
    assert sprint.over
    assert sprint.score == 30
    assert asked[:22:2] == SKILLS[:11]
    assert set(asked[22:]) == set(SKILLS[7:11])


def test_a_sprint_ends_three_minutes_after_its_first_task():
    seconds = [0]
    game_clock = Clock(lambda: seconds[0])
    sprint = Sprint(trainer_of(), game_clock)
    seconds[0] = 100
    sprint.next_task()
    seconds[0] = 279
    assert sprint.ms_left == 1000
    sprint.answer(True)
    seconds[0] = 281
    sprint.answer(True)
    assert sprint.over
    assert sprint.score == 1
    assert game_clock.ms == 0
