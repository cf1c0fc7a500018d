"""The history is found wherever it was kept, and is never read or written as a named file."""

import os
import subprocess
import sys

import pytest

from fiorito import FioritoError
from fiorito.storage import files, levels, sources
from fiorito.storage.database import Database
from fiorito.storage.home import Home
from fiorito.storage.replay_files import ReplayFiles

OWN = ["history.sqlite3", "history.sqlite3-wal", "history.sqlite3-shm", "seats/1"]
REFUSED = "This is your history itself"
LOCKED = """
import fcntl, sys
try:
    fcntl.lockf(open(sys.argv[1], "r+b"), fcntl.LOCK_EX | fcntl.LOCK_NB)
except OSError:
    print("locked")
"""


@pytest.fixture
def playing(home):
    database = Database.for_play(home, pytest.fail)
    yield Home.of_player()
    database.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has other locks, and links need a privilege")
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize("name", OWN)
def test_every_route_refuses_the_history_and_its_locks_hold(home, playing, name, link):
    path = home / name
    if link:
        (home / "boards").mkdir()
        link(home / name, path := home / "boards/mine.txt")
    before = path.stat()
    routes = [
        lambda: files.load(path),
        lambda: sources.fetch(f"{path}#1"),
        lambda: sources.pasted(f"file://{path}", playing),
        lambda: files.save(path, b"a board"),
        lambda: files.create(path, b"a board", "It exists"),
        lambda: files.check_writable(path),
        *([lambda: levels.find(playing, "mine")] if link else []),
    ]
    for route in routes:
        with pytest.raises(FioritoError, match=REFUSED):
            route()
    assert [REFUSED in found.replay for found in ReplayFiles([str(path)])] == [True]
    assert list(ReplayFiles([str(home)])) == []
    assert os.path.samestat(before, path.stat())
    if not name.endswith("-wal"):  # SQLite keeps no lock on its log.
        other = subprocess.run([sys.executable, "-c", LOCKED, path], capture_output=True)
        assert other.stdout == b"locked\n"


@pytest.mark.parametrize("name", [*OWN, "history.sqlite3-journal"])
def test_nothing_is_written_where_the_history_will_be(home, name):
    (home / "seats").mkdir()
    with pytest.raises(FioritoError, match=REFUSED):
        files.save(home / name, b"a board")
    assert not (home / name).exists()


LIBRARY, CONFIG, DATA = "Library/Application Support", "config", "data"


@pytest.mark.parametrize(
    ("stored", "config", "data"),
    [
        ({}, LIBRARY, LIBRARY),
        ({(LIBRARY, "history.sqlite3"): 9, (LIBRARY, "settings.toml"): 1}, LIBRARY, LIBRARY),
        ({(DATA, "history.sqlite3"): 9, (CONFIG, "settings.toml"): 1}, CONFIG, DATA),
        ({(DATA, "history.sqlite3"): 9, (LIBRARY, "themes/a.tcss"): 1}, LIBRARY, DATA),
        ({(LIBRARY, "history.sqlite3"): 9, (CONFIG, "boards/a.txt"): 1}, CONFIG, LIBRARY),
        ({(LIBRARY, "history.sqlite3"): 9, (DATA, "history.sqlite3"): 1}, LIBRARY, LIBRARY),
        ({(LIBRARY, "history.sqlite3"): 1, (DATA, "history.sqlite3"): 9}, LIBRARY, DATA),
        ({(DATA, "visitors/a/history.sqlite3"): 1}, LIBRARY, DATA),
    ],
)
def test_a_mac_with_xdg_variables_finds_what_was_stored(
    tmp_path, monkeypatch, stored, config, data
):
    monkeypatch.delenv("FIORITO_HOME", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / CONFIG))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / DATA))
    for (folder, name), size in stored.items():
        (path := tmp_path / folder / "fiorito-tui" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(size))
    monkeypatch.setattr(sys, "platform", "darwin")
    found = Home.of_player()
    assert found.config == tmp_path / config / "fiorito-tui"
    assert found.data == tmp_path / data / "fiorito-tui"
