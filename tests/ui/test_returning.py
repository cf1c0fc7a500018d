"""A run that ends without the player's quitting comes back where it was."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from fiorito.controller.training.course import Course
from fiorito.controller.training.trainer import Trainer
from fiorito.formats.boards import share_code
from fiorito.formats.replays import own_replay
from fiorito.game.daily import daily
from fiorito.game.dealing import deal
from fiorito.game.replay import Replay
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from fiorito.game.skill import Skill
from fiorito.storage import run_memory
from tests.support.disk import full_disk
from tests.support.driving import answer, playing
from tests.support.fields import game_on, play
from tests.support.stored import FRESH, LOST, player_at, stock

TO_WIN = [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]


@pytest.mark.parametrize("last_keys", [[], ["q"]])
async def test_flag_mode_stays_with_its_game_and_shows_on_the_field(home, last_keys):
    async with playing(FRESH, home=home, glyphs=True) as player:
        await player.click(0, 3)
        plain = player.cell(1, 0)
        await player.press("m", *last_keys)
    async with playing(None, home=home, glyphs=True) as player:
        await player.press("p")
        text, style = player.cell(1, 0)
        assert ("·" in text, style.bgcolor != plain[1].bgcolor) == (True, True)
        await player.click(1, 0)
        assert (player.game.flags, player.game.over) == (1, False)


async def test_a_result_comes_back_and_changes_nothing_in_the_history(home):
    async with playing(FRESH, home=home) as player:
        for cell in TO_WIN:
            player.time.seconds += 1
            await player.click(*cell)
            await player.press(*"pp" * (cell == (0, 0)))
        words, entries = player.words, player.history.entries()
        assert entries[0].paused
    async with playing(None, home=home) as player:
        assert (player.words, player.history.entries()) == (words, entries)
        await player.press("q")
    async with playing(None, home=home) as player:
        assert not player.game.moves


async def test_a_loss_can_be_undone_after_a_reload(home):
    async with playing(FRESH, home=home) as player:
        await player.click(0, 3)
        await player.click(1, 0)
    async with playing(None, home=home) as player:
        assert "You lost" in player.words
        await player.press("u")
        assert [entry.result for entry in player.history.entries()] == ["unfinished"]


async def test_a_review_comes_back_at_its_move_over_the_history(home):
    stock(home, LOST)
    async with playing(None, home=home) as player:
        await player.press("s", "v", "home")
    for _reload in range(2):
        async with playing(None, home=home) as player:
            assert "Move 1 of 2" in player.words
    async with playing(None, home=home) as player:
        await player.press("escape")
        assert "Statistics" in player.words
        await player.press("escape")
        assert not player.history.database.rows("SELECT key FROM memory WHERE key LIKE 'left%'")


async def test_a_sprint_keeps_its_score_its_time_and_its_drill(home):
    async with playing(FRESH, home=home) as player:
        await player.press("w", "down", "down", "down", "enter")
        for right in (True, True, False):
            await answer(player, right)
        position = player.app.screen.position
    async with playing(None, home=home) as player:
        assert "Score: 2. Misses: 1 of 3." in player.words
        assert ("2:57" in player.top, player.app.screen.position) == (True, position)
        await answer(player, right=False)
        assert "Misses: 1 of 3." in player.words


async def test_practice_goes_on_at_the_next_drill(home):
    async with playing(FRESH, home=home) as player:
        await player.press("w", "down", "enter")
        count = player.top.split("1/")[1].split()[0]
        await answer(player, right=True)
    async with playing(None, home=home) as player:
        assert f"2/{count}" in player.top


async def test_one_drill_solved_over_and_over_does_not_finish_a_lesson(home):
    async with playing(FRESH, home=home) as player:
        await player.press("?", "enter", *"nnnn")
        for _again in range(5):
            await answer(player, right=True)
            await player.press("r")
    async with playing(None, home=home) as player:
        assert "5/5" in player.top
        await answer(player, right=True)
        course = Course(Trainer(player.controller.player))
        assert course.steps_done(course.lessons[0]) == 1


@pytest.mark.parametrize(
    "left", [[1], {"review": "x"}, {"drill": {"series": []}}, {"game": {"id": 9, "result": {}}}]
)
async def test_a_bookmark_that_makes_no_sense_is_passed_over(home, left):
    database = player_at(home).history.database
    run_memory.store(database, "left-screens", left)
    database.close()
    async with playing(None, home=home) as player:
        assert player.app.screen is player.play


async def test_drills_on_a_full_disk_are_stored_once_there_is_room(home):
    async with playing(FRESH, home=home) as player:
        await player.press("w", "down", "down", "enter", "down", "enter")
        with full_disk():
            for _drill in range(2):
                await answer(player, right=True)
                await player.press("n")
            assert "Not saving" in player.top
        player.controller.tick()
        assert Trainer(player.controller.player).skills()[1].solved == 2
        with full_disk():
            await answer(player, right=True)
            assert "not saved" in player.controller.close()
            # The program closes only after its screens, whose clock must not find it closed.
            player.controller.close = player.controller.tick = str


async def test_the_trainer_says_what_is_due_now():
    async with playing(FRESH) as player:
        await player.press("w")
        trainer = player.app.screen.trainer
        for task in trainer.practice():
            trainer.record(task, True, 1000)
        await player.press("down")
        assert "Done for today" in player.words
        await player.press("enter")
        trainer.today = lambda: date.today() + timedelta(1)
        while "first try" not in player.words:
            await player.press("n")
        assert "More is due" in player.words
        await player.press("n")
        assert player.app.screen.attempt.drill.skill == list(Skill)[3]
        await player.press("escape")
        assert "Done for today" not in player.words


async def test_trying_from_here_keeps_the_fair_rule():
    setup = replace(FRESH, rules=Rules(guesses=Guesses.FAIR))
    game = play(game_on(FRESH.board, guesses=Guesses.FAIR), LOST)
    async with playing(FRESH) as player:
        await player.review(Replay.of(setup, game))
        await player.press("r")
        assert "fair" in player.top
        await player.click(5, 0)  # It was safe, but it is a needless guess.
        assert player.game.fatal


async def test_a_daily_board_whose_mines_were_seen_is_practice():
    today = daily(Setup(FRESH.level))
    board = deal(today.level, today.first, today.seed)
    replay = Replay.of(FRESH, play(game_on(board), "flag 0,0"))
    for keys, text in [
        ("", own_replay.write(replay).decode()),
        ("/", share_code.write(board, None)),
    ]:
        async with playing(FRESH) as player:
            await player.press(*keys)
            await player.paste(text)
            await player.press("enter")
            assert player.history.has_tried(today, board)
