"""What a fast player can choose: the clock, one-touch restarts and keys under the pointer."""

import pytest

from fiorito import Game, Level, Size, State
from fiorito.controller.requests import Intent
from fiorito.game.setup import Setup
from fiorito.game.splits import Splits
from fiorito.ui.keymap import resolve
from tests.support.driving import playing
from tests.support.fields import play
from tests.support.positions import EXPERT
from tests.support.stored import FRESH, WON, player_at, store

TO_WIN = [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]


def with_settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text)
    return home


async def wait(player, seconds):
    player.time.seconds += seconds
    player.app.redraw()
    await player.settle()


async def point(player, x, y):
    await player.mouse(("move", 0, x, y))


class TestTheClock:
    @pytest.fixture
    def with_a_best(self, home):
        """The best game made four moves a second apart, and its last after nine seconds."""
        earlier = player_at(home)
        store(earlier, WON, ms=30_000)
        store(earlier, WON, ms=9000)
        earlier.history.database.close()
        return with_settings(home, 'clock = "pace"')

    @pytest.mark.parametrize("last", [(4, 3), (1, 0)], ids=["won", "lost"])
    async def test_a_hidden_clock_shows_when_the_game_ends(self, home, last):
        async with playing(FRESH, home=with_settings(home, 'clock = "hidden"')) as player:
            assert "0:00" not in player.text
            for cell in TO_WIN[:-1]:
                await player.click(*cell)
            await wait(player, 7)
            assert "0:07" not in player.text
            await player.click(*last)
            assert "0:07" in player.top

    def test_the_pace_is_level_while_the_best_game_stood_at_the_same_count(self):
        splits = Splits([10, 20, 30], [0, 4000, 9000])
        moments = [(10, 3000), (10, 6000), (5, 2000), (15, 1000), (20, 8000), (30, 7000)]
        assert [splits.seconds_behind(*moment) for moment in moments] == [0, 2, 2, -3, 0, -2]

    def test_splits_hold_only_the_moves_that_opened_cells(self):
        script = WON.replace("; ", "; flag 1,0; ", 1)
        game = play(Game(FRESH.level, FRESH.rules, FRESH.board), script)
        splits = Splits.of(game)
        assert (len(splits.ms), splits.opened[-1], splits.ms[-1]) == (5, 21, game.time_ms)

    @pytest.mark.parametrize("width", [40, 80])
    async def test_the_pace_is_against_the_best_game(self, with_a_best, width):
        async with playing(FRESH, size=(width, 24), home=with_a_best) as player:
            for cell in TO_WIN[:-1]:
                await player.click(*cell)
            await player.until(lambda: "-3s" in player.top)
            await wait(player, 5)
            assert " 0s" in player.top
            await wait(player, 7)
            assert "+3s" in player.top
            assert ("0:12" in player.top) == (width == 80)
            await wait(player, 3600)
            assert "+60m" in player.top
            await player.click(*TO_WIN[-1])
            assert "1:00:12" in player.top

    async def test_a_level_with_no_best_has_a_plain_clock(self, with_a_best):
        async with playing(FRESH, home=with_a_best) as player:
            await player.click(0, 3)
            await player.until(lambda: " 0s" in player.top)
            player.controller.start(Setup(EXPERT, seed=4)).proceed()
            player.controller.play(Intent.OPEN, 0)
            for _look in range(2):
                await wait(player, 2)
                assert player.top.rstrip().endswith("%")
                await player.pilot.pause(0.6)

    async def test_the_pace_forgets_a_best_game_that_is_deleted(self, with_a_best):
        async with playing(FRESH, home=with_a_best) as player:
            for cell in TO_WIN[:-1]:
                await player.click(*cell)
            await wait(player, 32)
            await player.until(lambda: "+23s" in player.top)
            await player.press("s", "down", "x")
            await player.confirm()
            await player.press("escape")
            await player.until(lambda: "+2s" in player.top)


