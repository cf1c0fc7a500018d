from contextlib import closing
from io import BytesIO

import pytest

from fiorito.ui.actions import Scope
from tests.support.driving import playing
from tests.support.hosting import play_daily, visitor
from tests.support.racing import Track, clear, hit_a_mine, open_one
from tests.support.stored import BEGUN, FRESH, LOST, WON, stock


async def wait(player, seconds, words, track=None):
    if track:
        track.wait(seconds)
    else:
        player.time.seconds += seconds
    await player.until(lambda: (track and track.wait(0)) or words in player.words)


async def test_a_race_from_today_to_the_rematch(home):
    async with playing(FRESH, visitor=visitor(home, "guest")) as player:
        with closing(Track(home, player.time)) as track:
            (anna,) = track.gather("[b]Anna")
            await player.press("b", ".")
            own_game = player.game.position
            await player.click_text(f"Race {anna.code}")
            assert "[b]Anna will start it" in player.words
            track.wait(0)
            anna.start_round(0, anna.deal(bool))
            await wait(player, 0, "flagged for you", track)
            await wait(player, 4, "0:00", track)
            race = player.app.screen.race
            await player.until(lambda: race.live)
            for key in "ioup":
                await player.press(key)
                assert "no hints" in player.words
            assert not race.live.game.assisted
            mine = next(iter(race.setup.board.mines))
            await player.click(*race.setup.level.size.xy(mine))
            assert "costs 10" in player.words
            open_one(anna)
            clear(race)
            await wait(player, 1, "the field of [b]Anna", track)
            clear(anna)
            await wait(player, 1, "[b]Anna won the race", track)
            await wait(player, 0, "with a flower", track)
            await player.press("i")
            assert player.app.screen.scope == Scope.REVIEW
            anna.start_round(1, anna.deal(bool))
            await wait(player, 0, "round 2", track)
            await wait(player, 4, "0:00", track)
            await player.until(lambda: race.live)
            await player.press("escape")
            assert "Leave the race?" in player.words
            player.time.seconds += 1
            await player.press("enter", "escape")
        assert player.game.position == own_game
        results = [entry.result for entry in player.history.entries()]
        assert results == ["abandoned", "won", "unfinished"]


async def test_two_presses_start_a_race_and_its_links_are_offered(home):
    async with playing(FRESH, visitor=visitor(home, "a"), link_base="http://host/") as player:
        await player.press(".", "up", "enter")
        player.time.seconds += 1
        await player.press("enter")
        code = player.app.screen.race.code
        assert f"http://host/?race={code}" in player.words
        await player.press("w")
        assert player.app.clipboard == f"http://host/?watch={code}"


@pytest.mark.parametrize(
    ("script", "said"), [(WON, "won in"), (LOST, "lost after"), (BEGUN, "did not finish")]
)
async def test_a_ghost_from_the_history_says_how_it_ended(home, script, said):
    stock(home, script, WON)
    async with playing(FRESH, home=home) as player:
        await player.press("s", "down", "g")
        assert said in player.words
        await wait(player, 3, "0:00")
        await player.until(lambda: player.app.screen.race.live)
        player.time.seconds += 500
        clear(player.app.screen.race)
        await wait(player, 0, "Ghost won" if script == WON else "You won")
        assert script == WON or said in player.words
        await player.press("escape")
        assert "race" in player.text


async def test_a_reload_returns_to_a_ghost_race_and_a_win_makes_a_challenge(home, tmp_path):
    stock(home, WON)
    async with playing(FRESH, home=home) as player:
        await player.press("s", "v", "g")
        player.time.seconds += 3
        await player.until(lambda: player.app.screen.race.live)
        hit_a_mine(race := player.app.screen.race)
        await player.press("l")
    async with playing(None, home=home) as player:
        again = player.app.screen.race
        assert (again.live.game.moves, again.clock.ms) == (race.live.game.moves, 10_000)
        clear(again)
        await wait(player, 0, "won the race")
        await player.choose("challenge")
        code = player.app.clipboard
    async with playing(FRESH, home=tmp_path / "friend") as friend:
        await friend.paste(code)
        await friend.press("enter")
        assert "won in 0:10.00" in friend.words


async def test_a_member_s_try_can_be_raced_but_its_board_not_passed_on(home):
    play_daily(home, "Anna", 9)
    play_daily(home, "Bo", 20)
    async with playing(FRESH, visitor=visitor(home, "Bo")) as player:
        await player.choose("club")
        await player.press("up", "enter", "g")
        assert "Anna won in 0:09.00" in player.words
        player.time.seconds += 3
        await player.until(lambda: player.app.screen.race.live)
        clear(player.app.screen.race)
        await wait(player, 0, "You won")
        await player.choose("challenge")
        assert "stays here" in player.words
        assert player.history.is_secret(player.history.entries()[0].id)


async def test_neither_a_slip_of_the_hand_nor_a_dropped_file_leaves_a_race(home):
    async with playing(FRESH, visitor=visitor(home, "guest")) as player:
        with closing(Track(home, player.time)) as track:
            (anna,) = track.gather("Anna", sudden_death=True)
            await player.press(".")
            await player.click_text(f"Race {anna.code}")
            anna.start_round(0, anna.deal(bool))
            await wait(player, 0, "Sudden death", track)
            await player.until(lambda: player.app.screen.scope == Scope.RACING)
            await player.press("escape")
            assert "Leave the race?" in player.words
            await player.press("escape")
            await wait(player, 4, "0:00", track)
            race = player.app.screen.race
            await player.until(lambda: race.live)
            player.app.take_file("notes.txt", BytesIO(b"hello"))
            await wait(player, 0, "Finish the race", track)
            mine = next(iter(race.setup.board.mines))
            await player.click(*race.setup.level.size.xy(mine))
            await wait(player, 0, "your own field", track)
            assert player.app.screen.field.view.mark(mine).part == "fatal"
