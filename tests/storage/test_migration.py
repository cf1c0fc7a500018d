"""A history from an earlier release gains the newer tables, and loses nothing."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from fiorito.analysis.budget import Budget
from fiorito.controller.losses import Backlog
from fiorito.game.category import Category, Cause
from fiorito.storage import schema
from fiorito.storage.database import FILE_NAME, Database
from fiorito.storage.history import History
from fiorito.storage.progress import Progress
from fiorito.storage.records import Records
from tests.support.fields import DATA
from tests.support.program import objects
from tests.support.stored import FRESH, player_at

GAMES = {1: 5, 2: 7, 3: 10}


@pytest.fixture(params=GAMES)
def release(request):
    return request.param


@pytest.fixture
def released(home, release):
    return shutil.copyfile(DATA / f"released-{release}" / FILE_NAME, home / FILE_NAME)


def read(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def test_the_released_history_is_migrated_with_every_row_but_the_coach_s_verdicts(
    released, release
):
    columns = read(
        released,
        "SELECT t.name, group_concat(c.name) FROM sqlite_master t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' AND t.name NOT IN ('studied', 'tallies', 'misses') "
        "AND c.name != 'cause' GROUP BY t.name",
    )
    queries = [f"SELECT {names} FROM {table}" for table, names in columns]
    before = [sorted(read(released, query)) for query in queries]
    assert all(before)
    assert read(released, "PRAGMA user_version") == [(release,)]
    with closing(sqlite3.connect(released)) as connection:
        schema.migrate(connection)
    assert read(released, "PRAGMA user_version") == [(len(schema.STEPS),)]
    assert [sorted(read(released, query)) for query in queries] == before


@pytest.mark.parametrize("release", [2, 3])
def test_verdicts_that_may_be_wrong_are_worked_out_again(released, home):
    history, category = player_at(home).history, Category.of(FRESH)
    assert Backlog(history).next(category)(Budget()) == {3: Cause.MISTAKE}
    assert read(released, "SELECT game FROM studied") == [(6,)]
    assert (
        read(released, "SELECT game FROM misses UNION SELECT game FROM tallies EXCEPT SELECT 6")
        == []
    )


@pytest.mark.parametrize("release", [2])
def test_released_wins_set_the_newer_records(released, home):
    found = Records.of(player_at(home).history.database, Category.of(FRESH))
    assert [win.time_ms for win in found.best_times] == [7000, 9000]
    assert [win.time_ms for win in found.best_without_flags] == [9000]
    assert [win.clicks for win in found.most_efficient] == [5, 6]


def test_a_migrated_history_has_the_tables_of_a_new_one(released, home):
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    migrated = player_at(home).history.database.rows(query)
    assert migrated == player_at(None).history.database.rows(query)


@pytest.mark.parametrize("command", [("history",), ("train", "--progress"), ("review", 1)])
def test_a_command_opens_a_released_history(released, release, command):
    assert objects(*command)
    assert read(released, "SELECT count(*) FROM games") == [(GAMES[release],)]


@pytest.mark.parametrize("release", [3])
def test_the_first_release_s_bad_luck_is_judged_again(released, home):
    with closing(sqlite3.connect(released)) as connection, connection:
        connection.execute(
            "UPDATE games SET cause = CASE id WHEN 1 THEN 'luck' ELSE 'sound_guess' END"
        )
    causes = player_at(home).history.database.rows("SELECT cause FROM games WHERE id < 3")
    assert causes == [(None,), ("luck",)]


def test_what_a_command_writes_reaches_the_released_history(released, home):
    with closing(sqlite3.connect(released)) as connection, connection:
        connection.execute("UPDATE games SET result = 'unfinished', assisted = 0 WHERE id = 1")
    History(Database.for_reading(home)).study(1)
    assert read(released, "SELECT assisted FROM games WHERE id = 1") == [(1,)]


def test_a_read_only_released_history_is_migrated_in_memory(released, release, home, monkeypatch):
    connect = sqlite3.connect

    def read_only(path, **options):
        """File permissions would not stop a test that runs as root."""
        if path == released:
            return connect(f"{released.as_uri()}?mode=ro", uri=True, **options)
        return connect(path, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    before, player = released.read_bytes(), player_at(home)
    progress = Progress(player.history.database)
    progress.set_lesson_place("1-1", 2)
    assert progress.lesson_place("1-1") == 2
    assert len(player.history.entries()) == GAMES[release]
    assert "read-only" in player.take_remarks()
    assert released.read_bytes() == before


def test_copies_that_start_together_migrate_once(released, home):
    together = Barrier(4)

    def start(number):
        together.wait()
        player = player_at(home)
        Progress(player.history.database).set_lesson_place(f"lesson {number}", 1)
        player.history.database.close()
        return player.take_remarks()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == [""] * 4
    assert read(released, "SELECT count(*) FROM lessons WHERE name LIKE 'lesson%'") == [(4,)]
