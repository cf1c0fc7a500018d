"""What happens on the way from one feature to another."""

from dataclasses import replace

import pytest

from fiorito import Level, Size, State
from fiorito.formats.boards import share_code
from fiorito.game.setup import Setup
from fiorito.ui.actions import Scope
from tests.support.driving import playing
from tests.support.fields import GARDEN, board, layout
from tests.support.stored import BEGUN, FRESH, LOST, WON, stock

TO_WIN = [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]
LARGE = Setup(Level(Size(100, 100), 1000), seed=1)


async def clicks(player, cells):
    for cell in cells:
        await player.click(*cell)
    player.time.seconds += 1


class TestNoGameIsSpentWithoutAsking:
    @pytest.mark.parametrize(
        "keys",
        [
            ["s", "down", "enter"],
            ["s", "down", "v", "r"],
            ["d", "home", "enter"],
            ["g", *share_code.write(board("*..", "..."), None), "enter"],
            ["ctrl+p", *"new", "enter"],
        ],
        ids=["history", "review", "level", "code", "menu"],
    )
    async def test_another_game_is_started_only_after_a_yes(self, home, keys):
        stock(home, LOST)
        async with playing(FRESH, home=home) as player:
            await player.click(0, 3)
            game = player.game
            await player.press(*keys)
            assert "Give up this game?" in player.words
            assert player.game is game
            await player.confirm()
            assert player.game is not game
            assert player.app.screen is player.play
            assert not player.controller.live.paused

    async def test_escape_keeps_the_game_and_its_clock_goes_on(self):
        async with playing(FRESH) as player:
            await player.click(0, 3)
            await player.click_text("New")
            await player.press("escape")
            assert player.game.opened == 12
            assert player.controller.live.clock.running

    async def test_a_double_click_on_a_level_opens_no_cell(self):
        async with playing(FRESH) as player:
            await player.press("d")
            place = player.find("30×16")
            player.send_click(*place)
            await player.click_at(*place)
            assert player.game.level.mines == 99
            assert player.game.moves == []
            player.time.seconds += 1
            await player.click_at(*place)
            assert player.game.opened

    async def test_a_double_tap_on_close_does_not_reach_the_next_footer(self):
        async with playing(FRESH) as player:
            await clicks(player, TO_WIN)
            x, y = player.find("Close")
            player.send_click(x, y)
            await player.click_at(x + 1, y)
            assert player.app.screen is player.play
            assert "You won" not in player.words

    async def test_enter_twice_deletes_one_game(self, home):
        stock(home, WON, LOST)
        async with playing(None, home=home) as player:
            await player.press("s", "x", "enter", "enter")
            assert len(player.history.entries()) == 1

    async def test_a_quick_second_enter_opens_the_first_cell_of_a_level(self):
        async with playing(FRESH) as player:
            await player.press("d", "home", "enter", "enter")
            assert player.game.opened

    async def test_quick_enters_reach_a_lesson(self):
        async with playing(FRESH) as player:
            await player.press("w", "enter", "enter")
            assert player.app.screen.scope == Scope.DRILL

    async def test_a_quick_second_enter_does_not_give_up_a_game_unasked(self):
        async with playing(FRESH) as player:
            await player.click(0, 3)
            await player.press("d", "home", "enter", "enter")
            assert player.app.screen.scope == Scope.QUESTION

    async def test_the_open_key_twice_in_the_history_opens_no_cell(self):
        async with playing(FRESH) as player:
            await player.click(0, 3)
            await player.press("pageup", "right", "s", "b", "b")
            assert len(player.game.moves) == 1

    async def test_keys_in_one_batch_follow_the_screens_that_they_open(self):
        async with playing(FRESH) as player:
            for key in ["d", "home", "down", "down", "enter", "a", "?", "escape", "right", "a"]:
                player.send_key(key)
            await player.settle()
            assert "97 left" in player.top


