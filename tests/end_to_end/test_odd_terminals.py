"""Terminals that paste oddly, misstate their size, close in silence or have no shell behind."""

import os
import sys

import psutil
import pytest

from tests.end_to_end.test_ssh import all_gone, as_the_manual_says, begin_expert, sshd
from tests.support import needs
from tests.support.program import PROGRAM, terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")

EXPERT = ("--level", "expert", "--seed", 4)
PLAY = f"{PROGRAM} --level expert --seed 4"
FLAG_TOP_LEFT = "\x1b[<2;11;3M\x1b[<2;11;3m"


def test_a_paste_with_escape_sequences_is_one_paste():
    with terminal(*EXPERT) as game:
        game.send("\x1b[200~red \x1b[31mand\x1b[0m a\x1b[Bnd then a long tail\x1b[201~")
        assert game.wait_for("red and and then a long tail"), game.text
        game.send("\x1b")
        assert game.wait_for(r"(?s)\A(?!.*long tail).*99 left"), game.text


@pytest.mark.parametrize("pixels", ["0;0", "384;640"])
def test_a_click_lands_after_reports_of_the_size(pixels):
    with terminal(*EXPERT) as game:
        game.send(f"\x1b[?2048;2$y\x1b[48;24;80;{pixels}t{FLAG_TOP_LEFT}")
        assert game.wait_for("98 left"), game.text
        game.settle()
        assert game.text.split("\n")[2][10] == "⚑"
        assert b"\x1b[?1016h" not in game.output


@pytest.mark.parametrize("script", [f"COLUMNS=60 LINES=20 exec {PLAY}", f"exec {PLAY} >/dev/null"])
def test_the_game_fits_the_terminal_itself(script):
    with terminal(script, command=("sh", "-c"), size=(90, 28)) as game:
        assert game.wait_for(r"\A(.*\n){27}.*Quit"), game.text
        game.resize((120, 40))
        assert game.wait_for(r"\A(.*\n){39}.*Quit"), game.text


@pytest.mark.parametrize("command", [(), ("visit",)])
@pytest.mark.long(keep=1)
def test_a_terminal_that_closes_with_no_signal_ends_the_game_and_saves_it(command, tmp_path):
    (proof := tmp_path / "proof").write_text("publickey ssh-ed25519 AAAA\n")
    # A new session has no controlling terminal, so no SIGHUP reaches it.
    script = "import subprocess as s, sys, signal; signal.signal(1, signal.SIG_IGN);"
    script += "sys.exit(s.call(sys.argv[1:], start_new_session=True))"
    detached = (sys.executable, "-c", script, PROGRAM)
    with terminal(*command, command=detached, SSH_USER_AUTH=str(proof)) as game:
        begin_expert(game)
        parent = psutil.Process(game.pid)
        (child,) = parent.children()
        try:
            os.dup2(os.open(os.devnull, os.O_RDWR), game._fd)  # noqa: SLF001
            assert all_gone([child])
        finally:
            if child.is_running():
                child.kill()
        assert os.waitid(os.P_PID, game.pid, os.WEXITED | os.WNOWAIT).si_status == 0
    with terminal(*command, SSH_USER_AUTH=str(proof)) as game:
        assert game.wait_for("as you left it"), game.text


class TestCtrlZ:
    def assert_not_offered(self, game):
        game.send("\x1aa")
        assert game.wait_for("98 left"), game.text
        game.send("\x10u")
        assert game.wait_for("(?s)All commands.*Quit"), game.text
        assert "Suspend" not in game.text

    @pytest.mark.parametrize("script", [PLAY, f"{PLAY}; true"])
    def test_under_bash_c(self, script):
        with terminal(script, command=("bash", "-c")) as game:
            self.assert_not_offered(game)

    def test_in_a_window_of_its_own_in_tmux(self, tmp_path):
        tmux = (needs.program("tmux"), "-f", os.devnull, "-S", str(tmp_path / "s"), "new")
        with terminal(PLAY, command=tmux, size=(80, 25)) as game:
            try:
                self.assert_not_offered(game)
            finally:
                os.spawnv(os.P_WAIT, tmux[0], [*tmux[:-1], "kill-server"])

    def test_through_a_script_over_ssh(self, tmp_path, home):
        with sshd(tmp_path, home) as (ssh, _daemon):
            with terminal("-t", f"env -u SSH_CONNECTION {PLAY}; true", command=ssh) as game:
                self.assert_not_offered(game)

    def test_behind_a_script_the_shell_gets_the_terminal_and_bg_waits_for_fg(self):
        with terminal(command=("bash", "--norc"), ready=r"[$#] ") as shell:
            shell.send(f"set -b; bash -c '{PLAY}; true'\r")
            assert shell.wait_for("Prato Fiorito", 30)
            shell.send("b\x1a")
            assert shell.wait_for("Stopped"), shell.text
            shell.send("clear; echo again; bg\r")
            assert shell.wait_for(r"(?ms)^again.*Stopped"), shell.text
            shell.send("fg\r")
            assert shell.wait_for("Paused"), shell.text
            shell.send("p\x1b[H\x1b[5~a")
            assert shell.wait_for("98 left"), shell.text


@pytest.mark.parametrize("in_band", [False, True])
def test_a_visitor_whose_terminal_claims_a_huge_size_takes_little_memory(in_band, tmp_path, home):
    with sshd(tmp_path, home, *as_the_manual_says()) as (ssh, daemon):
        claim = "" if in_band else "stty rows 65535 cols 65535; "
        command = ("sh", "-c", claim + 'exec "$@"', "sh", *ssh)
        with terminal(command=command, ready="") as game:
            while b"Quit" not in game.output:
                assert game.settle(patience=30)
            game.send("\x1b[48;65535;65535;0;0t" * in_band + "?")
            game.settle(2, 30, 30)
            assert b"How to play" in game.output
            assert max(one.memory_info().rss for one in daemon.children(recursive=True)) < 100e6
