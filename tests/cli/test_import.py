import csv
import json
import os
import signal
import sqlite3
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from fiorito import Game
from fiorito.analysis.clicks.zini import human_zini, zini
from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.game.replay import Replay
from tests.support.program import PROGRAM, objects, refusal, run, terminal
from tests.support.replays import won_elsewhere
from tests.support.stored import BEGUN, LOST, WON, player_at, stock, store


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("replays")


def write(path, replay):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(export(replay, path.suffix))
    return path


def many(folder, count):
    for seed in range(count):
        write(folder / f"{seed:04}.evf", won_elsewhere(seed))


def counts(*paths):
    (found,) = objects("import", *paths)
    assert list(found) == ["imported", "duplicates", "refused"]
    return tuple(found.values())


def evfs(*seeds):
    games = (export(won_elsewhere(seed), ".evf") for seed in seeds)
    return bytes(3) + b"".join(b"game\0" + len(game).to_bytes(4) + game for game in games)


def test_files_folders_zips_and_sets_are_imported_once(folder):
    write(folder / "deep" / "er" / "a.evf", won_elsewhere(1))
    write(folder / ".hidden" / "b.evf", won_elsewhere(9))
    (folder / "set.evfs").write_bytes(evfs(2, 3))
    with zipfile.ZipFile(folder / "old.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("2020/c.rawvf", export(won_elsewhere(4), ".rawvf"))
        archive.writestr("more.evfs", evfs(5, 1))
    assert counts(folder / "set.evfs") == (2, 0, 0)
    assert counts(folder) == (3, 3, 0)
    assert run("import", folder).stdout == "Imported: 0. Already in the history: 6. Refused: 0.\n"
    days = [game["started"][:10] for game in objects("history")]
    assert days == [f"2020-01-0{day}" for day in (6, 5, 4, 3, 2)]


def test_an_imported_game_says_so_wherever_it_goes(folder):
    replay = replace(won_elsewhere(1), program="=Elsewhere")
    counts(write(folder / "a.fiorito", replay))
    (game,) = objects("history")
    assert (game["imported"], game["program"], game["rank"]) == (True, "=Elsewhere", None)
    board = replay.game.board
    assert (game["zini"], game["human_zini"]) == (zini(board), human_zini(board))
    (row,) = csv.DictReader(run("history", "--csv").stdout.splitlines())
    assert (row["imported"], row["program"]) == ("true", "'=Elsewhere")
    assert run("history").stdout.endswith("imported\n")
    assert objects("review", 1)[0]["result"] == "won"
    for name in ("b.fiorito", "b.rawvf"):
        assert run("convert", 1, folder / name).returncode == 0
    assert 'origin: "imported"' in (folder / "b.fiorito").read_text()
    assert "Mode: upk" in (folder / "b.rawvf").read_text()
    again = recognise.read((folder / "b.fiorito").read_bytes())
    assert replace(again, setup=replay.setup, game=replay.game) == replay


def test_a_game_with_no_date_is_given_none(folder):
    counts(write(folder / "a.evf", replace(won_elsewhere(1), started_ms=None)))
    assert objects("history")[0]["started"] is None
    assert "1970" not in run("history").stdout


def test_the_same_game_in_other_formats_and_our_own_exports_add_nothing(folder, home):
    stock(home, WON, LOST, BEGUN)
    history = player_at(home).history
    for extension in (".evf", ".rawvf", ".fiorito"):
        write(folder / f"theirs{extension}", won_elsewhere(1))
        for id in (1, 2, 3):
            write(folder / f"{id}{extension}", history.study(id))
    assert counts(folder) == (1, 11, 0)


def test_each_bad_file_is_named_with_its_cause_and_stops_nothing(folder):
    good = won_elsewhere(1)
    unopened = Replay.of(good.setup, Game(good.setup.level, board=good.game.board))
    (folder / "a cut.evf").write_bytes(export(good, ".evf")[:-40])
    (folder / "b empty.avf").touch()
    write(folder / "c board.mbf", good)
    write(folder / "d unopened.fiorito", unopened)
    (folder / "e broken.zip").write_bytes(b"PK\x03\x04 and no more")
    (folder / "f cut.evfs").write_bytes(evfs(2, 3)[:-9])
    with zipfile.ZipFile(folder / "g.zip", "w") as archive:
        archive.write(folder / "e broken.zip", "inner.zip")
        archive.writestr("good.evf", export(good, ".evf"))
    done = run("import", folder / "missing", folder, "--json")
    assert json.loads(done.stdout) == {"imported": 2, "duplicates": 0, "refused": 8}
    assert done.returncode == 0
    causes = {
        "missing": "no such file",
        "a cut.evf": "cut short",
        "b empty.avf": "empty.",
        "c board.mbf": "not a replay",
        "d unopened.fiorito": "No cell was opened",
        "e broken.zip": "damaged",
        "f cut.evfs/game": "cut short",
        "g.zip/inner.zip": "inside an archive",
    }
    for line, (name, cause) in zip(done.stderr.splitlines(), causes.items(), strict=True):
        assert line.startswith(f"{folder}{os.sep}{name}: ")
        assert cause in line


def test_what_is_no_replay_is_called_just_that(folder):
    texts = {"a.json": b'{\n "games": 3\n}', "b.md": "Però".encode("utf-16"), "c.evf": b"Notes"}
    noise = dict.fromkeys(("d.evf", "e.rmv"), bytes(range(255, 0, -5)) + bytes(range(99)))
    newer = {"f.rmv": b"*rmv\0\x09" + bytes(99), "g.fiorito": b"fiorito replay 99\n\n"}
    for name, data in (texts | noise | newer).items():
        (folder / name).write_bytes(data)
    causes = [line.split(": ", 1)[1] for line in run("import", folder).stderr.splitlines()]
    assert causes[:3] == ["This text is not a replay."] * 3
    assert causes[3:5] == ["This is not a replay, though it is named like one."] * 2
    assert ["newer version" in cause for cause in causes[5:]] == [True, True]


def test_an_import_that_finds_no_game_fails(folder):
    assert "no file to import" in refusal("import", folder)
    assert "no such file" in refusal("import", folder / "missing.avf")


@pytest.mark.skipif(os.name == "nt", reason="it needs links and pipes")
def test_links_pipes_and_the_history_itself_are_no_trap(folder, home):
    write(folder / "a.evf", won_elsewhere(1))
    (folder / "circle").symlink_to(folder)
    (folder / "ours").symlink_to(home / "history.sqlite3")
    os.mkfifo(folder / "pipe")
    assert counts(folder) == (1, 0, 0)
    assert "history itself" in refusal("import", home / "history.sqlite3")


def test_a_history_that_cannot_be_used_is_left_alone(folder, home):
    (home / "history.sqlite3").write_text("This is no database. " * 10)
    assert "damaged" in refusal("import", write(folder / "a.evf", won_elsewhere(1)))
    assert (home / "history.sqlite3").read_text() == "This is no database. " * 10


def stored(home):
    with closing(sqlite3.connect(home / "history.sqlite3")) as connection:
        return connection.execute("SELECT count(*) FROM games WHERE imported").fetchone()[0]


@pytest.mark.skipif(os.name == "nt", reason="it needs signals and pipes")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_import_keeps_its_games_and_holds_up_no_other(folder, home, name):
    many(folder / "games", 6)
    os.mkfifo(folder / "pipe")  # The import waits here, after its first three games.
    player, first = player_at(home), sorted((folder / "games").iterdir())[:3]
    command = [PROGRAM, "import", *first, folder / "pipe", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        with (folder / "pipe").open("wb"):
            store(player, WON)
            process.send_signal(getattr(signal, name))
        out, errors = process.communicate(timeout=60)
    assert player.remarks == []
    assert stored(home) == 3
    if name == "SIGINT":
        assert (process.returncode, json.loads(out)["imported"]) == (130, 3)
        assert errors.startswith(b"Stopped.")
    assert counts(folder / "games") == (3, 3, 0)


def test_imports_that_run_together_add_each_game_once(folder, home):
    many(folder, 40)
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(counts, [folder] * 2)
    assert one[0] + other[0] == stored(home) == 40


def test_a_terminal_gets_a_progress_bar(folder):
    many(folder, 3)
    (folder / "[red]notes.txt").touch()
    with terminal("import", folder, size=(200, 24), ready="Imported: 3.") as session:
        assert "[red]notes.txt: The file is empty." in session.text
        assert b"Importing" in session.output
