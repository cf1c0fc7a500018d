"""What cannot be stored now is stored later, and nothing makes way for it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from fiorito.controller import startup, stored_games
from fiorito.controller.controller import Controller
from fiorito.controller.player import Player
from fiorito.controller.requests import Intent
from fiorito.storage import database
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home
from tests.support.disk import full_disk
from tests.support.stored import BEGUN, FRESH, LOST, WON, player_at, stock, store

LONG = "; ".join([BEGUN, *["flag 1,0"] * 4000, WON])


def results_in(folder):
    with closing(Database.for_reading(folder)) as stored:
        return [entry.result for entry in reversed(History(stored).entries())]


def note(key, value):
    return lambda connection: connection.execute("REPLACE INTO memory VALUES (?, ?)", [key, value])


def test_a_copy_of_the_file_alone_holds_every_finished_game(home, tmp_path):
    player = player_at(home)
    for count, script in enumerate([WON, LOST, WON], 1):
        store(player, script)
        (copy := tmp_path / str(count)).mkdir()
        shutil.copy(home / database.FILE_NAME, copy)
        assert results_in(copy) == ["won", "lost", "won"][:count]


def test_other_work_reaches_the_file_at_the_next_tick(home, tmp_path):
    controller = Controller(player_at(home), FRESH)
    controller.player.history.database.store(None, note("answer", "yes"))
    controller.tick()
    shutil.copy(home / database.FILE_NAME, tmp_path)
    query = "SELECT value FROM memory WHERE key = 'answer'"
    assert Database.for_reading(tmp_path).rows(query) == [("yes",)]


def test_writes_wait_in_order_and_a_later_one_replaces_its_like(home):
    controller = Controller(player_at(home), FRESH)
    stored, written = controller.player.history.database, []
    with full_disk():
        for key, name in [("board", "old"), (None, "one"), (None, "two"), ("board", "new")]:
            stored.store(key, note(name, ""))
        controller.tick()
        assert "disk is full" in controller.player.saving_trouble
    controller.listeners.append(lambda _change: written.append(controller.player.saving_trouble))
    controller.tick()
    assert written == [""]
    query = "SELECT key FROM memory WHERE value = '' ORDER BY rowid"
    assert stored.rows(query) == [("one",), ("two",), ("new",)]
    assert controller.close() == ""


@pytest.mark.parametrize("is_work", [True, False])
def test_only_lost_work_is_worth_a_line_at_exit(home, is_work):
    controller = Controller(player_at(home), FRESH)
    stored = controller.player.history.database
    stored.store(None, note("saved", ""))
    with full_disk():
        stored.store(None, note("unsaved", ""), is_work)
        assert ("not saved" in controller.close()) == is_work


@pytest.mark.parametrize("earlier", [[], [WON]])
def test_a_run_that_starts_on_a_full_disk_catches_up(home, earlier):
    if earlier:
        stock(home, *earlier)
    with full_disk():
        player = player_at(home)
        store(player, LOST)
        store(player, WON)
        assert "disk is full" in player.saving_trouble
    player.autosave.save()
    assert player.saving_trouble == ""
    assert results_in(home) == [*["won"] * len(earlier), "lost", "won"]


def test_a_game_resumed_on_a_full_disk_is_still_the_same_game(home):
    stock(home, BEGUN)
    with full_disk():
        player = player_at(home)
        controller = Controller(player, startup.first_game(player))
        controller.play(Intent.FLAG, 1)
    controller.tick()
    assert results_in(home) == ["unfinished"]
    assert len(player.history.load(1).game.moves) == 2
    assert not controller.setup.practice


def test_a_run_that_starts_while_the_history_is_held_catches_up(home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0.01)
    stock(home, WON)
    with closing(sqlite3.connect(home / database.FILE_NAME)) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        store(player := player_at(home), LOST)
        assert "holding the history" in player.saving_trouble
    player.autosave.save()
    assert results_in(home) == ["won", "lost"]


def test_a_visitor_is_warned_then_refused_and_makes_room_by_deleting(home):
    controller = Controller(player := Player(Home(home, home, most_megabytes=1)), FRESH)
    while not player.saving_trouble:
        store(player, LONG)
    warning, refusal = player.remarks
    assert "% of your room" in warning
    assert "Your room on this host is full" in refusal
    kept = [entry.id for entry in reversed(player.history.entries())]
    assert kept == [*range(1, len(kept) + 1)]
    stored_games.delete(controller, 2)
    stored_games.delete(controller, 3)
    controller.tick()
    assert player.saving_trouble == ""
    assert {entry.id for entry in player.history.entries()} == {*kept, len(kept) + 1} - {2, 3}


def test_a_history_beyond_a_lowered_allowance_stays_whole(home):
    stock(home, *[LONG] * 16)
    player = Player(Home(home, home, most_megabytes=1))
    Controller(player, FRESH)
    assert "100% of your room" in player.take_remarks()
    assert len(player.history.entries()) == 16
    player.history.delete(16)
    assert len(player.history.entries()) == 15
