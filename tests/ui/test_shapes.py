from dataclasses import replace

import pytest
from textual.geometry import Offset

from fiorito import Level
from fiorito.game.setup import Setup
from fiorito.game.shapes import shape_of
from tests.support.driving import playing


def setup_of(kind, holes=()):
    return Setup(Level(shape_of(kind, 9, 9, holes), 12, no_guess=True), seed=1)


@pytest.mark.parametrize("cell_size", ["small", "medium", "large"])
async def test_every_hexagon_has_as_much_of_the_screen_to_click_on(cell_size):
    async with playing(setup_of("hex"), (120, 40)) as player:
        file = player.app.controller.player.settings_file
        file.now = replace(file.now, cell_size=cell_size)
        await player.press("left")
        field = player.app.screen.field
        under = [field.cell_at(Offset(x, y)) for x in range(120) for y in range(40)]
        assert len({under.count(cell) for cell in range(81)} - {0}) == 1
        assert len(set(under)) == 82


async def test_the_cursor_steps_over_a_hole_and_turns_a_wrapped_field():
    async with playing(setup_of("wrap", holes=[41])) as player:
        await player.press("right")
        field = player.app.screen.field
        assert field.view.cursor == 42
        await player.press("right", "right", "right")
        assert field.view.cursor == 36
        assert field.cell_at(field.region.offset) == 1


@pytest.mark.parametrize("kind", ["hex", "wrap", "knight"])
async def test_a_game_is_won_by_hints_saved_reviewed_and_raced(kind, home):
    async with playing(setup_of(kind, holes=[0]), home=home) as player:
        await player.press("b")
        position = player.game.position
    async with playing(None, home=home) as player:
        assert player.game.position == position
        await player.press("escape")
        while not player.game.over:
            await player.press(*"i" * 12, "b")
        assert player.game.state == "won"
        await player.press("v")
        await player.until(lambda: "3BV" in player.words)
        await player.press("g")
        assert player.app.screen.race.setup.board == player.game.board


async def test_the_welcome_gives_the_shape_s_own_rule():
    async with playing(setup_of("knight"), first_run=True) as player:
        assert "a knight's move away" in player.words and "around it" not in player.words
