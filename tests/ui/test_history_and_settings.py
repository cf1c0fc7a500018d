from textual import events

from fiorito import State
from fiorito.storage import levels
from fiorito.storage.home import Home
from tests.support.driving import playing
from tests.support.fields import seen
from tests.support.stored import BEGUN, FRESH, LOST, WON, stock


def results(player):
    return [entry.result for entry in reversed(player.history.entries())]


async def test_a_game_comes_back_paused_with_its_clock(home):
    async with playing(FRESH, home=home) as player:
        await player.press("home", "b", "pageup", "right", "a")
        player.time.seconds, before = 7, seen(player.game)
    async with playing(None, home=home) as player:
        player.time.seconds = 100
        assert "Paused" in player.text
        assert "0:07" in player.text
        await player.press("b")
        assert seen(player.game) == before
        assert player.cursor == (1, 0)
        assert player.controller.live.clock.ms == 7000


async def test_with_nothing_to_resume_the_last_level_is_dealt_afresh(home):
    async with playing(levels.find(Home(), "giardino").setup, home=home) as player:
        await player.press("b", "n", "n")
    async with playing(None, home=home) as player:
        assert "═ Giardino ═" in player.text
        assert player.game.moves == []


async def test_an_abandoned_game_goes_on_as_practice_and_a_finished_one_starts_again(home):
    stock(home, BEGUN, WON)
    async with playing(None, home=home) as player:
        await player.press("s", "down", "enter", "right")
        assert player.game.state == State.PLAYING
        assert "practice" in player.top
        await player.press("s", "down", "enter")
        await player.confirm()
        assert player.game.state == State.READY
        assert player.game.board == FRESH.board
        assert results(player) == ["abandoned", "won", "abandoned"]


async def test_choosing_the_game_being_played_just_goes_back_to_it(home):
    async with playing(FRESH, home=home) as player:
        await player.press("home", "b", "s", "enter", "pageup", "b")
        assert results(player) == ["unfinished"]
        assert len(player.game.moves) == 2


async def test_deleting_needs_a_confirmation(home):
    stock(home, WON, LOST, BEGUN)
    async with playing(None, home=home) as player:
        await player.press("s", "down", "x", "escape")
        assert len(results(player)) == 3
        await player.press("x", "enter", "up", "x", "enter", "escape")
        assert results(player) == ["won"]
        assert player.game.state == State.READY


async def test_the_table_sorts_filters_and_reads_on_as_it_is_scrolled(home):
    stock(home, WON, *[LOST] * 99)
    async with playing(levels.find(Home(), "expert").setup, home=home) as player:
        await player.press("b", "s", *["pagedown"] * 6)
        assert "won #1" in player.lines[-4]
        await player.press("z", "z")
        assert "won" in player.lines[2]
        await player.press("right")
        assert "Expert" in player.lines[2]
        assert "lost" not in player.text


async def test_a_personal_best_is_announced_and_shows_in_the_statistics(home):
    stock(home, WON, LOST)
    async with playing(FRESH, home=home) as player:
        for cell in [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]:
            await player.click(*cell)
            player.time.seconds += 0.5
        assert "Your best time, by 2.00 seconds!" in player.words
        await player.press("s", "tab")
        for figure in ("Games 3", "Wins 2", "Win rate 67%"):
            assert f" {figure} " in player.words
        assert "1 0:02.00" in player.words
        assert player.text.count("•") == 3


async def test_settings_apply_at_once_and_are_kept(home):
    async with playing(FRESH, home=home) as player:
        await player.press(",", "right")
        await player.click_text("Cursor wraps")
        await player.click_text("Pause when focus")
        await player.click_text("Confirm giving")
        await player.click_text("Cell size")
        await player.press("escape")
        assert player.play.field.cell_size == (2, 1)
    async with playing(FRESH, home=home) as player:
        await player.press("home", "b", "left")
        assert player.cursor == (5, 2)
        assert player.app.look.name == "classic"
        player.app.post_message(events.AppBlur())
        await player.settle()
        assert "Paused" in player.text
        await player.press("n")
        assert player.game.state == State.READY


async def test_a_remapped_key_works_and_shows_in_the_footer_and_the_help(home):
    async with playing(FRESH, size=(80, 50), home=home) as player:
        await player.press(",", "end", "enter", "ctrl+p")
        assert "only key" in player.words
        await player.press("enter", "f", "escape")
        assert "f Quit" in player.lines[-1]
        await player.press("?")
        assert "f Quit" in player.words
        assert "a f Flag" not in player.words
    async with playing(FRESH, home=home) as player:
        assert player.play.notice.text == ""
        assert player.app.keys["quit"] == ("f",)


async def test_the_difficulty_keeps_rules_that_were_set_during_a_game(home):
    async with playing(FRESH, home=home) as player:
        await player.press("home", "b")
        player.controller.change_settings(no_guess=True, win_needs_flags=True)
        player.controller.change_settings(confirm_restarts=False)
        await player.press("d", "home", "enter")
        assert player.game.state == State.READY
        assert player.game.level.no_guess
        assert player.controller.player.settings.rules["win_needs_flags"]
