import os
import subprocess
import sys
from contextlib import closing

import pytest

from fiorito.storage.database import Database
from fiorito.web import visitors
from tests.support.stored import WON, stock


@pytest.fixture
def folder(home, monkeypatch):
    """Gives a numbered visitor's folder. The three places are taken, by 0 longest ago."""
    monkeypatch.setattr(visitors, "MOST_REMEMBERED", 3)

    def numbered(number):
        return home / "visitors" / f"{number:032x}"

    for number in range(3):
        numbered(number).mkdir(parents=True)
        os.utime(numbered(number), (number, number))
    return numbered


def kept(home):
    return sorted(int(folder.name, 16) for folder in (home / "visitors").iterdir())


def test_someone_who_only_looks_leaves_nothing(home, folder):
    with visitors.staying(folder(9)):
        Database.for_play(folder(9), print).close()
    assert kept(home) == [0, 1, 2]


def test_someone_who_plays_takes_the_place_of_whoever_has_been_away_longest(home, folder):
    with visitors.staying(folder(0)):
        pass
    with visitors.staying(folder(9)):
        stock(folder(9), WON)
    assert kept(home) == [0, 2, 9]


def test_a_folder_that_is_in_use_is_never_forgotten(home, folder):
    with closing(Database.for_play(folder(0), print)):
        os.utime(folder(0), (0, 0))
        with visitors.staying(folder(9)):
            stock(folder(9), WON)
    assert kept(home) == [0, 2, 9]


def test_settings_alone_are_kept_for_a_while_and_take_no_place(home, folder):
    with visitors.staying(folder(9)):
        (folder(9) / "settings.toml").touch()
    assert kept(home) == [0, 1, 2, 9]
    os.utime(folder(9), (9, 9))
    with visitors.staying(folder(8)):
        pass
    assert kept(home) == [0, 1, 2]


@pytest.mark.parametrize(("games", "expected"), [([], [0, 1, 2]), ([WON], [1, 2, 9])])
def test_a_killed_game_takes_a_place_only_if_it_was_played(home, folder, games, expected):
    script = (
        "import os, pathlib, sys; from fiorito.web import visitors\n"
        "with visitors.staying(pathlib.Path(sys.argv[1])): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, folder(9)], check=True)
    stock(folder(9), *games)
    os.utime(folder(9), (9, 9))
    with visitors.staying(folder(8)):
        pass
    assert kept(home) == expected


def test_a_visit_needs_no_web_extra():
    script = "import sys; sys.modules['aiohttp'] = None; import fiorito.web.visit"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
