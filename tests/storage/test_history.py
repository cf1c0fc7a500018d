import csv
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given

from fiorito import Action
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.game.category import Category
from fiorito.game.clock import Clock
from fiorito.game.live_game import LiveGame
from fiorito.game.setup import Origin, Setup
from fiorito.storage import database, ranks, schema
from fiorito.storage.records import Records
from tests.support.fields import GARDEN, games, layout, play
from tests.support.program import objects, refusal, run
from tests.support.stored import BEGUN, FRESH, LOST, WON, player_at, stock, store


def results(player):
    return [entry.result for entry in reversed(player.history.entries())]


def records_of(player, setup=FRESH):
    return Records.of(player.history.database, Category.of(setup))


@given(games())
def test_any_game_comes_back_as_it_was(game):
    player = Player()
    player.autosave.follow(LiveGame(Setup(game.level, game.rules), Clock(), game))
    if game.first_cell is None:
        assert player.history.entries() == []
    else:
        loaded = player.history.load(1).game
        assert loaded.moves == game.moves
        assert loaded.position == game.position
        assert loaded.board == game.board


def test_starting_another_game_abandons_and_only_leaving_leaves_unfinished(home):
    stock(home, WON, BEGUN, "flag 0,0", LOST, BEGUN)
    listed = objects("history")
    assert [game["result"] for game in listed] == ["unfinished", "lost", "abandoned", "won"]
    assert [game["id"] for game in listed] == [4, 3, 2, 1]
    keys = ("width", "height", "mines", "time_ms", "3bv", "solved_3bv", "assisted")
    assert [listed[0][key] for key in keys] == [6, 4, 3, 0, 5, 1, False]
    assert startup.game_to_resume(player_at(home)).id == 4


@pytest.mark.parametrize(
    ("scripts", "games", "wins", "streak", "best_streak"),
    [
        ([WON, WON, LOST, WON], 4, 3, 1, 2),
        ([WON, f"{LOST}; undo; {WON}"], 2, 1, 0, 1),
        ([WON, f"{BEGUN}; dump; open 1,0"], 2, 1, 0, 1),
        ([WON, f"{BEGUN}; undo; {WON}", WON], 2, 2, 1, 1),
        ([WON, BEGUN, WON], 3, 2, 1, 1),
        ([WON, BEGUN], 1, 1, 1, 1),
    ],
)
def test_records_are_honest(scripts, games, wins, streak, best_streak):
    player = Player()
    for script in scripts:
        store(player, script)
    found = records_of(player)
    assert found.games == games
    assert found.wins == wins
    assert found.streak == streak
    assert found.best_streak == best_streak
    assert len(found.best_times) == wins


@pytest.mark.parametrize("origin", [Origin.SEED, Origin.LAYOUT, Origin.RETRY])
def test_practice_is_listed_and_touches_no_record(origin):
    player = Player()
    store(player, WON, ms=9000)
    for script in (LOST, BEGUN, WON):
        store(player, script, replace(FRESH, origin=origin))
    found = records_of(player)
    assert found.standings == "W"
    assert [win.time_ms for win in found.all_wins] == [9000]
    assert len(results(player)) == 4


def test_only_the_first_try_at_a_daily_board_counts_in_a_table_of_its_own():
    player, daily = Player(), replace(FRESH, origin=Origin.DAILY, day="2030-01-01")
    for script, setup in [(LOST, daily), (WON, daily), (WON, replace(daily, day="2030-01-02"))]:
        store(player, script, setup)
    assert records_of(player, daily).standings == "LW"
    assert records_of(player).standings == ""


def test_a_win_knows_its_rank_and_ten_times_are_kept():
    player, found = Player(), []
    for seconds in [20, 30, 10, 20, *range(31, 38)]:
        store(player, WON, ms=1000 * seconds)
        found.append(ranks.rank(player.history.database, player.autosave.id))
    assert found == list(zip([1, 2, 1, 3, 5, 6, 7, 8, 9, 10, 11], range(1, 12), strict=True))
    listed = map(ranks.Ranks(player.history.database).of, reversed(player.history.entries()))
    assert list(listed) == [(place, 11) for place in [2, 4, 1, 3, *range(5, 12)]]
    assert len(records_of(player).best_times) == 10
    assert records_of(player).best_speed == 0.5


