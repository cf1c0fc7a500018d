from dataclasses import replace

import pytest

from fiorito import Action, FioritoError, Level, Size, State
from fiorito.controller import startup, stored_games
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Cost, Intent
from fiorito.game.category import Category
from fiorito.game.clock import Clock
from fiorito.game.daily import daily
from fiorito.game.setup import Origin, Setup
from fiorito.storage.records import Records
from tests.support.driving import Time
from tests.support.fields import GARDEN, layout
from tests.support.stored import BEGUN, FRESH, WON, player_at, stock

START, FLOWER = 18, 1
DAILY = replace(FRESH, origin=Origin.DAILY, day="2030-01-01")


def under_way(home, setup=FRESH):
    controller = Controller(player_at(home), setup)
    controller.play(Intent.OPEN, START)
    return controller


def restarted(controller, home):
    controller.close()
    player = player_at(home)
    return Controller(player, startup.first_game(player))


def standings(controller, setup=FRESH):
    return Records.of(controller.player.history.database, Category.of(setup)).standings


@pytest.mark.parametrize(
    ("request_", "cost"),
    [
        (Controller.new_game, Cost.GIVES_UP),
        (Controller.retry, Cost.GIVES_UP),
        (lambda c: c.start(layout(*GARDEN)), Cost.GIVES_UP),
        (lambda c: c.choose_level(FRESH), Cost.GIVES_UP),
        (lambda c: stored_games.play(c, 1), Cost.GIVES_UP),
        (lambda c: stored_games.play(c, 2), Cost.GIVES_UP),
        (lambda c: c.assist(Action.UNDO), Cost.ASSISTS),
        (lambda c: c.assist(Action.HINT), Cost.ASSISTS),
        (lambda c: stored_games.show_mines(c, c.player.history.entries()[0]), Cost.ASSISTS),
        (Controller.hand_to_coach, Cost.HANDS_TO_COACH),
    ],
)
def test_whatever_would_cost_a_game_waits_for_a_confirmation(home, request_, cost):
    stock(home, WON, BEGUN)
    controller = under_way(home)
    game, asked = controller.game, request_(controller)
    assert asked.cost == cost
    assert controller.game is game
    assert standings(controller) == "W"
    asked.proceed()
    assert standings(controller) == ("WA" if cost == Cost.GIVES_UP else "WH")


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("assists", [False, True])
def test_restarts_and_assists_are_confirmed_each_by_its_own_setting(home, restarts, assists):
    controller = under_way(home)
    controller.change_settings(confirm_restarts=restarts, confirm_assists=assists)
    assert bool(controller.assist(Action.HINT)) == assists
    assert bool(controller.hand_to_coach()) == assists
    assert bool(controller.guarded(Cost.GIVES_UP_FOR_LINK, lambda: None)) == restarts
    assert bool(controller.new_game()) == restarts
    assert controller.live.under_way == restarts


def test_a_change_is_stored_before_it_is_reported(home):
    controller, stored = under_way(home), []
    history = controller.player.history
    controller.listeners.append(lambda _change: stored.append(history.load(1).game.flags))
    controller.play(Intent.FLAG, FLOWER)
    assert stored == [1]


def test_the_coach_s_loss_is_not_the_player_s_even_after_a_restart(home):
    controller = under_way(home)
    controller.hand_to_coach().proceed()
    controller.play(Intent.OPEN, FLOWER, by_coach=True)
    assert controller.game.state == State.LOST
    controller.assist(Action.UNDO)
    controller = restarted(controller, home)
    controller.hand_to_coach()
    controller.play(Intent.OPEN, FLOWER, by_coach=True)
    assert standings(controller) == "H"


def test_the_player_s_own_loss_counts_after_the_coach_has_played(home):
    controller = under_way(home)
    controller.hand_to_coach().proceed()
    controller.play(Intent.OPEN, FLOWER)
    assert standings(controller) == "L"


@pytest.mark.parametrize("detour", [lambda c, _home: c.retry().proceed() or c, restarted])
def test_changed_rules_reach_the_next_new_game_by_any_way(home, detour):
    controller = under_way(home)
    controller.change_settings(win_needs_flags=True)
    controller = detour(controller, home)
    controller.discard()
    assert controller.setup.rules.win_needs_flags


