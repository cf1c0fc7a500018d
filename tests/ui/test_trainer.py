import pytest

from fiorito.controller.training.course import Course, length
from fiorito.controller.training.trainer import Trainer
from fiorito.game.skill import Skill
from fiorito.wording import skills
from tests.support.driving import answer, playing
from tests.support.stored import FRESH, LOST, WON, stock


def trainer_of(player):
    return Trainer(player.controller.player)


@pytest.mark.long
async def test_the_hints_lead_through_every_lesson_to_the_end():
    async with playing(FRESH) as player:
        await player.press("?", "enter")
        screen, course = player.app.screen, Course(trainer_of(player))
        for _step in range(sum(map(length, course.lessons)) + len(course.lessons) - 1):
            player.time.seconds += 1
            for _cell in range(screen.attempt.wanted if screen.attempt else 0):
                if screen.attempt.wanted:
                    await player.press("i")
                    screen.hint.turn(1000)
                    await player.press("a" if "Move there and flag it" in player.words else "b")
            assert "Well done" in player.words or "lesson is done" in player.words
            await player.press("n")
        assert "whole course" in player.words
        assert course.next_lesson() is None


async def test_the_task_counts_its_cells_and_escape_keeps_the_place():
    async with playing(FRESH) as player:
        await player.press("w")
        for text in ("The course", "What the numbers mean"):
            player.time.seconds += 1
            await player.click_text(text)
        player.time.seconds += 1
        await player.click(2, 2, button=3)
        await player.press("escape")
        assert "1/5" in player.words
        await player.press("enter")
        assert "3 cells to go" in player.words
        await player.click(1, 1, button=3)
        assert "That flag is given" in player.words
        assert "Open the three" in player.words
        await player.click(3, 0)
        assert "2 cells to go" in player.words


async def test_a_wrong_answer_keeps_the_task_and_only_the_first_try_is_scored():
    async with playing(FRESH, size=(46, 40), touch=True) as player:
        await player.press("w", "down", "down", "enter", "down", "enter")
        await answer(player, right=False)
        assert player.app.screen.hint.page
        assert skills.task(Skill.ONE_ONE) in player.words
        await answer(player, right=True)
        assert "Well done" in player.words
        await player.press("escape")
        assert "0 of 1 right" in player.words


async def test_a_quick_enter_after_a_right_answer_goes_on():
    async with playing(FRESH) as player:
        await player.press("w", "down", "down", "enter", "down", "enter")
        await answer(player, right=True)
        assert "Well done" in player.words
        await player.press("enter")
        assert "to go" in player.words


async def test_a_sprint_ends_at_three_misses_or_three_minutes_and_keeps_its_best():
    async with playing(FRESH) as player:
        await player.press("w", "up", "up", "enter")
        await answer(player, right=True)
        await player.press("n")
        await player.press("n")
        await answer(player, right=False)
        assert "You scored 1: a new best" in player.words
        await player.press("n")
        player.time.seconds += 181
        await player.until(lambda: "You scored 0, and your best is 1" in player.words)


async def test_practice_serves_a_missed_move_of_the_player_s_own(home):
    stock(home, LOST, WON.replace("open 0,0", "open 2,0; open 3,0; open 0,0"))
    async with playing(FRESH, home=home) as player:
        await player.press("w")
        tasks = trainer_of(player).practice()
        await player.press("down", "enter")
        for _task in range([task.own for task in tasks].index(True)):
            await player.press("n")
        assert "one of your games" in player.words
        await answer(player, right=True)
        assert "Well done" in player.words


async def test_a_lesson_that_is_skipped_through_is_not_done(home):
    async with playing(None, home=home) as player:
        await player.press("?", "enter")
        for _step in range(5):
            await player.until(lambda: "to go" in player.words)
            await player.press("n")
        assert "You skipped some of this lesson" in player.words
        await player.press("n")
        await player.until(lambda: "1/5" in player.top)
