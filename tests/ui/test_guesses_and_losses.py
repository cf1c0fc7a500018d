import pytest

from fiorito.formats import recognise
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from tests.controller.test_losses import RISKY, stored_as
from tests.support import foreign
from tests.support.driving import playing
from tests.support.fields import GARDEN, board, game_on, layout, play
from tests.support.positions import EXPERT
from tests.support.stored import FRESH, WON


async def test_a_flagged_best_guess_keeps_its_flag_and_says_to_take_it_off():
    async with playing(layout("...", "*..", "..*"), glyphs=True) as player:
        await player.press("b", "i", "i", "i", "escape", "a", "i", "i")
        assert "Take your flag off it first." in player.words
        assert player.app.look.glyphs["flag"] in player.cell(*player.cursor)[0]


async def test_a_poor_guess_is_drawn_beside_the_coach_s_and_counted(home):
    async with playing(RISKY, home=home, glyphs=True) as player:
        await player.click(1, 0)
        await player.click(0, 0)
        assert "A poor guess: a risk of 60.0%, when 5.6% would do." in player.words
        assert "to undo." in player.words
        assert "Your guess, the & cell, had a risk of 60.0%." in player.words
        assert "&" in player.cell(0, 0)[0]
        await player.press("i", "i", "i")
        assert "You cleared 5% of the field" in player.words
        await player.press("s", "tab")
        assert "By a poor guess 1 " in player.words
        assert "By bad luck 0 " in player.words


async def test_a_lost_fifty_fifty_shows_its_two_layouts():
    async with playing(layout("*.", "..", ".."), glyphs=True) as player:
        await player.click(0, 2)
        await player.click(0, 0)
        assert "was a 50/50" in player.words
        await player.press("i")
        assert "+" in player.cell(1, 0)[0]
        await player.press("i")
        assert "+" in player.cell(0, 0)[0]


async def test_the_statistics_judge_what_was_left(home):
    stored_as(home, None, None).database.close()
    async with playing(RISKY, home=home) as player:
        await player.press("s", "tab")
        await player.until(lambda: "By a poor guess 2 " in player.words)
        assert "By bad luck 0 " in player.words
        assert "Not analysed" not in player.words


async def test_the_odds_have_a_legend_for_small_cells():
    async with playing(Setup(EXPERT, seed=4)) as player:
        await player.press("b", "o", "o")
        assert "Risk: . <10% · <25% : <40% = <60% # 60%+ + safe ✿ flower" in player.words
        await player.press("o")
        assert "Risk:" not in player.words


async def test_a_review_has_a_legend_and_shows_a_hesitation_on_the_field():
    async with playing(FRESH) as player:
        await player.review(Replay.of(FRESH, play(game_on(board(*GARDEN)), WON)))
        await player.click_text("Move 3 ")
        assert "Move 3 of" in player.words
        assert "After 1.0 s of thought." in player.words
        assert player.app.screen.field.view.marks
        await player.press("o")
        assert "Risk: <10% <25% <40% <60% 60%+ + safe" in player.words


async def test_a_forgiving_replay_names_its_mode_and_shows_no_luck():
    async with playing(FRESH) as player:
        await player.review(recognise.read(foreign.evf(4, mode=10)))
        assert "Forgiving mode" in player.lines[0]
        assert "Wasted clicks" in player.words
        assert "Luck" not in player.words


CROWDED = layout("*......*", "........", "........", "*......*", "*......*", "**....**")


async def lose_by_a_blunder(player):
    await player.click(3, 2)
    await player.click(0, 0)
    assert "certainly a flower" in player.words


async def test_without_colour_the_other_flowers_are_drawn_small(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(CROWDED) as player:
        await lose_by_a_blunder(player)
        field, far = player.app.screen.field, CROWDED.level.size.cell(7, 5)
        assert field.view.mark(0).glyph
        assert field.view.mark(far).dim
        await player.press("escape")
        assert field.view.mark(far).glyph == "mine"
        assert not field.view.mark(far).dim


@pytest.mark.parametrize(("key", "message"), [("o", "The game is over"), ("t", "Theme:")])
async def test_a_message_leaves_the_proof_of_a_loss_in_sight(key, message):
    async with playing(CROWDED) as player:
        await lose_by_a_blunder(player)
        await player.press(key)
        assert message in player.words
        assert f"The 4 needs 4 {'mines' if key == 't' else 'flowers'}" in player.words


async def test_without_colour_the_legend_of_wide_cells_has_no_bands(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(FRESH) as player:
        await player.press("b", "o", "o")
        assert "Risk: + safe ✿ flower" in player.words