def test_rules_from_the_command_line_last_for_the_run(home):
    controller = Controller(player_at(home), Setup(Level(Size(9, 9), 10, no_guess=True)))
    controller.new_game()
    assert controller.setup.level.no_guess


def test_a_game_that_the_coach_begins_is_practice(home):
    controller = Controller(player_at(home), FRESH)
    controller.hand_to_coach().proceed()
    controller.play(Intent.OPEN, FLOWER)
    assert standings(controller) == ""


def test_the_coach_does_not_wipe_out_a_loss(home):
    controller = under_way(home)
    controller.play(Intent.OPEN, FLOWER)
    controller.assist(Action.UNDO)
    assert controller.hand_to_coach() is None
    controller.play(Intent.OPEN, FLOWER, by_coach=True)
    assert standings(controller) == "L"


def test_a_loaded_board_and_its_flag_survive_a_restart_until_another_game_begins(home):
    controller = Controller(player_at(home), layout(*GARDEN))
    controller.play(Intent.FLAG, FLOWER)
    controller = restarted(controller, home)
    assert controller.game.board == FRESH.board
    assert controller.game.position.is_flagged(FLOWER)
    assert controller.setup.practice
    controller.new_game()
    assert restarted(controller, home).game.board is None


def test_another_window_neither_takes_nor_forgets_an_unopened_board(home):
    first, player = Controller(player_at(home), layout(*GARDEN)), player_at(home)
    second = Controller(player, startup.first_game(player))
    assert second.game.board is None
    second.play(Intent.FLAG, 0)
    second.play(Intent.OPEN, START)
    second.close()
    assert restarted(first, home).game.board == FRESH.board


def test_taking_a_flag_back_before_the_first_open_is_no_assist(home):
    controller = Controller(player_at(home), FRESH)
    controller.play(Intent.FLAG, FLOWER)
    assert controller.assist(Action.UNDO) is None
    assert controller.game.flags == 0
    assert not controller.game.assisted


def test_a_deleted_daily_try_stays_spent(home):
    controller = under_way(home, DAILY)
    controller.play(Intent.OPEN, FLOWER)
    stored_games.delete(controller, 1)
    controller.start(DAILY)
    assert controller.setup.practice
    controller.start(replace(DAILY, day="2030-01-02"))
    assert not controller.setup.practice


def test_a_new_game_after_a_daily_one_is_dealt_as_the_player_chose(home):
    controller = Controller(player_at(home), daily(Setup(Level(Size(9, 9), 10)), "2030-01-01"))
    controller.new_game()
    assert not controller.setup.level.no_guess


def test_a_daily_board_says_why_it_opens_elsewhere(home):
    controller = Controller(player_at(home), daily(Setup(Level(Size(9, 9), 10)), "2030-01-01"))
    assert controller.play(Intent.OPEN, 0) == 40
    assert "same cell for everyone" in controller.player.take_remarks()


def test_a_failure_to_save_lasts_until_every_move_is_stored(home):
    controller = under_way(home)
    database = controller.player.history.database
    database.rows("PRAGMA max_page_count = 1")
    for _move in range(600):
        controller.play(Intent.FLAG, FLOWER)
    assert "disk is full" in controller.player.saving_trouble
    database.rows("PRAGMA max_page_count = 10000")
    controller.tick()
    assert controller.player.saving_trouble == ""
    assert len(controller.player.history.load(1).game.moves) == 601
    assert controller.close() == ""


def test_the_clock_is_stored_as_it_runs_and_idle_time_is_taken_off_it(home):
    time, player = Time(), player_at(home)
    player.clock, player.idle_seconds = Clock(time), 60
    controller = Controller(player, FRESH)
    controller.play(Intent.OPEN, START)
    time.seconds = 7
    controller.note_input()
    time.seconds = 30
    controller.tick()
    assert player.history.load(1).time_ms == 30_000
    time.seconds = 68
    controller.tick()
    assert controller.live.paused
    assert player.history.load(1).time_ms == 7000


def test_one_flower_is_singular():
    with pytest.raises(FioritoError, match="1 flower leaves"):
        Level(Size(1, 1), 1)
