import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from fiorito.controller import startup
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.game import daily
from fiorito.game.errors import FioritoError
from fiorito.storage.backups import restoring, writing
from fiorito.storage.home import Home
from fiorito.storage.host import codes, devices, tables
from fiorito.storage.host.club import Club
from fiorito.storage.host.folders import Host
from tests.support import hosting, needs
from tests.support.hosting import games_in, play_daily, visiting
from tests.support.program import objects, refusal, run
from tests.support.stored import BEGUN, LOST, WON, player_at, stock, store
from tests.support.visiting import MAKING, rows_in

RELEASED = sorted(Path(__file__).parents[1].glob("data/released-*/**/history.sqlite3"))


def backup_of(folder):
    file = BytesIO()
    assert writing.write(Home(folder, folder), file) == []
    return file


def restore(folder, file, megabytes=0):
    return restoring.restore(Home(folder, folder, most_megabytes=megabytes), file)


def zipped(file=None, **changes):
    """Gives a backup with some of its files replaced."""
    entries = {"fiorito-backup.json": b'{"version": 1}'}
    if file:
        with ZipFile(file) as archive:
            entries = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(made := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in (entries | changes).items():
            archive.writestr(name, data)
    return made


def all_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def table_of_today(home):
    rows = tables.of_day(Club(Host(home)), daily.today(), "beginner")
    return [(row.name, row.time_ms) for row in rows]


def test_everything_that_a_player_makes_comes_back_and_a_second_restore_changes_nothing(
    home, tmp_path
):
    player, new = player_at(home), tmp_path / "new"
    for make in MAKING.values():
        make(player, 1)
    player.history.database.close()
    assert restore(new, backup_of(home)) == (1, 0)
    assert rows_in(new) == rows_in(home)
    assert restore(new, backup_of(home)) == (0, 1)
    assert restore(home, backup_of(new)) == (0, 1)
    assert rows_in(new) == rows_in(home)


def test_two_histories_with_a_shared_past_become_their_union(home, tmp_path):
    stock(home, WON, LOST)
    restore(other := tmp_path / "other", backup_of(home))
    stock(home, WON)
    stock(other, LOST, LOST)
    union = sorted({*games_in(home), *games_in(other)})
    assert restore(home, backup_of(other)) == (2, 2)
    assert games_in(home) == union


def test_a_game_that_was_played_on_elsewhere_is_not_doubled_or_set_back(home, tmp_path):
    stock(home, BEGUN)
    early = backup_of(home)
    restore(other := tmp_path / "other", early)
    player = player_at(home)
    controller = Controller(player, startup.first_game(player))
    controller.carry_on()
    controller.play(Intent.OPEN, 1)
    controller.close()
    assert restore(other, backup_of(home)) == restore(home, early) == (0, 1)
    assert games_in(other) == games_in(home)
    assert [game[1] for game in games_in(home)] == ["lost"]


def test_own_settings_stay_and_a_different_level_of_the_same_name_is_kept_too(home, tmp_path):
    (home / "settings.toml").write_text('# mine\ntheme = "notte"\n')
    (home / "boards").mkdir()
    (home / "boards/orto.txt").write_text("ours")
    file = zipped(**{"settings.toml": 'theme = "x"\nlanguage = "it"', "boards/Orto.txt": "theirs"})
    for _twice in range(2):
        restore(home, file)
    settings = player_at(home).settings
    assert (settings.theme, settings.language) == ("notte", "it")
    assert "# mine" in (home / "settings.toml").read_text()
    assert sorted(path.read_text() for path in home.glob("boards/*")) == ["ours", "theirs"]


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: "/".join(path.parts[-4:-1]))
def test_a_released_history_is_backed_up_and_restored_whole(path, home, tmp_path):
    shutil.copytree(path.parent, old := tmp_path / "old")
    added, already_there = restore(home, backup_of(old))
    assert (added, already_there) == (len(games_in(old)), 0)
    assert games_in(home) == games_in(old)


def test_a_backup_made_during_play_holds_whole_games(home, tmp_path):
    stock(home, WON)
    playing = threading.Thread(target=stock, args=[home, *[WON] * 60])
    playing.start()
    backups = [backup_of(home) for _time in range(5)]
    playing.join()
    for file in backups:
        restore(tmp_path / "new", file)
    assert {*games_in(tmp_path / "new")} <= {*games_in(home)}


def _edited(home, statement):
    with closing(sqlite3.connect(home / "history.sqlite3")) as history:
        history.execute("VACUUM INTO ?", [str(path := home.parent / "edited")])
    with closing(sqlite3.connect(path)) as edited:
        edited.executescript(statement)
    return {"history.sqlite3": path.read_bytes()}


