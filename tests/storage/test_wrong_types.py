"""SQLite lets any column hold any value, so another program may have left anything there."""

import sqlite3
from contextlib import closing, suppress

import pytest

from fiorito import FioritoError, wording
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.formats.exports import export
from fiorito.game.category import Category
from fiorito.storage import ranks, records
from fiorito.storage.history import ORDERS
from tests.support.program import objects, run
from tests.support.stored import BEGUN, FRESH, WON, stock, store

VALUES = ("'soon'", "x'00ff'", "CAST(x'ff' AS TEXT)", "1.5", "9e999", "-1", str(2**63 - 1), "NULL")
COLUMNS = [
    (table, column)
    for table in ("games", "boards", "moves")
    for _number, column, *_rest, in_key in Player().history.database.rows(
        f"PRAGMA table_info({table})"
    )
    if not in_key
]


@pytest.mark.parametrize(("table", "column"), COLUMNS)
@pytest.mark.long(keep=4)
def test_a_wrong_value_spoils_only_its_own_game(table, column):
    for value in VALUES:
        player = Player()
        for script in (WON, WON, BEGUN):
            store(player, script)
        history, key = player.history, "id" if table == "games" else "game"
        history.database.rows(f"UPDATE OR IGNORE {table} SET {column} = {value} WHERE {key} != 2")
        for order in ORDERS:
            listed = {
                entry.id: wording.entry_cells(entry) for entry in history.entries(order=order)
            }
            assert 2 in listed
        assert len(player.remarks) == 3 - len(listed)
        history.categories()
        found = records.Records.of(history.database, Category.of(FRESH))
        assert found.wins >= 1
        for best in found.best_times:
            assert wording.date(best.when_ms) > "1969"
            assert wording.exact_time(best.time_ms) >= "0"
        assert ranks.rank(history.database, 2).place in (1, 2)
        for id in (1, 3):
            with suppress(FioritoError):
                export(history.study(id), ".evf")
        startup.first_game(player)
        assert history.study(2).game.over


def test_the_command_names_the_damaged_game_and_lists_the_rest(home):
    stock(home, WON, WON)
    with closing(sqlite3.connect(home / "history.sqlite3")) as connection, connection:
        connection.execute("UPDATE games SET started = 'soon' WHERE id = 1")
    assert run("history").stderr == "Game 1 in the history is damaged.\n"
    assert [game["id"] for game in objects("history")] == [2]
    assert objects("review", 1)[0]["result"] == "won"


@pytest.mark.parametrize("order", ["3bv", "speed"])
@pytest.mark.parametrize("descending", [True, False])
def test_a_game_with_no_figure_comes_last_either_way(order, descending):
    player = Player()
    for script in (WON, BEGUN):
        store(player, script)
    assert [entry.id for entry in player.history.entries(None, order, descending)] == [1, 2]
