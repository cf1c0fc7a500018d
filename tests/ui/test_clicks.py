"""The review's two views of clicks: where they went, and par beside the game."""

import re
from threading import Event
from time import sleep

import pytest
from textual.geometry import Size as ScreenSize

from fiorito import Game, Level, Rules, Size
from fiorito.controller.clicks import ClickByClick
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.ui.field.arrangement import CELL_SIZES
from fiorito.ui.review import targets
from fiorito.ui.review.par_layout import lay_out_pair
from tests.support.clicks import known_boards, scripted, sloppy_win
from tests.support.driving import playing
from tests.support.stored import FRESH

WALL = [".....", ".....", ".*.*.", "....."]
SLOPPY = (
    "open 0,0; chord 2,1; open 2,2 @5200; flag 1,2; open 1,3; open 2,3; open 3,3;"
    "open 0,2; open 4,2; open 0,3; open 4,3"
)


def replay_of(game):
    return Replay.of(Setup(game.level), game)


async def test_the_review_keeps_clicks_out_of_the_way_and_then_steps_to_each():
    game = scripted(WALL, SLOPPY)
    async with playing(FRESH, glyphs=True) as player:
        await player.review(replay_of(game))
        assert "ZiNi" not in player.words
        assert "w: where clicks and time went" in player.words
        await player.press("w")
        await player.until(lambda: "best line found" in player.words)
        for figure in ("Yours 11 ", "Unused flags 0 ", "Empty chords 1 ", "Missed chords 2 "):
            assert figure in player.words
        await player.press("right")
        assert "too few flags" in player.words
        await player.press("right")
        assert "Missed chords: 1 of 2." in player.words
        assert player.app.screen.field.position == game.until(4).position
        assert all("+" in player.cell(x, 3)[0] for x in (1, 2, 3))
        await player.press("down")
        assert "You waited 5.1 s." in player.words
        await player.press("i")
        assert "You waited" not in player.words
        await player.click_text("Empty chords")
        assert "Empty chords: 1 of 1." in player.words
        await player.press("left")
        assert "You could have saved 3 clicks." in player.words
        await player.press("escape")
        assert "Move 1 of" in player.words


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_an_expert_game_has_its_whole_tally_and_plays_whole_beside_par(size):
    board, entry = next(known_boards())
    game = sloppy_win(board, 1)
    async with playing(FRESH, size=size) as player:
        await player.review(replay_of(game))
        await player.press("w")
        await player.until(lambda: "takes 103" in player.words)
        assert f"ZiNi {entry['zini']} " in player.words
        assert f"Human ZiNi {entry['human_zini']} " in player.words
        await player.press("d", "home", "down")
        own, par = player.app.screen.query("Field")
        assert own.position == game.until(10).position
        assert not own.region.overlaps(par.region)
        assert own.region.y == par.region.y or own.region.x == par.region.x
        assert (own.max_scroll_x, own.max_scroll_y) == (0, 0)
        assert "10/103" in player.words and "Par, the best found" in player.words
        await player.press("+", "+", "+", "+")
        await player.until(lambda: "10/103" not in player.words)
        await player.press("end")
        assert own.position == game.position
        assert str(par.position).replace("F", "*").replace("H", "*") == str(board)
        assert f"That is {len(game.moves) - 103} over." in player.words


async def test_a_game_from_a_given_position_is_not_said_to_beat_par():
    game = scripted(["...", "...", "*.*"], "open 0,0; flag 0,2; given; open 1,2")
    async with playing(FRESH) as player:
        await player.review(replay_of(game))
        await player.press("d", "home")
        assert player.app.screen.query("Field").first().position == game.until(3).position
        assert "0/1 " in player.words
        assert "This game began part of the way in." in player.words


async def test_a_win_that_needed_every_flag_is_not_said_to_be_over_par():
    script = "open 0,0; open 1,2; flag 0,2; flag 2,2"
    game = scripted(["...", "...", "*.*"], script, Rules(win_needs_flags=True))
    async with playing(FRESH) as player:
        await player.review(Replay.of(Setup(game.level, game.rules), game))
        await player.press("w")
        await player.until(lambda: "takes 2. It did not need every flag" in player.words)
        assert "Unused flags 0 " in player.words
        await player.press("d", "end")
        assert "This game took 4, but needed every flag." in player.words


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ("open", r"coach would try .* risk of 8(\.3)?%. You tried .* of 33"),
        ("flag", r"You flagged .* whose risk was 33"),
    ],
)
async def test_a_wait_before_a_guess_names_the_move_and_its_risk(action, told):
    script = f"open 0,0; flag 3,0; flag 3,0; {action} 1,1 @9000"
    game = scripted([".*..", "....", "....", "...*"], script)
    async with playing(FRESH) as player:
        await player.review(replay_of(game))
        await player.press("w", "up")
        await player.until(lambda: "No cell was safe." in player.words)
        assert re.search(told, player.words)


