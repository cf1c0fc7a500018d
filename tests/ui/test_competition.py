import pytest

from fiorito import State
from fiorito.storage.records import best_run
from tests.support.driving import playing
from tests.support.stored import FRESH, WON, player_at, store


@pytest.fixture(autouse=True)
def competing(home):
    (home / "settings.toml").write_text("competition = true")


async def test_a_restart_asks_nothing_and_play_shows_nothing_of_the_board(home):
    async with playing(FRESH, home=home) as player:
        await player.click(0, 3)
        player.time.seconds += 1.234
        await player.press("l")
        assert "0:01.23" in player.top
        assert "3BV" not in player.text
        await player.press("n")
        assert player.game.state == State.READY


@pytest.mark.parametrize("flags", [False, True])
async def test_a_loss_gives_the_figures_and_its_reason_only_when_asked(home, flags):
    async with playing(FRESH, home=home) as player:
        await player.click(0, 3)
        if flags:
            await player.click(0, 0, button=3)
        player.time.seconds += 2
        await player.click(1, 0)
        assert "Time 0:02.00 3BV 1/5 3BV/s 0.50" in player.words
        assert "Estimated 0:10.00" in player.words
        assert ("NF" in player.words) != flags
        assert "to undo" not in player.words
        await player.press("i")
        assert "to undo" in player.words
        await player.press("s")
        assert ("NF" in player.words) != flags


async def test_a_win_has_no_panel_and_gives_the_means(home):
    earlier = player_at(home)
    for seconds in range(10, 21):
        store(earlier, WON, ms=1000 * seconds)
    earlier.history.database.close()
    async with playing(FRESH, (120, 35), home) as player:
        for cell in [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]:
            await player.click(*cell)
            player.time.seconds += 6
        assert not player.app.screen.query("WinPanel")
        assert "Mean of 5 0:19.60 Mean of 12 0:15.75 Most wins in 100 games 12" in player.words
        await player.press("s", "tab")
        assert "Mean of 5 0:19.60 Mean of 12 0:15.75" in player.words
        assert "Most wins in 100 games 12" in player.words


@pytest.mark.parametrize(
    ("games", "best"),
    [("", 0), ("WLW", 2), ("W" * 60 + "L" * 50 + "W" * 55, 60), ("WH" * 120, 100)],
)
def test_the_best_run_is_the_most_wins_in_a_hundred_games(games, best):
    assert best_run(games) == best
