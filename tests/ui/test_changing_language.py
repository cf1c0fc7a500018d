"""A change of language leaves the screen as if that language had been spoken all along."""

import pytest

from fiorito import language
from tests.support.driving import playing
from tests.support.stored import FRESH

TO_WIN = [(0, 3), (0, 0), (5, 0), (5, 2), (4, 3)]


async def to_italian(player):
    await player.press(",")
    while player.app.screen.query_one("OptionList").highlighted_option.id != "language":
        await player.press("down")
    while player.controller.player.settings.language != "it":
        await player.press("right")
    await player.press("escape")


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@pytest.mark.parametrize(
    ("cells", "keys"),
    [([], ""), ([(0, 3)], "iiii"), ([(0, 3)], "oo"), ([(0, 3), (1, 0)], ""), (TO_WIN, "")],
    ids=["ready", "hint", "odds", "lost", "won"],
)
@pytest.mark.long(keep=2)
async def test_all_of_the_game_changes(cells, keys, size):
    async def screen(changing_first):
        with language.speaking("en"):
            async with playing(FRESH, size=size) as player:
                player.controller.change_settings(animations=False)
                if changing_first:
                    await to_italian(player)
                for cell in cells:
                    await player.click(*cell)
                await player.press(*keys)
                if not changing_first:
                    await to_italian(player)
                return player.text

    assert await screen(changing_first=False) == await screen(changing_first=True)
