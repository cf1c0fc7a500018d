"""What the list of games shows, keeps back and puts first."""

from dataclasses import replace

import pytest
from textual.geometry import Size as ScreenSize

from fiorito import Level, Size, deal
from fiorito.game.rules import Guesses
from fiorito.game.setup import Setup
from fiorito.storage import imports
from fiorito.ui.history.games_table import GamesTable
from tests.support.driving import playing
from tests.support.program import objects, run
from tests.support.replays import won_elsewhere
from tests.support.stored import BEGUN, FRESH, LOST, WON, player_at, stock, store


@pytest.mark.parametrize(("clock", "time"), [("shown", "0:00.00"), ("hidden", "–")])
async def test_an_unfinished_game_gives_nothing_away(home, clock, time):
    stock(home, WON)
    (home / "settings.toml").write_text(f'clock = "{clock}"')
    async with playing(FRESH, home=home) as player:
        await player.click(0, 3)
        await player.press("s")
        assert player.lines[2].split()[-4:] == ["unfinished", time, "–", "–"]
        assert player.lines[-3].split() == ["Clicks", "1"]
        await player.press("x")
        assert f"unfinished {time}" in player.words
        await player.press("escape", "down")
        assert "Human ZiNi" in player.lines[-3]
    assert run("history").stdout.splitlines()[1].split()[-4:] == ["unfinished", time, "–", "–"]
    unfinished, won = objects("history")
    assert (unfinished["zini"], unfinished["human_zini"], unfinished["3bv"]) == (None, None, 5)
    assert won["zini"] == 5


async def test_the_columns_fit_before_the_table_knows_its_size(home, monkeypatch):
    stock(home, WON)
    monkeypatch.setattr(GamesTable, "on_resize", lambda _table: None)
    async with playing(FRESH, home=home) as player:
        await player.press("s")
        table = player.app.screen.query_one(GamesTable)
        with monkeypatch.context() as early:
            early.setattr(GamesTable, "size", ScreenSize(0, 0))
            table.list_games(None)
        await player.settle()
        assert table.virtual_size.width == table.scrollable_content_region.width == 77


async def test_a_long_note_is_cut_and_given_whole_under_the_table(home):
    setup = Setup(Level(Size(16, 16), 40), name="intermediate").with_guesses(Guesses.FORGIVING)
    stock(home, f"{BEGUN}; hint", setup=replace(setup, board=deal(setup.level, 48, 1)))
    stock(home, WON, BEGUN, LOST)
    async with playing(FRESH, home=home) as player:
        await player.press("s")
        assert {"Date▼", "Level", "Note"} <= set(player.lines[1].split())
        assert "assisted" in player.lines[5]
        assert "Note" not in player.lines[-3]
        await player.press("down", "down", "down")
        assert "Note assisted, forgiving" in player.lines[-3]


def test_wins_lead_by_time_and_ties_go_by_date(home):
    player = player_at(home)
    for script, ms in [(WON, 9000), (LOST, 5000), (WON, 8000), (BEGUN, 0), (BEGUN, 0)]:
        store(player, script, ms=ms)
    history = player.history
    assert [entry.id for entry in history.entries(None, "time", False)] == [3, 1, 4, 2, 5]
    assert [entry.id for entry in history.entries(None, "time", True)] == [1, 3, 2, 4, 5]
    for day in (2, 3, 1):
        imports.add(history, won_elsewhere(day))
    for order in ("level", "result"):
        assert [e.id for e in history.entries(None, order) if e.imported] == [7, 6, 8]
