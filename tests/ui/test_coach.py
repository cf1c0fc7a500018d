import time
from dataclasses import replace

from fiorito import Level, Size, State
from fiorito.analysis.dealing import no_guess
from fiorito.game.setup import Origin, Setup
from fiorito.ui.parts import background, waiting
from tests.support.driving import playing
from tests.support.fields import GARDEN, layout
from tests.support.positions import EXPERT

SEEDED = Setup(EXPERT, seed=4)


async def test_each_press_tells_more_and_ends_on_a_safe_cell():
    async with playing(SEEDED) as player:
        await player.press("b", "i")
        assert "again for a hint" in player.words
        assert not player.game.assisted
        await player.press("i")
        assert "certainly safe" in player.words
        assert player.game.assisted
        await player.press("i")
        assert "Look at the 3 ." in player.words
        assert player.cell(13, 10)[1].bgcolor.triplet.hex == player.app.look.variables["clue"]
        await player.press("i", "right")
        assert "the ✿ cells are flowers" in player.words
        await player.press("backspace")
        assert "Look at the 3 ." in player.words
        await player.press("i", "i")
        assert player.cell(*player.cursor)[0] == "+ "
        assert player.play.field.region.bottom <= player.play.notice.region.y
        opened = player.game.opened
        await player.press("b")
        assert player.game.opened > opened
        assert player.game.state == State.PLAYING
        assert "safe" not in player.words


async def test_a_slow_hint_comes_from_a_thread_and_escape_drops_it(monkeypatch):
    monkeypatch.setattr(background, "_SECONDS_AT_ONCE", -1)
    async with playing(SEEDED) as player:
        await player.press("b", "i", "i", "i")
        assert "Look at" in player.words
        await player.press("escape")
        assert "Look at" not in player.words
        assert player.play.field.view.marks == ()


async def test_before_the_first_open_a_hint_costs_nothing():
    async with playing(SEEDED) as player:
        await player.press("i", "o")
        assert "always safe" in player.words
        assert not player.game.assisted


async def test_a_fifty_fifty_is_named():
    async with playing(layout("*.", "..", "..")) as player:
        await player.click(0, 2)
        await player.press("i", "i", "i")
        assert "50/50" in player.words
        assert player.cursor[1] == 0


async def test_odds_follow_the_game_and_hide_with_a_pause():
    async with playing(layout(*GARDEN), glyphs=True) as player:
        await player.click(0, 3)
        await player.press("o", "o")
        assert [player.cell(x, 0)[0].strip() for x in (0, 1)] == ["17%", "83%"]
        await player.click(0, 0)
        assert [player.cell(x, 0)[0].strip() for x in (1, 2)] == ["✿", "+"]
        await player.mouse(("move", 0, 5, 0))
        assert "Risk " in player.top
        await player.press("p")
        assert player.cell(1, 0)[0].strip() == ""
        await player.press("p", "n", "n", "b")
        assert not player.game.assisted


async def test_the_no_guess_switch_is_remembered(home):
    async with playing(None, home=home) as player:
        await player.press("d")
        await player.click_text("Game: < ordinary >")
        await player.press("enter")
        assert "no guess" in player.top
    async with playing(None, home=home) as player:
        assert player.game.level.no_guess


async def test_slow_dealing_shows_progress_and_then_opens_the_cell(monkeypatch):
    monkeypatch.setattr(waiting, "_SECONDS_AT_ONCE", -1)
    async with playing(Setup(Level(Size(30, 16), 170, no_guess=True))) as player:
        await player.press("b")
        await player.settle()
        assert player.game.state == State.PLAYING
        assert player.controller.live.clock.running


async def test_slow_dealing_can_be_cancelled(monkeypatch):
    def endless(_level, _first, _seed, progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    monkeypatch.setattr(no_guess, "deal", endless)
    async with playing(Setup(replace(EXPERT, no_guess=True))) as player:
        await player.pilot.press("b")
        assert "Dealing" in player.words
        await player.press("escape")
        assert player.game.state == State.READY
        assert player.game.board is None


async def test_a_density_out_of_reach_offers_an_ordinary_board():
    level = Level(Size(30, 16), 260, no_guess=True)
    async with playing(Setup(level, seed=1)) as player:
        await player.press("b")
        await player.settle()
        assert "ordinary board" in player.words
        assert player.game.board is None
        await player.press("enter")
        assert player.game.level == replace(level, no_guess=False)
        assert player.game.opened > 0
        assert "no guess" not in player.top


async def test_refusing_an_ordinary_board_stops_the_coach():
    async with playing(Setup(Level(Size(9, 9), 79, no_guess=True), seed=1)) as player:
        await player.choose("Watch")
        await player.confirm()
        await player.until(lambda: "ordinary board" in player.words)
        await player.press("escape")
        assert "The coach is playing" not in player.words


async def test_only_the_first_try_at_the_daily_board_counts(home):
    boards = []
    for origin in (Origin.DAILY, Origin.RETRY):
        async with playing(Setup(EXPERT), home=home) as player:
            await player.press("d")
            await player.click_text("Daily: Expert")
            await player.click(len(boards), 0)
            assert player.controller.setup.origin == origin
            assert player.game.first_cell == 255
            assert not player.controller.player.settings.value("no_guess")
            boards.append(player.game.board)
    assert boards[0] == boards[1]


async def test_the_coach_can_be_watched_and_interrupted():
    async with playing(Setup(Level(Size(6, 6), 4, no_guess=True), seed=1)) as player:
        await player.choose("Watch")
        await player.confirm()
        await player.press("right")
        moves = len(player.game.moves)
        await player.pilot.pause(0.3)
        assert len(player.game.moves) == moves
        await player.choose("Watch")
        await player.until(lambda: player.game.over)
        assert player.game.state == State.WON
        assert player.game.assisted
