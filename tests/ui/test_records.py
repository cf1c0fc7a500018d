"""Ranks, the newer records and imported games, as the screens show them."""

from dataclasses import replace

import pytest

from fiorito.analysis.clicks.zini import human_zini, zini
from fiorito.storage import imports
from tests.support.driving import playing
from tests.support.fields import layout
from tests.support.replays import won_elsewhere
from tests.support.stored import FRESH, WON, player_at, store


async def test_a_win_gives_its_rank_and_the_records_that_it_broke(home):
    earlier = player_at(home)
    for _game in range(11):
        store(earlier, WON.replace(";", "; flag 1,0;", 1), ms=4000)
    store(earlier, WON.replace(";", "; open 0,3;", 1), ms=60_000)
    async with playing(FRESH, home=home) as player:
        for cell in [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]:
            await player.click(*cell)
            player.time.seconds += 2
        assert "Number 12 of your 13 wins, 4.00 seconds behind your best." in player.words
        assert "Your best time with no flags! Your best efficiency!" in player.words
        await player.press("s")
        assert "won #12" in player.lines[2]
        assert "Rank 12 of 13" in player.words
        await player.press("tab")
        assert "Wins in the last 100 13" in player.words
        await player.press("pagedown")
        assert "Best times with no flags" in player.text
        assert "1 0:08.00" in player.words
        assert "Best efficiency" in player.text
        assert "1 100% 20" in player.words


async def test_imported_games_are_marked_charted_and_reviewed(home):
    history, newer = player_at(home).history, won_elsewhere(2)
    imports.add(history, replace(newer, program="[b]Else"))
    imports.add(history, won_elsewhere(1))
    board = newer.game.board
    async with playing(FRESH, home=home) as player:
        await player.press("s")
        assert player.lines[2].split()[0] in ("2020-01-02", "2020-01-03")
        assert "imported" in player.lines[2]
        assert (
            f"ZiNi {zini(board)} Human ZiNi {human_zini(board)} Played in [b]Else" in player.words
        )
        await player.press("down")
        assert "Played in Elsewhere 2" in player.words
        await player.press("tab")
        assert "Games 0" not in player.words and "No win" not in player.words
        assert player.text.count("•") >= 3
        assert "2 imported wins count in the charts" in player.words
        await player.press("tab", "v")
        assert "Review · imported" in player.top


@pytest.mark.parametrize(
    ("best_ms", "told"),
    [
        (4000, "That ties your best time!"),
        (4004, "Your best time, by less than a hundredth of a second!"),
        (3999, "Number 2 of your 2 wins, 0.01 seconds behind your best."),
    ],
)
async def test_no_margin_reads_as_zero(home, best_ms, told):
    store(player_at(home), WON, ms=best_ms)
    async with playing(FRESH, home=home) as player:
        for cell in [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]:
            await player.click(*cell)
            player.time.seconds += 1
        assert told in player.words


async def test_a_single_click_is_singular():
    async with playing(layout("...*")) as player:
        await player.click(0, 0)
        assert "3BV 1 (click needed)" in player.words
        assert "(1 click made)" in player.words
