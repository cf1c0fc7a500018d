"""Random keys, clicks and resizes, across every screen. FIORITO_FUMBLES asks for more rounds."""

import os
from random import Random

import pytest
from textual import events
from textual.geometry import Size as ScreenSize

from fiorito import Level, Size
from fiorito.game.setup import Setup
from fiorito.ui.actions import DEFAULT_KEYS
from tests.support.driving import playing
from tests.support.stored import BEGUN, LOST, WON, stock

KEYS = [keys[0] for action, keys in DEFAULT_KEYS.items() if action not in ("quit", "suspend")]
KEYS += [*"bbbbaiiiovv5", *["escape"] * 8, *["enter"] * 3, *["left", "right", "up", "down"] * 2]


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIORITO_FUMBLES", "3"))))
@pytest.mark.long(keep=1)
async def test_no_fumbling_ends_the_program_or_loses_a_move(seed, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stock(home, WON, LOST, BEGUN)
    chance = Random(seed)
    level = Level(
        Size(*chance.choice([(9, 9), (4, 3), (60, 40)])), 5 + seed % 6, no_guess=seed % 2 == 1
    )
    async with playing(Setup(level, seed=seed), home=home) as player:
        app = player.app
        monkeypatch.setattr(app, "exit", lambda *_arguments: None)  # A click may land on Quit.
        for _step in range(150):
            roll, (width, height) = chance.random(), app.size
            player.time.seconds += chance.random()
            if roll < 0.02:
                size = ScreenSize(*chance.choice([(80, 24), (20, 5), (46, 40), (160, 48)]))
                app.post_message(events.Resize(size, size))
            elif roll < 0.2:
                player.send_click(chance.randrange(width), chance.randrange(height))
            else:
                player.send_key(chance.choice(KEYS))
            if chance.random() < 0.4:
                await player.pilot.pause()
        await player.pilot.pause()
        assert app.is_running
        if id := app.controller.player.autosave.id:
            app.controller.player.autosave.save()
            assert app.controller.player.history.load(id).game.position == player.game.position