class TestItSaysWhatIsSo:
    async def test_a_full_disk_stays_in_sight_and_is_named_at_exit(self, home):
        async with playing(FRESH, home=home) as player:
            await player.click(0, 3)
            player.history.database.rows("PRAGMA query_only = ON")
            await player.press("a", "right", "left")
            assert "Not saving" in player.top
        assert "latest moves were not saved" in player.last_words

    async def test_a_win_after_an_undone_loss_owns_up_to_it(self):
        async with playing(FRESH) as player:
            await clicks(player, [(0, 3), (1, 0)])
            await player.press("u")
            await clicks(player, TO_WIN[1:])
            assert "You stepped on a flower on the way" in player.words

    @pytest.mark.parametrize("key", ["z", "x", "5", "m", "f5", "t", "v"])
    async def test_any_key_ends_a_pause(self, key):
        async with playing(FRESH) as player:
            await player.press("home", "b", "p", key)
            assert not player.controller.live.paused
            assert "flag mode" not in player.top

    async def test_a_digit_takes_over_from_the_coach(self):
        async with playing(LARGE) as player:
            await player.choose("Watch")
            await player.confirm()
            assert "The coach is playing" in player.words
            await player.press("5")
            assert "The coach is playing" not in player.words

    async def test_the_coach_has_nothing_to_play_in_a_finished_game(self):
        async with playing(FRESH) as player:
            await clicks(player, TO_WIN)
            await player.choose("Watch")
            assert "The game is over" in player.words

    async def test_trying_from_here_shows_the_position(self):
        async with playing(FRESH, glyphs=True) as player:
            await clicks(player, [(0, 3), (1, 0)])
            await player.press("v", "r")
            assert "Play on from here" in player.words
            assert player.cell(0, 1)[0].strip() == "1"

    async def test_a_standard_size_keeps_its_name_whatever_the_board_came_from(self, home):
        nameless = replace(layout("*" * 9, "*" + "." * 8, *["." * 9] * 7), name="")
        stock(home, "open 0,0", setup=nameless)
        async with playing(None, home=home) as player:
            await player.press("s")
            assert "Beginner" in player.lines[2]
            await player.press("tab")
            assert "Beginner 9×9/10" in player.top

    async def test_the_statistics_add_up(self, home):
        stock(home, BEGUN, WON, LOST)
        async with playing(None, home=home) as player:
            await player.press("s", "tab")
            losses = ("Lost by a mistake 1", "By a poor guess 0", "By bad luck 0")
            for figure in ("Games 3", "Wins 1", *losses, "Abandoned 1"):
                assert f" {figure} " in player.words

    async def test_a_row_shows_that_its_export_assisted_it(self, home):
        stock(home, BEGUN)
        async with playing(FRESH, home=home) as player:
            await player.press("s", "e", "e", "escape")
            assert "assisted" in player.lines[2]

    async def test_the_history_follows_what_another_window_stores(self, home):
        stock(home, WON)
        async with playing(None, home=home) as player:
            await player.press("s")
            stock(home, "open 2,0", setup=layout("*.."))
            await player.press("right", "right", "right", "tab")
            assert "3×1/1" in player.top

    async def test_the_first_move_of_a_review_has_no_risk(self):
        async with playing(FRESH, glyphs=True) as player:
            await clicks(player, TO_WIN)
            await player.press("v", "o")
            assert "always safe" in player.top
            assert "+" in player.cell(0, 3)[0]


class TestNothingIsLeftOver:
    async def test_a_new_game_looks_as_the_first_did(self):
        async with playing(Setup(FRESH.level, seed=1), size=(80, 17)) as player:
            before = player.play.field.region
            await player.press("b")
            await player.click(*FRESH.level.size.xy(min(player.game.board.mines)))
            assert player.game.state == State.LOST
            await player.press("escape", "m", "n")
            assert player.play.field.region == before
            assert not player.play.notice.display
            assert "flag mode" not in player.top

    async def test_the_view_stays_where_it_was_scrolled_to(self):
        async with playing(LARGE) as player:
            for _notch in range(12):
                await player.wheel("down")
            scrolled = player.play.field.scroll_offset
            await player.click_text("Flag")
            assert "Clicks now place flags" in player.words
            assert player.play.field.scroll_offset == scrolled

    @pytest.mark.parametrize(
        ("kind", "shift", "axis"), [("down", False, 1), ("down", True, 0), ("right", False, 0)]
    )
    async def test_the_wheel_scrolls_both_ways_even_under_a_result(self, kind, shift, axis):
        async with playing(Setup(Level(Size(100, 100), 1), seed=1)) as player:
            await player.press("b")
            assert "You won" in player.words
            before = player.play.field.scroll_offset
            await player.wheel(kind, shift=shift)
            moved = player.play.field.scroll_offset - before
            assert moved[axis] > 0
            assert moved[1 - axis] == 0

    async def test_a_key_goes_back_to_the_action_that_it_was_taken_from(self, home):
        async with playing(layout(*GARDEN), size=(80, 50), home=home) as player:
            await player.press(",")
            await player.click_text("Move left")
            await player.press("b", "x", "escape", "b")
            assert player.game.opened
        assert "open" not in (home / "settings.toml").read_text()
