"""The main screens, from a phone to a large terminal. Renew them with --snapshot-update."""

import pytest

from fiorito import Level, Size
from fiorito.controller.requests import Intent
from fiorito.game.setup import Setup
from tests.support.driving import playing

BEGINNER = Setup(Level(Size(9, 9), 10), name="beginner", seed=4)
SIZES = [(46, 40), (80, 24), (120, 40), (200, 55)]


def trimmed(player):
    return "\n".join(line.rstrip() for line in player.lines)


async def open_cells(player, cells):
    for cell in cells:
        if not player.game.position.is_open(cell):
            player.time.seconds += 1
            player.controller.play(Intent.OPEN, cell)
    await player.settle()


@pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)
async def test_the_main_screens(size, snapshot):
    async with playing(BEGINNER, size=size) as player:
        await player.press("b", "tab", "a")
        assert trimmed(player) == snapshot(name="play")
        await player.press("a", "i", "i", "i", "i")
        assert trimmed(player) == snapshot(name="hint")
        mines = player.game.board.mines
        await open_cells(player, [min(mines)])
        assert trimmed(player) == snapshot(name="loss")
        await player.press("v")
        assert trimmed(player) == snapshot(name="review")
        await player.press("escape", "r")
        await open_cells(player, [cell for cell in range(81) if cell not in mines])
        assert trimmed(player) == snapshot(name="win")
