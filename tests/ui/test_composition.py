"""The status bar, the field and the words stay together, at every size."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Size as ScreenSize

from fiorito import Level, Size
from fiorito.controller.requests import Intent
from fiorito.game.setup import Setup
from fiorito.ui.field.arrangement import CELL_SIZES, Needs, arrange
from tests.support.driving import playing
from tests.support.positions import EXPERT
from tests.support.stored import FRESH, WON, player_at, store

TO_WIN = [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]
SIZES = [(46, 40), (80, 24), (120, 40), (200, 55)]
FIELDS = st.builds(Size, st.integers(1, 60), st.integers(1, 40))
SPACES = st.builds(ScreenSize, st.integers(30, 250), st.integers(16, 70))


@given(FIELDS, SPACES, st.sampled_from([0, 2]))
def test_nothing_overlaps_and_no_words_touch_the_edge(size, space, chart_rows):
    found = arrange(size, None, space, CELL_SIZES, Needs(3, chart_rows, 17))
    parts = [
        r for r in (found.status, found.field, found.words, found.chart, found.aside) if r.area
    ]
    for index, part in enumerate(parts):
        assert space.region.contains_region(part)
        assert not any(part.overlaps(other) for other in parts[:index])
    assert 0 < found.words.x < found.words.right < space.width
    assert found.words.height >= 3
    assert found.field.y - found.status.y <= 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("level", [Level(Size(9, 9), 10), EXPERT], ids=["beginner", "expert"])
async def test_the_field_does_not_move_for_a_hint_or_a_result(size, level):
    async with playing(Setup(level, seed=4), size=size) as player:
        await player.press("b")
        before = player.play.field.region
        await player.press("i", "i", "i", "i")
        assert player.play.field.region == before
        player.controller.play(Intent.OPEN, min(player.game.board.mines))
        await player.settle()
        assert "You lost" in player.words
        assert player.play.field.size == before.size


async def test_the_review_keeps_the_cells_that_the_game_had():
    async with playing(Setup(EXPERT, seed=4), size=(120, 40)) as player:
        await player.press("b")
        await player.click(*EXPERT.size.xy(min(player.game.board.mines)))
        await player.press("v")
        assert player.app.screen.field.cell_size == player.play.field.cell_size == (3, 1)
        assert "cleared" in player.words
        await player.click_text("Summary")
        assert "Luck" in player.words


async def test_a_win_shows_its_margin_its_latest_times_and_a_text_to_share(home):
    earlier = player_at(home)
    store(earlier, WON, ms=9000)
    earlier.history.database.close()
    async with playing(replace(FRESH, name="orto"), size=(120, 40), home=home) as player:
        for cell in TO_WIN:
            await player.click(*cell)
            player.time.seconds += 1.6
        assert "Your best time, by 2.60 seconds!" in player.words
        assert player.play.query_one("Digits").value == "6.40"
        assert player.play.query_one("Sparkline").data == [9000, 6400]
        assert "3BV 5 (clicks needed)" in player.words
        await player.press("y")
        assert player.app.clipboard == "I cleared Prato Fiorito (Orto 6×4) in 0:06.40."
        await player.press("escape", "n")
        assert not player.play.query("Digits")


async def test_a_finger_gets_no_tiny_cells():
    async with playing(Setup(EXPERT), size=(46, 40), touch=True) as player:
        assert player.play.field.cell_size == (5, 2)
