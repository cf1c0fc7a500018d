"""Which of the visitors' folders may be removed, and when."""

import errno
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from fiorito.game.errors import FioritoError
from fiorito.storage import locks
from fiorito.storage.database import FILE_NAME, Database
from fiorito.web import visitors
from tests.support.disk import full_disk
from tests.support.stored import WON, player_at, stock
from tests.support.visiting import MAKING, disk_with, folder_of, rows_in

MARK = "has-not-played"


def look_in(folder):
    with visitors.staying(folder) as has_folder:
        if has_folder:
            player_at(folder).history.database.close()
    return has_folder


def left_by_a_kill(folder):
    Database.for_play(folder, print).close()
    (folder / MARK).touch()
    return folder


def execute(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as history:
        history.executescript(script)


def test_someone_who_only_looks_leaves_nothing(home):
    with visitors.staying(folder := folder_of(home, 1)):
        Database.for_play(folder, print).close()
        execute(folder, "INSERT INTO memory VALUES ('level', ''), ('left 1', '')")
    assert list(folder.parent.iterdir()) == []


@pytest.mark.parametrize("making", MAKING.values(), ids=MAKING)
def test_whatever_a_visitor_made_keeps_their_folder(home, making):
    with visitors.staying(folder := folder_of(home, 1)):
        player = player_at(folder)
        with closing(player.history.database):
            making(player, 1)
        made = rows_in(folder)
    look_in(folder)
    (folder / MARK).touch()  # The released version leaves its mark on a folder with no games.
    look_in(folder_of(home, 2))
    assert made
    assert rows_in(folder) == made
    assert not (folder / MARK).exists()


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE medals (name); INSERT INTO medals VALUES ('first')",
        "INSERT INTO memory VALUES ('levels', '')",
        "INSERT INTO memory VALUES (NULL, '')",
        "PRAGMA user_version = 999",
        "PRAGMA application_id = 1",
    ],
)
def test_a_history_that_holds_something_unknown_is_kept(home, script):
    execute(folder := left_by_a_kill(folder_of(home, 1)), script)
    before = (folder / FILE_NAME).read_bytes()
    look_in(folder_of(home, 2))
    assert (folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize(
    "name", ["notes", "themes/mine.toml", "seats/notes", "history.damaged-1.sqlite3", FILE_NAME]
)
def test_a_file_that_is_unknown_or_cannot_be_read_is_kept(home, name):
    path = left_by_a_kill(folder_of(home, 1)) / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("made by someone" * 100)
    look_in(folder_of(home, 2))
    assert path.read_text() == "made by someone" * 100
    assert (folder_of(home, 1) / FILE_NAME).exists()


def test_someone_who_played_and_deleted_the_game_is_still_known(home):
    with visitors.staying(folder := folder_of(home, 1)):
        stock(folder, WON)
        execute(folder, "PRAGMA foreign_keys = ON; DELETE FROM games")
    assert folder.exists()


@pytest.mark.parametrize(
    "using",
    [
        visitors.staying,
        lambda folder: closing(locks.take(folder)[1]),
        lambda folder: closing(Database.for_adding(folder)),
    ],
    ids=["a visit that has opened nothing yet", "a seat", "a command"],
)
def test_an_empty_folder_stays_for_as_long_as_it_is_in_use(home, using):
    folder = left_by_a_kill(folder_of(home, 1))
    with using(folder):
        with visitors.staying(folder):
            pass
        look_in(folder_of(home, 2))
        assert (folder / FILE_NAME).exists()
    look_in(folder_of(home, 2))
    assert list(folder.parent.iterdir()) == []


def test_nobody_gets_into_a_folder_between_its_check_and_its_removal(home, monkeypatch):
    folder, unlink, refusals = left_by_a_kill(folder_of(home, 1)), Path.unlink, []

    def arriving_first(path, **options):
        with pytest.raises(FioritoError, match="busy") as refusal, visitors.staying(folder):
            pass
        refusals.append(refusal)
        unlink(path, **options)

    monkeypatch.setattr(visitors, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(Path, "unlink", arriving_first)
    look_in(folder)
    assert refusals
    assert not folder.exists()


@pytest.mark.parametrize(
    ("free_mb", "total_mb", "has_room"),
    [(500, 100_000, True), (499, 100_000, False), (100, 1000, True), (99, 1000, False)],
)
def test_the_last_of_the_disk_is_for_those_who_have_a_folder(home, free_mb, total_mb, has_room):
    stock(folder_of(home, 1), WON)
    with disk_with(free_mb, total_mb):
        assert look_in(folder_of(home, 1))
        with visitors.staying(folder_of(home, 2)) as has_folder:
            assert has_folder == folder_of(home, 2).exists() == has_room


def test_a_newcomer_beyond_the_host_s_quota_is_a_guest(home, monkeypatch):
    def refuse(*_arguments, **_options):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    stock(folder_of(home, 1), WON)
    monkeypatch.setattr("os.mkdir", refuse)
    assert not look_in(folder_of(home, 2))
    assert look_in(folder_of(home, 1))


def test_work_that_is_only_in_sqlite_s_log_is_seen_on_a_full_disk(home):
    player = player_at(scratch := home / "scratch")
    with closing(player.history.database):
        MAKING["a lesson"](player, 1)
        shutil.copytree(scratch, folder := folder_of(home, 1))
    (folder / MARK).touch()
    with full_disk():
        look_in(folder_of(home, 2))
    assert rows_in(folder) == rows_in(scratch) != set()


def test_a_visit_needs_no_web_extra():
    script = "import sys; sys.modules['aiohttp'] = None; import fiorito.web.visit"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