class TestANewGame:
    async def test_f2_asks_for_a_second_press_of_itself(self):
        async with playing(FRESH) as player:
            await player.click(0, 3)
            await player.press("f2")
            assert "Press f2 again to give up" in player.words
            assert player.game.state == State.PLAYING
            await player.press("f2")
            assert player.game.state == State.READY

    @pytest.mark.parametrize("action", ["hint", "new", "sort"])
    def test_a_file_that_uses_f2_keeps_it_without_a_word(self, action):
        keys, problems = resolve({action: "F2"})
        assert ([name for name in keys if "f2" in keys[name]], problems) == ([action], [])

    async def test_the_smiley_takes_two_clicks_but_not_a_double_click(self):
        async with playing(FRESH) as player:
            await player.click(0, 3)
            await wait(player, 1)
            for _click in range(2):
                await player.click_text(":)")
                assert "Click the smiley again" in player.words
                assert player.game.state == State.PLAYING
            await player.press("left")
            await wait(player, 1)
            await player.click_text(":)")
            assert player.game.state == State.PLAYING
            await wait(player, 0.4)
            await player.click_text(":)")
            assert player.game.state == State.READY

    async def test_one_click_is_enough_when_restarts_are_not_confirmed(self, home):
        async with playing(FRESH, home=with_settings(home, "confirm_restarts = false")) as player:
            await player.click(0, 3)
            await player.press("i")
            assert "Press i again" in player.words
            await player.click_text(":)")
            assert player.game.state == State.READY

    @pytest.mark.parametrize("size", [(40, 30), (80, 24), (160, 48)])
    @pytest.mark.parametrize("level", [Level(Size(9, 9), 10), EXPERT], ids=["beginner", "expert"])
    async def test_the_smiley_stays_put_and_one_click_follows_a_loss(self, size, level):
        async with playing(Setup(level, seed=4), size=size) as player:
            place = player.find(":)")
            await player.press("b")
            assert player.find(":)") == place
            player.controller.play(Intent.OPEN, min(player.game.board.mines))
            await wait(player, 100)
            assert player.find(":(") == place
            await player.click_at(*place)
            assert player.game.state == State.READY
            assert player.find(":)") == place

    @pytest.mark.parametrize("last", [(4, 3), (1, 0)], ids=["won", "lost"])
    async def test_a_second_enter_leaves_the_result_on_show(self, last):
        async with playing(FRESH) as player:
            for cell in TO_WIN[:-1]:
                await player.click(*cell)
            player.play.point_at(FRESH.level.size.cell(*last))
            await player.press("enter", "enter")
            await wait(player, 1)
            await player.press("enter")
            assert ("You won" if last == (4, 3) else "You lost") in player.words


class TestKeysUnderThePointer:
    @pytest.fixture
    def on(self, home):
        return with_settings(home, "keys_under_pointer = true")

    async def test_they_are_off_by_default(self):
        async with playing(FRESH) as player:
            cursor = player.cursor
            await point(player, 1, 0)
            await player.press("f")
            assert player.game.position.is_flagged(FRESH.level.size.cell(*cursor))

    async def test_they_open_flag_and_chord(self, on):
        async with playing(FRESH, home=on) as player:
            for cell, key in [((0, 3), "b"), ((1, 0), "f"), ((0, 1), "space")]:
                await point(player, *cell)
                await player.press(key)
            moves = [(move.action.value, move.cell) for move in player.game.moves]
            assert moves == [("open", 18), ("flag", 1), ("chord", 6)]

    async def test_off_the_field_they_do_nothing_until_an_arrow_takes_over(self, on):
        async with playing(FRESH, home=on) as player:
            await point(player, 0, 0)
            await point(player, -1, 0)
            await player.press("b", "f")
            assert player.game.moves == []
            assert "pointer is off the field" in player.words
            await player.press("right", "f")
            assert [move.cell for move in player.game.moves] == [1]

    async def test_a_pointer_at_rest_still_leads_in_the_next_game(self, on):
        async with playing(FRESH, home=on) as player:
            await point(player, 5, 3)
            await player.press("f2", "f")
            assert [move.cell for move in player.game.moves] == [23]

    async def test_they_follow_a_field_that_scrolls_under_the_pointer(self, on):
        async with playing(Setup(Level(Size(100, 100), 900)), home=on) as player:
            await point(player, 50, 50)
            await player.wheel("down")
            scrolled = player.play.field.scroll_offset
            await player.press("f")
            assert [move.cell for move in player.game.moves] == [5250]
            assert player.play.field.scroll_offset == scrolled

    async def test_a_smaller_field_can_follow_a_larger_one(self, on):
        async with playing(Setup(EXPERT), home=on) as player:
            await point(player, 29, 15)
            player.controller.start(FRESH)
            await player.press("f")
            assert player.game.moves == []

    async def test_they_work_in_a_lesson(self, on):
        async with playing(FRESH, home=on) as player:
            await player.choose("Lessons")
            lesson = player.app.screen
            position, cursor = lesson.position, lesson.pointing.cursor
            asked = []

            async def intend(intent, cell):
                asked.append((intent, cell))

            lesson.intend, cell = intend, (cursor + 1) % position.size.area
            await point(player, *position.size.xy(cell))
            await player.press("f")
            assert asked == [(Intent.FLAG, cell)]