BAD = {
    "cut short": (lambda file, _home: BytesIO(file.getvalue()[:-60]), "cut short"),
    "no zip": (lambda _file, _home: BytesIO(b"hello"), "not a backup"),
    "newer": (lambda f, _h: zipped(f, **{"fiorito-backup.json": '{"version": 2}'}), "newer"),
    "newer history": (lambda f, h: zipped(f, **_edited(h, "PRAGMA user_version = 99")), "newer"),
    "noise": (lambda f, _h: zipped(f, **{"history.sqlite3": b"x" * 5000}), "damaged"),
    "lacks a table": (lambda f, h: zipped(f, **_edited(h, "DROP TABLE moves")), "damaged"),
    "code": (lambda f, h: zipped(f, **_edited(h, "CREATE VIEW v AS SELECT 1")), "damaged"),
    "large": (lambda f, _h: zipped(f, **{"boards/a.txt": bytes(17 << 20)}), "limit is 16 MB"),
    "bomb": (lambda f, _h: zipped(f, **{"history.sqlite3": bytes(40 << 20)}), "too large"),
    **{
        name: (lambda f, _h, name=name: zipped(f, **{name: "x"}), "no backup has")
        for name in ("../out", "/tmp/out", "boards/../../out", "boards/..", "boards\\..\\x", "C:x")
    },
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause_before_anything_changes(name, home, tmp_path):
    stock(home, WON)
    stock(target := tmp_path / "target", LOST)
    spoil, cause = BAD[name]
    file = spoil(zipped(backup_of(home), **{"boards/first.txt": "x"}), home)
    before = all_files(tmp_path)
    with pytest.raises(FioritoError, match=cause):
        restore(target, file)
    assert all_files(tmp_path) == before


def test_a_whole_host_comes_back_with_its_members_links_tables_and_secret(home, tmp_path):
    play_daily(home, "Anna", 20)
    play_daily(home, "Bruno", 10)
    with visiting(home, "Anna") as anna, visiting(home, "phone") as phone:
        store(phone, WON)
        phone.visitor.take_link(anna.visitor.offer_link())
    file, new = backup_of(home), tmp_path / "new"
    assert restore(new, file) == (3, 0)
    assert restore(new, file) == (0, 3)
    assert table_of_today(new) == [("Bruno", 10_000), ("Anna", 20_000)]
    assert codes.secret(Host(new)) == codes.secret(Host(home))
    with visiting(new, "phone") as phone:
        assert (phone.visitor.name, len(phone.history.entries())) == ("Anna", 2)


def test_an_old_backup_undoes_no_removal_and_no_deletion(home):
    for name in ("Anna", "Bruno"):
        play_daily(home, name, 20)
    file, bruno = backup_of(home), hosting.visitor(home, "Bruno")
    hosting.visitor(home, "Anna").leave()
    devices.erase(bruno.host, bruno.folder)
    restore(home, file)
    assert table_of_today(home) == []
    with visiting(home, "Bruno") as player:
        assert player.history.entries() == []


def test_a_visitor_s_upload_enters_no_table_and_brings_nothing_of_a_host_s(home, tmp_path):
    play_daily(elsewhere := tmp_path / "elsewhere", "Anna", 1)
    history = hosting.visitor(elsewhere, "Anna").folder / "history.sqlite3"
    file = zipped(backup_of(elsewhere), **{"history.sqlite3": history.read_bytes()})
    with visiting(home, "cheat", "Cheat") as player:
        assert restoring.restore(player.home, file) == (1, 0)
        assert not (player.home.data / "visitors").exists()
    assert table_of_today(home) == []
    assert tables.of_best_times(Club(Host(home)), "beginner") == []


def test_a_visitor_s_backup_does_not_show_today_s_club_board(home, tmp_path):
    with visiting(home, "Anna", "Anna") as player:
        store(player, WON)
        controller = hosting.begin_daily(player)
        player.bookmark.keep({"review": 1, "replay": str(controller.setup.seed)})
        file = BytesIO()
        assert writing.write_for_visitor(player.home, file) == 1
    with ZipFile(file) as archive:
        held = archive.read("history.sqlite3")
    assert str(controller.setup.seed).encode() not in held
    assert controller.game.board.bitmap() not in held
    assert restore(tmp_path / "own", file) == (1, 0)


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_a_restore_that_is_killed_anywhere_loses_nothing_and_can_be_run_again(home, tmp_path):
    play_daily(home, "Anna", 20)
    stock(home, WON, LOST)
    file, anna = backup_of(home), hosting.visitor(home, "Anna").folder
    stock(template := tmp_path / "template", LOST)
    union = sorted(games_in(home) + games_in(template))
    for step in count(0, 11 if needs.EVERYTHING else 67):
        shutil.copytree(template, target := tmp_path / str(step))
        killed = hosting.is_killed_during(lambda: restore(target, file), step)
        assert {*games_in(template)} <= {*games_in(target)} <= {*union}
        restore(target, file)
        assert games_in(target) == union
        assert games_in(target / "visitors" / anna.name) == games_in(anna)
        assert table_of_today(target) == [("Anna", 20_000)]
        if not killed:
            break
    assert step > 200


def test_the_commands(home, tmp_path, monkeypatch):
    stock(home, WON, LOST)
    path = tmp_path / "games.zip"
    assert run("backup", path).returncode == 0
    assert "--force" in refusal("backup", path)
    assert run("backup", path, "--force").returncode == 0
    assert "history itself" in refusal("backup", home / "history.sqlite3", "--force")
    assert "fiorito-tui restore" in refusal("show", path)
    assert "fiorito-tui restore" in refusal("import", path)
    monkeypatch.setenv("FIORITO_HOME", str(tmp_path / "new"))
    assert objects("restore", path) == [{"added": 2, "already_there": 0}]
    assert json.loads(run("restore", path, "--json").stdout) == {"added": 0, "already_there": 2}
    assert "no such file" in refusal("restore", tmp_path / "missing")
