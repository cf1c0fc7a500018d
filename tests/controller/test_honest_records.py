"""A record says when its clock was stopped, and a board that is known sets none."""

import shutil

import pytest

from fiorito.controller import startup
from fiorito.controller.controller import Controller
from fiorito.controller.intent import Intent
from fiorito.game.category import Category
from fiorito.storage.records import Records
from fiorito.ui.play import summing_up
from tests.support.fields import DATA
from tests.support.program import objects, run
from tests.support.stored import FRESH, player_at


def restart(controller):
    controller.close()
    player = player_at(controller.player.home.data)
    return Controller(player, startup.first_game(player))


@pytest.mark.parametrize(
    ("meanwhile", "paused"),
    [
        (Controller.tick, False),
        (Controller.pause, True),
        (Controller.step_away, True),
        (restart, True),
    ],
)
def test_a_win_whose_clock_stood_still_is_marked_wherever_it_is_ranked(home, meanwhile, paused):
    controller = Controller(player_at(home), FRESH)
    controller.pause()  # The clock has not begun, so this gains nothing.
    controller.play(Intent.OPEN, 18)
    controller = meanwhile(controller) or controller
    controller.carry_on()
    for cell in (0, 5, 17, 22):
        controller.play(Intent.OPEN, cell)
    controller.step_away()
    outcome = summing_up.Outcome.of(controller, by_coach=False)
    assert ("paused" in summing_up.story_of_win(outcome)) == paused
    assert ("paused" in summing_up.text_to_share(outcome)) == paused
    (best,) = Records.of(controller.player.history.database, Category.of(FRESH)).best_times
    assert best.paused == paused
    assert [(game["rank"], game["paused"]) for game in objects("history")] == [(1, paused)]
    assert ("paused" in run("history").stdout) == paused


def test_a_released_win_that_was_paused_gains_the_mark(home):
    shutil.copy(DATA / "released-3" / "history.sqlite3", home)
    assert [game["id"] for game in objects("history") if game["paused"]] == [8]
