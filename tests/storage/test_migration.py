"""A history from the first release gains the trainer's tables, and loses nothing."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from fiorito.storage import schema
from fiorito.storage.database import FILE_NAME
from tests.support.fields import DATA
from tests.support.stored import player_at


@pytest.fixture
def released(home):
    return shutil.copyfile(DATA / "released-1" / FILE_NAME, home / FILE_NAME)


def read(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def test_the_released_history_is_migrated_with_every_row(released, home):
    tables = ("games", "boards", "moves", "memory")
    before = [read(released, f"SELECT * FROM {table}") for table in tables]
    assert read(released, "PRAGMA user_version") == [(1,)]
    with closing(sqlite3.connect(released)) as connection:
        schema.migrate(connection)
    assert read(released, "PRAGMA user_version") == [(len(schema.STEPS),)]
    assert [read(released, f"SELECT * FROM {table}") for table in tables] == before


def test_a_migrated_history_has_the_tables_of_a_new_one(released, home):
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    migrated = player_at(home).history.database.rows(query)
    assert migrated == player_at(None).history.database.rows(query)