def test_looking_into_an_unfinished_game_from_outside_makes_it_assisted(home):
    player = player_at(home)
    live_game = store(player, BEGUN)
    player_at(home).history.study(1)
    play(live_game.game, WON)
    player.autosave.save()
    assert results(player) == ["won"]
    assert records_of(player).standings == "H"


def test_a_game_in_another_window_is_not_resumed_but_can_be_taken_over(home):
    first, second = player_at(home), player_at(home)
    live_game = store(first, BEGUN)
    assert startup.game_to_resume(second) is None
    assert "another window" in second.take_remarks()
    taken = second.autosave.claim(1)
    live_game.act(Action.FLAG, 1)
    first.autosave.save()
    assert second.history.load(1).game.moves == taken.game.moves
    copy = second.history.load(2)
    assert copy.game.moves == live_game.game.moves
    assert copy.setup.practice


def test_moves_made_while_the_history_is_held_are_stored_afterwards(home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0.01)
    player = player_at(home)
    store(player, BEGUN)
    with closing(sqlite3.connect(home / database.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        store(player, WON)
        store(player, LOST)
        assert player.remarks == ["The game is not saving. Another program is holding the history."]
    assert player.autosave.behind
    player.autosave.save()
    assert results(player) == ["abandoned", "won", "lost"]


def test_a_full_disk_is_said_once_and_loses_nothing_that_was_stored(home):
    player = player_at(home)
    store(player, WON)
    player.history.database.rows("PRAGMA max_page_count = 1")
    for _game in range(60):
        store(player, LOST)
    assert player.remarks == ["The game is not saving. The disk is full, or cannot be written to."]
    assert results(player)[0] == "won"


def test_a_folder_that_cannot_be_used_leaves_a_history_in_memory(home):
    (home / "file").touch()
    player = player_at(home / "file")
    store(player, WON)
    assert "not saving" in player.take_remarks()
    assert results(player) == ["won"]


@pytest.mark.parametrize("damage", [slice(0, 100), slice(4096, None)])
def test_a_damaged_history_is_kept_aside(home, damage):
    stock(home, WON)
    path = home / database.FILE_NAME
    data = bytearray(path.read_bytes())
    data[damage] = b"\xff" * len(data[damage])
    path.write_bytes(data)
    assert "damaged" in refusal("history")
    player = player_at(home)
    store(player, LOST)
    player.autosave.save()
    (aside,) = home.glob("*damaged*.sqlite3")
    assert aside.read_bytes() == data
    assert results(player) == ["lost"]
    assert [aside.name in remark for remark in player.remarks] == [True]


def test_a_newer_history_is_left_untouched(home):
    stock(home, WON)
    path = home / database.FILE_NAME
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    player = player_at(home)
    store(player, LOST)
    assert "newer version" in player.take_remarks()
    assert "newer version" in refusal("history")
    assert path.read_bytes() == before


def test_a_migration_is_all_or_nothing(home, monkeypatch):
    stock(home, WON)
    added = "ALTER TABLE games ADD COLUMN note TEXT;\n"
    first = list(schema.STEPS)
    monkeypatch.setattr(schema, "STEPS", [*first, added + "NONSENSE"])
    with closing(sqlite3.connect(home / database.FILE_NAME)) as connection:
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(connection)
        assert schema.version(connection) == len(first)
    monkeypatch.setattr(schema, "STEPS", [*first, added])
    assert player_at(home).history.database.rows("SELECT result, note FROM games") == [
        ("won", None)
    ]


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", " =x", "a;=x"])
def test_no_text_in_the_csv_is_a_formula(home, name):
    stock(home, WON, setup=replace(layout(*GARDEN), name=name))
    (row,) = csv.DictReader(run("history", "--csv").stdout.splitlines())
    assert row["level"].replace("'", "") == name
    assert not any(part.strip()[0] in "=+-@" for part in row["level"].split(";"))


def test_listing_an_empty_history_creates_nothing(home):
    assert objects("history") == []
    assert list(home.iterdir()) == []
