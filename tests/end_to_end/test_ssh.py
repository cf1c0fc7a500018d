import getpass
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from fiorito.web import ssh as visiting
from tests.support import needs
from tests.support.program import PROGRAM, objects, run, terminal
from tests.support.serving import eventually, free_port, has_ended, listening
from tests.support.stored import WON, stock

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX sshd")

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"


def keygen(*options):
    subprocess.run([needs.program("ssh-keygen"), "-q", *options], check=True)


def make_key(path, kind="ed25519"):
    keygen("-t", kind, "-N", "", "-f", path)
    return Path(f"{path}.pub").read_text()


@contextmanager
def sshd(folder, home, *settings):
    """Gives the command that reaches it, and the server's process."""
    daemon, ssh, port = needs.program("sshd"), needs.program("ssh"), free_port()
    (folder / "known").write_text(f"[127.0.0.1]:{port} {make_key(folder / 'host')}")
    (folder / "allowed").write_text(make_key(folder / "user") + make_key(folder / "friend"))
    config = [
        *(f"ListenAddress 127.0.0.1:{port}", f"HostKey {folder}/host", "PidFile none"),
        *(f"AuthorizedKeysFile {folder}/allowed", "StrictModes no", "PasswordAuthentication no"),
        *("KbdInteractiveAuthentication no", f"SetEnv FIORITO_HOME={home} LANG=C.UTF-8", *settings),
    ]
    (folder / "config").write_text("\n".join(config))
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # Run by root, it will not start without this.
    client = [ssh, "-F", "none", "-p", str(port), "-i", f"{folder}/user", "-l", getpass.getuser()]
    client += ["-oIdentitiesOnly=yes", "-oBatchMode=yes", f"-oUserKnownHostsFile={folder}/known"]
    with listening([daemon, "-D", "-f", folder / "config"], port) as process:
        yield [*client, "127.0.0.1"], psutil.Process(process.pid)


def all_gone(processes):
    return eventually(lambda: all(map(has_ended, processes)))


def as_the_manual_says(options=""):
    """The lines that the manual gives for a game-only account."""
    lines = MANUAL.read_text("utf-8").split("Match User fiorito\n")[1].split("```")[0]
    return lines.replace("/path/to/fiorito-tui visit", f"{PROGRAM} visit {options}").splitlines()


def as_the_friend(ssh):
    return [word.removesuffix("/user") + "/friend" * word.endswith("/user") for word in ssh]


def begin_expert(game):
    game.send("d")
    assert game.wait_for("Custom field")
    game.send("\x1b[B\x1b[B\r")
    assert game.wait_for("99 left")
    game.send("b")
    assert game.wait_for(r" [1-9]\d*%")


def terminal_under(daemon):
    for child in daemon.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # A visitor who was turned away may just be leaving.
            if name := child.terminal():
                return Path(name)
    raise AssertionError("No visitor has a terminal.")


def turn_back_last_input(device, minutes):
    times = device.stat()
    os.utime(device, (times.st_atime - 60 * minutes, times.st_mtime))
    return device.stat().st_atime


def games_of_the_only_visitor(home):
    (history,) = home.glob("visitors/*/history.sqlite3")
    done = run("history", "--json", env={**os.environ, "FIORITO_HOME": str(history.parent)})
    return [json.loads(line) for line in done.stdout.splitlines()]


class TestOverSsh:
    def test_a_killed_client_leaves_no_process_and_finds_its_game_again(self, tmp_path, home):
        with sshd(tmp_path, home) as (ssh, daemon):
            with terminal("-t", PROGRAM, "--level", "expert", "--seed", 4, command=ssh) as game:
                game.send(
                    "b\x1b[H\x1b[5~a\x1aj"
                )  # With no shell to return to, ctrl+z does nothing.
                assert game.wait_for("98 left")
                processes = daemon.children(recursive=True)
                assert any("fiorito" in " ".join(process.cmdline()) for process in processes)
                game.kill()
                assert all_gone(processes)
            with terminal("-t", PROGRAM, command=ssh) as game:
                assert game.wait_for("as you left it")
                game.send("p")
                assert game.wait_for("(?s)98 left.*⚑")
            done = subprocess.run([*ssh, PROGRAM], stdin=subprocess.DEVNULL, capture_output=True)
            assert b"ssh -t" in done.stderr

    def test_a_forced_guest_gets_the_game_whatever_they_ask_for(self, tmp_path, home):
        with sshd(tmp_path, home, f"ForceCommand {PROGRAM} --guest") as (ssh, _daemon):
            with terminal("-t", "sh", command=ssh) as game:
                game.send("bq")
                assert game.ends()
        assert objects("history") == []


