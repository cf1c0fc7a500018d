import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from fiorito.storage.database import Database
from fiorito.storage.history import History
from tests.support.killing import kill_in_mid_play
from tests.support.program import PROGRAM, objects, refusal, terminal
from tests.support.stored import BEGUN, stock

CROWDED = ("--size", "30x16", "--mines", 300)


def test_no_move_that_was_shown_is_missing_after_a_kill(home):
    outcomes = [kill_in_mid_play(seed, home) for seed in range(3)]
    assert any(shown for shown, _stored in outcomes)
    assert all(shown <= stored for shown, stored in outcomes)
    with terminal() as game:
        assert game.wait_for("as you left it")


def test_only_the_paused_game_asks_for_any_key(home):
    stock(home, BEGUN)
    with terminal(ready="as you left it") as game:
        game.send("\x10")
        assert game.wait_for("All commands")
        game.send("Analysis board\r")
        assert game.wait_for("Type the numbers")
        os.kill(game.pid, signal.SIGKILL)
    with terminal(ready="Type the numbers") as game:
        assert "any key" not in game.text
        game.send("\x1b")
        assert game.wait_for("as you left it")


@pytest.mark.long
def test_eight_copies_at_once_lose_nothing_and_share_no_game(home):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        copies = [*map(stack.enter_context, pool.map(lambda _: terminal(*CROWDED), range(8)))]
        for index, copy in enumerate(copies):
            copy.send("b\x1b[5~\x1b[H" + "al" * (20 + index) + "m")
        for copy in copies:
            assert copy.wait_for("Clicks now", 30)
            assert b"not saving" not in copy.output
    history = History(Database.for_reading(home))
    assert sorted(len(history.load(id).game.moves) for id in range(1, 9)) == [*range(21, 29)]


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "ctrl+c"])
def test_an_end_stops_the_clock_and_restores_the_terminal(how):
    with terminal(*CROWDED) as game:
        game.send("b")
        assert game.wait_for("0:01")
        game.send("\x03") if how == "ctrl+c" else os.kill(game.pid, getattr(signal, how))
        assert game.ends()
        for mode in (b"?1049", b"?1003"):
            assert game.output.rfind(mode + b"l") > game.output.rfind(mode + b"h")
    (stored,) = objects("history")
    assert stored["result"] == "unfinished"
    assert stored["time_ms"] >= 1000


def test_ctrl_z_suspends_and_the_game_comes_back_paused():
    with terminal(command=("bash", "--norc"), ready=r"[$#] ") as shell:
        shell.send(f"{PROGRAM} --level expert\r")
        assert shell.wait_for("Prato Fiorito", 30)
        shell.send("b\x1a")
        assert shell.wait_for("Stopped")
        shell.send("fg\r")
        assert shell.wait_for("Paused")
        shell.send("qexit\r")


def test_with_no_terminal_it_says_how_to_get_one():
    assert "ssh -t" in refusal()


def test_a_guest_touches_none_of_the_player_s_files(home):
    stock(home, BEGUN)
    (home / "settings.toml").write_text('level = "expert"')
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    with terminal("--guest") as game:
        game.send("bts")
        assert game.wait_for("Beginner +(unfinished|won)")
        assert "6x4" not in game.text
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before
