"""The game inside real tmux and GNU screen."""

import subprocess

import pytest

from tests.support import needs
from tests.support.program import PROGRAM, objects, terminal

EXPERT = ("--level", "expert", "--seed", "4")


@pytest.fixture
def tmux(tmp_path):
    command = (needs.program("tmux"), "-S", str(tmp_path / "socket"), "-f", "/dev/null")
    yield command
    subprocess.run([*command, "kill-server"], capture_output=True)


@pytest.fixture
def screen(tmp_path):
    (folder := tmp_path / "screens").mkdir(mode=0o700)
    command = ("env", f"SCREENDIR={folder}", needs.program("screen"), "-c", "/dev/null", "-U")
    yield command
    subprocess.run([*command, "-X", "quit"], capture_output=True)


def test_covered_and_open_cells_differ_in_screen_with_an_inherited_colorterm(screen):
    with terminal(PROGRAM, *EXPERT, command=screen, COLORTERM="truecolor") as game:
        game.send("b\x1b[H")
        assert game.wait_for("11%")
        game.settle()
        y, line = next((y, s) for y, s in enumerate(game.text.split("\n")) if "1 1 2" in s)
        row = game.screen.buffer[y]
        assert row[line.index("1 1 2")].bg != row[12].bg


@pytest.mark.parametrize(("features", "exact"), [("256", False), ("256,RGB", True)])
def test_an_inherited_colorterm_counts_only_if_tmux_has_true_colour(tmux, features, exact):
    start = ("-T", features, "new-session", "env", "COLORTERM=truecolor", PROGRAM)
    with terminal(*start, *EXPERT, command=tmux) as game:
        game.send("b")
        assert game.wait_for("11%")
        drawn = subprocess.run([*tmux, "capture-pane", "-ep"], capture_output=True).stdout
    assert (b"48;2;" in drawn) == exact


def test_a_code_copied_in_tmux_reaches_its_buffer(tmux):
    (board,) = objects("generate", *EXPERT)
    with terminal("new-session", PROGRAM, *EXPERT, command=tmux) as game:
        game.send("bcc")
        assert game.wait_for(board["code"][:40])
        pasted = subprocess.run([*tmux, "show-buffer"], capture_output=True, text=True).stdout
    assert pasted == board["code"]


def test_a_guest_s_export_is_shown_in_screen(screen):
    with terminal(PROGRAM, "--guest", *EXPERT, command=screen) as game:
        game.send("bee\r")
        assert game.wait_for("fiorito replay 2")
        assert game.wait_for("printed in full")


def test_a_guest_s_long_export_is_left_on_the_terminal_at_exit():
    with terminal("--guest", *EXPERT) as game:
        game.send("bee\r")
        assert game.wait_for("fiorito replay 2")
        game.send("q")
        assert game.ends()
        left = game.output.rpartition(b"\x1b[?1049l")[2]
    assert b"fiorito replay 2" in left
    assert left.rstrip().endswith(b"end")