class TestVisit:
    def test_each_key_finds_its_own_game_after_its_client_is_killed(self, tmp_path, home):
        with sshd(tmp_path, home, *as_the_manual_says()) as (ssh, daemon):
            with terminal(command=ssh) as game:
                begin_expert(game)
                processes = daemon.children(recursive=True)
            assert all_gone(processes)
            with terminal(command=as_the_friend(ssh)) as game:
                game.send("s")
                assert game.wait_for("No games yet")
            with terminal(command=ssh) as game:
                assert game.wait_for("as you left it")
        assert objects("history") == []

    def test_a_new_connection_takes_the_game_from_one_that_went_silent(self, tmp_path, home):
        with sshd(tmp_path, home, *as_the_manual_says("--max-visitors 1")) as (ssh, _daemon):
            with terminal(command=ssh) as old:
                begin_expert(old)
                os.kill(old.pid, signal.SIGSTOP)
                time.sleep(1)
                with terminal(command=ssh) as new:
                    assert new.wait_for("as you left it")
                    (game,) = games_of_the_only_visitor(home)
                    assert game["time_ms"] == 0
                os.kill(old.pid, signal.SIGCONT)
                assert old.wait_for("moved to your newer connection")
                assert old.ends()

    def test_a_full_host_is_polite_and_an_idle_game_makes_room(self, tmp_path, home):
        with sshd(tmp_path, home, *as_the_manual_says("--max-visitors 1")) as (ssh, daemon):
            with terminal(command=ssh) as game:
                with terminal(command=as_the_friend(ssh), ready="server is full") as friend:
                    assert friend.ends()
                device = terminal_under(daemon)
                long_ago = turn_back_last_input(device, minutes=14)
                game.send("s")
                assert game.wait_for("No games yet")
                assert device.stat().st_atime > long_ago
                turn_back_last_input(device, minutes=2 * 15)
                assert game.wait_for("because it was idle")
                assert game.ends()
            with terminal(command=as_the_friend(ssh)) as friend:
                assert friend.wait_for("Beginner")

    def test_a_visitor_reaches_neither_the_host_s_files_nor_a_shell(self, tmp_path, home):
        stock(home, WON)
        (home / "settings.toml").write_text('language = "it"\nlevel = "expert"\n')
        sftp = "Subsystem sftp internal-sftp"
        with sshd(tmp_path, home, sftp, *as_the_manual_says()) as (ssh, _daemon):
            with terminal("-t", "sh", command=ssh) as game:
                assert game.wait_for("Beginner")
                game.send("\x1a\x1cs")  # These are ctrl+z and ctrl+backslash.
                assert game.wait_for("No games yet")
                game.send(f"sg{home / 'settings.toml'}\r")
                assert game.wait_for("not a share code")
                touch = [*ssh, "touch", tmp_path / "touched"]
                assert b"ssh -t" in subprocess.run(touch, input=b"", capture_output=True).stderr
                assert subprocess.run([*ssh, "-s", "sftp"], input=b"").returncode == 1
                game.send("\x1b")
                assert game.wait_for(r"(?s)\A(?!.*not a share code)")
                game.send("q")
                assert game.ends()
        assert not (tmp_path / "touched").exists()
        assert list(home.glob("visitors/*/")) == []

    def test_ctrl_z_does_nothing_even_under_a_shell_with_job_control(self):
        script = f'set -m; {PROGRAM} visit; echo "Back in the shell"'
        with terminal(command=["bash", "-c", script]) as game:
            game.send("\x1as")
            assert game.wait_for("No games yet")
            assert b"\x1b[?1049l" not in game.output

    def test_without_a_key_it_is_a_guest_and_says_so(self, tmp_path, home):
        with sshd(tmp_path, home, f"ForceCommand {PROGRAM} visit") as (ssh, _daemon):
            with terminal(command=ssh) as game:
                assert game.wait_for("(?s)With no SSH key.*guest"), game.text
                begin_expert(game)
        assert list(home.glob("**/history.sqlite3")) == []

    def test_it_needs_no_web_extra_and_speaks_the_language_that_the_host_gives(self):
        script = (
            "import sys, fiorito.cli\n"
            "sys.modules.update(aiohttp=None, textual_serve=None, textual_dev=None)\n"
            "fiorito.cli.main()"
        )
        with terminal("visit", "--lang", "it", command=[sys.executable, "-c", script]) as game:
            assert game.wait_for("(?s)Senza una chiave SSH.*ospite"), game.text


def name_from(folder, text):
    (folder / "auth").write_bytes(text.encode("latin-1"))
    return visiting.name_of_visitor(str(folder / "auth"))


@pytest.mark.parametrize("kind", ["ed25519", "ecdsa", "rsa"])
def test_a_certificate_leads_to_the_home_of_its_key(tmp_path, kind):
    authority, key = make_key(tmp_path / "authority"), make_key(tmp_path / "key", kind)
    keygen("-s", tmp_path / "authority", "-I", "friend", tmp_path / "key.pub")
    name = name_from(tmp_path, f"publickey {(tmp_path / 'key-cert.pub').read_text()}")
    assert name == name_from(tmp_path, f"password\npublickey {key}")
    assert name != name_from(tmp_path, f"publickey {authority}")


@pytest.mark.parametrize(
    "text", ["", "password\n", "publickey\n", "hostbased ssh-rsa AAAA", "\xff"]
)
def test_only_a_public_key_names_a_home(tmp_path, text):
    assert name_from(tmp_path, text) is None


@pytest.mark.parametrize("key", ["../.. ../..", "ssh-rsa-cert-v01@openssh.com A", "a \xff"])
def test_no_key_becomes_a_path(tmp_path, key):
    assert name_from(tmp_path, f"publickey {key}").isalnum()
