"""The live mouse makes the moves that the same events make in another program's replay."""

from random import Random

import pytest

from fiorito import Action, Game, Move
from fiorito.controller.requests import actions_for
from fiorito.formats.replays import mouse_import
from fiorito.game.metrics import Score
from fiorito.ui.field.mouse import LEFT, MIDDLE, RIGHT, Mouse
from tests.support.fields import GARDEN, board

CODES = {LEFT: "l", MIDDLE: "m", RIGHT: "r"}


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_presses_and_releases_follows_the_rules_of_replays(seed):
    chance, garden = Random(seed), board(*GARDEN)
    safe = [cell for cell in range(garden.size.area) if cell not in garden.mines]
    for _round in range(100):
        blank = mouse_import.replay_of(garden, False, 1, [], "", "", None).game
        game, mouse, events = Game(blank.level, blank.rules, garden), Mouse(), []
        while (len(events) < 20 or mouse.held) and not game.over:
            button, cell = chance.choice([LEFT, RIGHT] * 3 + [MIDDLE]), chance.choice(safe)
            is_open, releasing = game.position.is_open(cell), button in mouse.held
            gesture = (
                mouse.release(button, cell) if releasing else mouse.press(button, cell, is_open)
            )
            events.append((0, CODES[button] + "cr"[releasing], *garden.size.xy(cell)))
            if gesture:
                (action,) = actions_for(gesture[0], game, gesture[1])
                # A lone click on a number does more here than in other programs.
                plain = Action.FLAG if action == Action.FLAG_AROUND else Action[gesture[0].name]
                game.play(Move(0, plain, gesture[1]))
        replayed = mouse_import.replay_of(garden, False, 1, events, "", "", None).game
        assert game.position == replayed.position, events
        assert game.over or Score.of(game) == Score.of(replayed), events
