import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from fiorito.cli import generate
from fiorito.game import daily
from tests.support.program import objects, refusal, run


@pytest.fixture
def file(tmp_path):
    def write(text, name="a.mine", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding, newline="")
        return tmp_path / name

    return write


def test_solve_prints_an_object_for_each_file(file):
    certain, coin = objects("solve", file("3x1x1\n1HH\n"), file("2x2x1\nHH\n11\n", "b.mine"))
    assert certain["probabilities"] == [[None, 1, 0]]
    assert certain["safe"] == [[2, 0]]
    assert certain["certain_mines"] == [[1, 0]]
    assert certain["exact"] is True
    assert certain["best_guess"] is None
    hint = certain["hint"]
    assert hint["cell"] == [2, 0]
    assert hint["is_mine"] is False
    assert hint["clues"] == [[0, 0]]
    assert hint["uses_total"] is True
    assert coin["hint"] is None
    assert coin["best_guess"] == [0, 0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_solve_reads_the_dialects_and_shows_the_field(file, encoding):
    done = run("solve", file("3x2x2\r\n1?\r\nhMm\r\nMSG:hello", encoding=encoding))
    assert "  1 33% 50%" in done.stdout
    assert "best guess" in done.stdout


def test_one_bad_position_does_not_stop_the_rest(file):
    done = run("solve", file("2x1x1\n2H\n", "bad.mine"), file("3x1x1\n1HH\n"), "--json")
    assert done.returncode == 1
    assert done.stdout.count("\n") == 1
    assert "bad.mine: The 2 at 0,0" in done.stderr
    assert "cut short" in refusal("solve", file("3x3x1\n1HH\n"))


def test_autoplay_gives_one_result_on_any_number_of_cores():
    options = ("autoplay", "--level", "intermediate", "--games", 60, "--seed", 3)
    (one,), (three,) = objects(*options, "--cores", 1), objects(*options, "--cores", 3)
    assert one == three
    assert 40 < one["wins"] < one["games"] == 60
    assert objects("autoplay", "--no-guess", "--level", "expert", "--games", 20)[0]["wins"] == 20


def daily_board_at(moment, monkeypatch):
    monkeypatch.setattr(daily, "datetime", SimpleNamespace(now=moment.astimezone))
    done = CliRunner().invoke(generate.command, ["--daily", "--json"])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_the_daily_board_is_one_for_a_utc_day(monkeypatch):
    midnight = datetime(2027, 1, 1, tzinfo=UTC)
    first = daily_board_at(midnight, monkeypatch)
    assert daily_board_at(midnight + timedelta(hours=23, minutes=59), monkeypatch) == first
    assert daily_board_at(midnight + timedelta(days=1), monkeypatch) != first


def test_the_daily_board_takes_no_seed():
    assert "--seed" in refusal("generate", "--daily", "--seed", 1)
    assert "needs no guess" in refusal(
        "generate", "--no-guess", "--size", "20x20", "--mines", 200, "--seed", 1
    )


def test_headless_commands_and_the_api_load_no_textual():
    script = (
        "import sys, fiorito, fiorito.cli\n"
        "[getattr(fiorito, name) for name in fiorito.__all__]\n"
        "[fiorito.cli.load(name) for name in fiorito.cli.COMMANDS]\n"
        "sys.exit('textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