@pytest.mark.parametrize(("size", "touch"), [((80, 24), False), ((48, 36), True)])
async def test_a_low_field_has_its_whole_tally_beside_it(size, touch):
    async with playing(FRESH, size=size, touch=touch) as player:
        await player.review(replay_of(scripted(WALL, SLOPPY)))
        await player.press("w")
        await player.until(lambda: "best line found" in player.words)
        for _view in ("the overview", "a stop"):
            assert "Yours 11" in player.words and "5.1s" in player.words
            assert player.app.screen.field.max_scroll_x == 0
            await player.press("down")


async def test_a_win_with_no_flags_ends_with_none_left_and_the_footer_offers_to_stop():
    game = scripted(["...", "...", "*.*"], "open 0,0; open 1,2 @90000")
    async with playing(FRESH, size=(140, 30)) as player:
        await player.review(replay_of(game))
        await player.press("end")
        assert "0 left" in player.top
        await player.press("home", "b")
        assert "Stop" in player.lines[-1]
        await player.press("b")
        assert "Watch" in player.lines[-1]


async def test_a_game_with_no_board_offers_neither_view():
    async with playing(FRESH) as player:
        await player.review(replay_of(Game(Level(Size(5, 5), 3))))
        review = player.app.screen
        await player.press("w", "d")
        assert player.app.screen is review


async def test_keys_are_answered_while_par_is_sought_and_closing_ends_the_search(monkeypatch):
    searching, ended = Event(), Event()

    def endless_search(_board, budget):
        searching.set()
        while not budget.cancelled():
            sleep(0.01)
        ended.set()
        budget.poll()

    monkeypatch.setattr(targets, "par", endless_search)
    game = scripted(WALL, "open 0,0")
    async with playing(FRESH) as player:
        await player.review(replay_of(game))
        for key in ("d", "end"):
            player.send_key(key)
        await player.until(lambda: "1/1" in player.words and searching.is_set())
        assert "Looking for par…" in player.words
        player.send_key("escape")
        await player.press("escape")
        await player.until(ended.is_set)
        assert player.app.screen is player.play


@pytest.mark.parametrize("size", [(12, 6), (30, 70), (46, 16)])
async def test_both_views_work_on_small_screens(size):
    async with playing(FRESH, size=size) as player:
        await player.review(replay_of(game := scripted(WALL, SLOPPY)))
        await player.press("w", "right", "right", "down", "d", "end")
        assert player.app.screen.query("Field").first().position == game.position


def test_two_fields_never_overlap_or_leave_the_screen():
    for size in (Size(1, 2), Size(9, 9), Size(30, 16), Size(8, 30), Size(500, 500)):
        for space in (ScreenSize(w, h) for w in range(20, 200, 7) for h in range(14, 70, 4)):
            layout = lay_out_pair(size, space, CELL_SIZES)
            regions = [*layout.headings, *layout.fields, layout.words]
            assert all(space.region.contains_region(region) for region in regions)
            for index, region in enumerate(regions):
                assert not any(map(region.overlaps, regions[:index]))


def test_a_small_screen_scrolls_expert_only_up_and_down():
    layout = lay_out_pair(Size(30, 16), ScreenSize(40, 19), CELL_SIZES)
    assert (layout.cell, layout.fields[0].width) == (ScreenSize(1, 1), 31)


def test_stepping_by_clicks_counts_them_as_efficiency_does():
    rows = ["...", "...", "*.*"]
    game = scripted(rows, "open 0,0; chord 0,1; hint; flag 0,2; undo; open 1,2")
    line = ClickByClick(game)
    assert line.total == Score.of(game).clicks == 4
    line.seek(2)
    assert line.timeline.position == game.until(1).position
    game = scripted(["....", "....", "**..", "...."], "open 3,0; flag-around 0,1")
    assert ClickByClick(game).total == Score.of(game).clicks == 3
