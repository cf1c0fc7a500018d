"""Commands started with no home folder, or with a standard stream that is closed or full."""

import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from fiorito.storage import files
from tests.support.program import PROGRAM, objects, terminal
from tests.support.stored import WON, stock

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")

PRINTING = ["generate", "show a.evf", "solve a.evf", "review 1", "history --csv", "--help"]
PRINTING += ["autoplay --games 1"]
HOMELESS = [
    sys.executable,
    "-c",
    "import os, pwd\n"
    "for name in [name for name in os.environ if 'HOME' in name]: del os.environ[name]\n"
    "pwd.getpwuid = {}.__getitem__\n"
    "from fiorito.cli import main; main()",
]


def shell(line):
    return subprocess.run(["sh", "-c", f'"$0" {line}', PROGRAM], capture_output=True, text=True)


@pytest.fixture
def stocked(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stock(home, WON)
    assert shell("convert 1 a.evf <&- >&- 2>&-").returncode == 0


@pytest.mark.parametrize("command", PRINTING)
@pytest.mark.long(keep=2)
def test_an_output_that_is_closed_or_full_gets_a_sentence(stocked, command):
    for stream in (">&-", ">/dev/full"):
        done = shell(f"{command} {stream}")
        assert done.returncode == 1
        assert done.stderr.startswith("fiorito-tui: Standard output is closed or full")
        assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("command", ["show a.evf", "review 1", "autoplay --games 1"])
def test_a_command_needs_neither_of_the_other_streams(stocked, command):
    for streams in ("<&- 2>&-", "2>/dev/full"):
        done = shell(f"{command} {streams}")
        assert done.returncode == 0
        assert done.stdout


def test_an_export_has_the_date_of_the_stored_game(stocked):
    started = datetime.fromisoformat(objects("history")[0]["started"])
    assert files.load(Path("a.evf")).started_ms // 1000 == started.timestamp()


@pytest.mark.parametrize(
    ("command", "works"), [("generate", True), ("history", False), ("review 1", False)]
)
def test_with_no_home_only_what_needs_one_is_refused(home, command, works):
    done = subprocess.run([*HOMELESS, *command.split()], capture_output=True, text=True, cwd=home)
    told = "fiorito-tui: There is no home folder to keep games in: set HOME or FIORITO_HOME.\n"
    assert done.stderr == ("" if works else told)
    assert done.returncode == (0 if works else 1)
    assert list(home.iterdir()) == []


def test_with_no_home_the_game_starts_and_says_so():
    with terminal(command=HOMELESS) as session:
        assert session.wait_for("no home folder")
