from datetime import date, timedelta

import pytest

from fiorito.controller.requests import Intent
from fiorito.game import daily
from fiorito.storage import days
from fiorito.ui.actions import Scope
from tests.support.driving import playing
from tests.support.program import objects
from tests.support.stored import FRESH, LOST, player_at, stock

DAY_MS = 86_400_000


async def win(player):
    await player.press("b")
    for cell in set(range(81)) - player.game.board.mines:
        player.time.seconds += 1
        player.controller.play(Intent.OPEN, cell)
    await player.settle()


async def test_today_s_board_is_played_from_it_and_its_result_shows(home):
    async with playing(FRESH, home=home) as player:
        assert ". Today" in player.lines[-1]
        await player.press(".")
        assert "Beginner not played yet" in player.words
        assert "Play to begin a streak" in player.words
        player.time.seconds += 1
        await player.press("enter")
        assert "Begin with the marked cell" in player.words
        await win(player)
        assert "first win" in player.words
        await player.press(".")
        assert "Beginner won in " in player.words
        assert f"{daily.today().day}✿" in player.text
        assert "Your streak: 1 day" in player.words
    assert [(game["daily"], game["late"]) for game in objects("history")] == [(True, False)]


async def test_a_past_day_has_that_day_s_board_and_is_late_everywhere(home):
    past = daily.today() - timedelta(3)
    async with playing(FRESH, (100, 30), home) as player:
        await player.press(".", "left", "left", "left", "enter")
        assert f"daily {past} · late" in player.top
        assert player.controller.setup.seed == daily.daily(player.controller.setup, str(past)).seed
        await win(player)
        await player.press("v")
        assert "late" in player.top
        await player.press("escape", "s")
        assert "late" in player.words
        await player.press("escape", ".", "left", "left", "left")
        assert ", late" in player.words
        assert f"{past.day}+" in player.text
    assert [(game["late"], game["rank"]) for game in objects("history")] == [(True, None)]


async def test_a_board_under_way_is_taken_up_and_no_other_game_is_given_up_unasked(home):
    async with playing(FRESH, home=home) as player:
        await player.press(".", "down", "enter", "b")
        moves = player.game.moves
        await player.press(".", "down", "enter")
        assert (player.app.screen.scope, player.game.moves) == (Scope.PLAY, moves)
        await player.press(".", "enter")
        assert "Give up this game?" in player.words


async def test_the_calendar_is_clicked_and_never_passes_today():
    async with playing(FRESH) as player:
        await player.press(".", "right", "pagedown")
        assert "same for everyone" in player.words
        await player.click_text("‹")
        player.time.seconds += 1
        await player.click_text(" 15 ")
        month = (daily.today().replace(day=1) - timedelta(1)).strftime("%B %Y")
        assert f"15 {month}" in player.words


async def test_practice_opens_from_it_and_comes_back_to_it():
    async with playing(FRESH) as player:
        await player.press(".", "up", "up", "enter")
        assert player.app.screen.scope == Scope.DRILL
        await player.press("escape")
        assert player.app.screen.scope == Scope.TODAY


@pytest.mark.parametrize(
    ("days_ago", "streak"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 0, 1, 3], 2), ([2, 3], 0)]
)
def test_a_streak_is_the_days_in_a_row_up_to_today_or_yesterday(home, days_ago, streak):
    stock(home, *[LOST] * len(days_ago))
    database = player_at(home).history.database
    with database.writing() as connection:
        for id, ago in enumerate(days_ago, 1):
            started = (100 - ago) * DAY_MS + (id % 2) * (DAY_MS - 1)
            connection.execute("UPDATE games SET started = ? WHERE id = ?", (started, id))
    assert days.streak(database, date(1970, 1, 1) + timedelta(100)) == streak
