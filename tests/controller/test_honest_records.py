"""A record says when its clock was stopped, and a board that is known sets none."""

import shutil
from dataclasses import replace

import pytest

from fiorito import Action, Game, Level, Move, Size, deal
from fiorito.controller import startup, stored_games
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.game.category import Category
from fiorito.game.daily import daily
from fiorito.game.replay import Replay
from fiorito.game.setup import Origin, Setup
from fiorito.storage import imports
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


TODAY = daily(Setup(Level(Size(9, 9), 10)), "2030-01-01")
BOARD = deal(TODAY.level, TODAY.first, TODAY.seed)


def begin(controller, setup):
    controller.discard()
    controller.start(setup)
    controller.open_first(BOARD, TODAY.first)


def by_link(controller):
    begin(controller, Setup.of_layout(BOARD, TODAY.first))


def by_link_and_deleted(controller):
    by_link(controller)
    stored_games.delete(controller, 1)


def by_seed(controller):
    begin(controller, replace(TODAY, origin=Origin.SEED, day=""))


def by_import(controller):
    game = Game.replayed(TODAY.level, TODAY.rules, BOARD, [Move(0, Action.OPEN, TODAY.first)])
    imports.add(controller.player.history, Replay.of(TODAY, game))


def by_looking(controller):
    controller.player.history.note_seen(BOARD)


def not_at_all(controller):
    controller.player.history.note_seen(FRESH.board)


@pytest.mark.parametrize(
    "meet", [by_link, by_link_and_deleted, by_seed, by_import, by_looking, not_at_all]
)
def test_the_daily_board_is_practice_for_whoever_has_met_it(home, meet):
    controller = Controller(player_at(home), FRESH)
    meet(controller)
    begin(controller := restart(controller), TODAY)
    known = meet is not not_at_all
    assert controller.setup.practice == objects("history")[0]["practice"] == known
    assert ("seen this board before" in controller.player.take_remarks()) == known
