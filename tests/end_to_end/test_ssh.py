import getpass
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support import needs
from tests.support.program import PROGRAM, objects, terminal
from tests.support.serving import eventually, free_port, listening


@contextmanager
def sshd(folder, home, *settings):
    """Gives the command that reaches it, and the server's process."""
    daemon, ssh, port = needs.program("sshd"), needs.program("ssh"), free_port()
    for name in ("host", "user"):
        keygen = [needs.program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / name]
        subprocess.run(keygen, check=True)
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    config = [
        *(f"ListenAddress 127.0.0.1:{port}", f"HostKey {folder}/host", "PidFile none"),
        *(f"AuthorizedKeysFile {folder}/user.pub", "StrictModes no", "PasswordAuthentication no"),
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
    return eventually(lambda: not any(p.is_running() and p.status() != "zombie" for p in processes))


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX sshd")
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
