"""Real browsers, a real sshd and real proxies, all on one host."""

import os
import re
import subprocess
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

import pytest

from fiorito.formats.exports import export
from tests.end_to_end.test_ssh import as_the_friend, as_the_manual_says, begin_expert, sshd
from tests.support import needs
from tests.support.program import objects, run, terminal
from tests.support.serving import free_port, listening, server
from tests.support.stored import LOST, WON, player_at, stock
from tests.test_docs import blocks
from tests.web.tab import Tab

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX sshd or proxy")
A_CODE = r"[2-9A-Z]{4}-[2-9A-Z]{4}"


def choose(tab, command, words):
    tab.page.keyboard.press("Control+p")
    tab.sees("Search for")
    tab.page.keyboard.type(f"{command}\n")
    tab.sees(words)


@posix
@pytest.mark.long(keep=1)
def test_two_browsers_and_a_key_become_one_member_while_a_stranger_plays(chromium, home, tmp_path):
    with server() as served, sshd(tmp_path, home, *as_the_manual_says()) as (ssh, _daemon):
        laptop = Tab(chromium, f"{served.url}/?club", first="Choose the name")
        laptop.page.keyboard.type("<b>Anna\n")
        laptop.sees("Best times")
        laptop.page.keyboard.press("Escape")
        laptop.until(lambda: "Best times" not in laptop.screen.text)
        phone = Tab(chromium, served.url)
        for tab in (laptop, phone):
            tab.begin()
        with terminal(command=ssh) as key, terminal(command=as_the_friend(ssh)) as stranger:
            for game in (key, stranger):
                begin_expert(game)
            choose(laptop, "devices", "Show a code")
            laptop.page.keyboard.press("Enter")
            laptop.until(lambda: re.search(A_CODE, laptop.screen.text))
            choose(phone, "devices", "Show a code")
            phone.page.keyboard.press("ArrowDown")
            phone.page.keyboard.type("\n" + re.search(A_CODE, laptop.screen.text)[0] + "\n")
            phone.sees("linked")
            laptop.sees("is linked")
            key.send("\x10devices\r")
            assert key.wait_for("Show a code")
            key.send("j\r" + run("club", "link", "<B>anna").stdout.strip() + "\r")
            assert key.wait_for(r"devices\s+are\s+linked", 30), key.text
            key.send("\x10devices\r")
            assert key.wait_for("(?s)This device: SSH.*Chrome, Linux.*<b>Anna"), key.text
        (member,) = objects("club", "members")
        assert member["games"] == 3
        run("club", "remove", member["name"])  # A member's backup has no game under way.
        passed = [
            subprocess.run([*client, "backup"], input=b"", capture_output=True, check=True).stdout
            for client in (ssh, as_the_friend(ssh))
        ]
        for data, games in zip(passed, (3, 1), strict=True):
            (path := tmp_path / f"{games}.zip").write_bytes(data)
            env = os.environ | {"FIORITO_HOME": str(tmp_path / str(games))}
            assert f"added: {games}." in run("restore", path, env=env).stdout
        done = subprocess.run([*ssh, "restore"], input=passed[0], capture_output=True)
        assert b"added: 0. Already there: 3." in done.stderr
    assert laptop.errors == phone.errors == []


def test_files_are_chosen_or_dropped_and_a_backup_is_downloaded(chromium, home, tmp_path):
    stock(own := tmp_path / "own", WON, LOST)
    env = os.environ | {"FIORITO_HOME": str(own)}
    history = player_at(own).history
    won, lost = (export(history.study(id), ".evf") for id in (1, 2))
    history.database.close()
    with ZipFile(replays := BytesIO(), "w") as archive:
        archive.writestr("lost.evf", lost)
        archive.writestr("padding.bin", os.urandom(400_000))
    run("backup", tmp_path / "own.zip", env=env)
    with server("--max-megabytes", 2) as served:
        tab = Tab(chromium, served.url)
        tab.drop("won.evf", won)
        tab.sees("Keep")
        tab.page.keyboard.press("a")
        tab.sees("now in your history")
        tab.drop("replays.zip", replays.getvalue())
        tab.sees("Add to your games?")
        tab.page.keyboard.press("Enter")
        tab.sees("Imported: 1.")
        tab.drop("huge.zip", bytes(3 << 20))
        tab.sees("huge.zip: The file is too large")
        choose(tab, "devices", "Show a code")
        with tab.page.expect_file_chooser() as asked:
            tab.page.keyboard.type("jjjj\n")
        assert tab.page.get_by_text("Choose a file").is_visible()
        asked.value.set_files(tmp_path / "own.zip")
        tab.sees("own.zip is a backup")
        tab.page.keyboard.press("Enter")
        tab.sees("Games added")
        choose(tab, "devices", "Show a code")
        with tab.page.expect_download() as download:
            tab.page.keyboard.type("jjj\n")
        download.value.save_as(tmp_path / "back.zip")
    assert "added: 0. Already there: 2." in run("restore", tmp_path / "back.zip", env=env).stdout
    assert tab.errors == []


@contextmanager
def proxy(name, folder, port, behind):
    """Runs the manual's own block, with a certificate made for the test."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    making = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=game.test"
    making = [needs.program("openssl"), *making.split(), "-keyout", key, "-out", certificate]
    subprocess.run(making, check=True, capture_output=True)
    block = blocks("hosting.md", name)[0].replace("127.0.0.1:8000", f"127.0.0.1:{behind}")
    if name == "caddy":
        own = f"https://game.test:{port} {{\nbind 127.0.0.1\ntls {certificate} {key}"
        config = "{\nadmin off\nauto_https off\n}\n" + block.replace("example.org {", own)
        command = ["run", "--adapter", "caddyfile", "--config", folder / "config.txt"]
    else:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        config = f"""daemon off; master_process off; pid {folder}/pid; events {{}}
            http {{ access_log off; {"".join(f"{kind}_temp_path {folder};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port} ssl; ssl_certificate {certificate};
            ssl_certificate_key {key}; {block} }} }}"""
        command = ["-e", "stderr", "-c", folder / "config.txt"]
    (folder / "config.txt").write_text(config)
    env = os.environ | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with listening([needs.program(name), *command], port, env=env):
        yield


@posix
@pytest.mark.parametrize("name", ["nginx", "caddy"])
@pytest.mark.long(keep=1)
def test_the_manual_s_proxy_serves_https_under_a_prefix(chromium, home, tmp_path, name):
    url = f"https://game.test:{(port := free_port())}/fiorito"
    with server("--url", url) as served, proxy(name, tmp_path, port, served.port):
        tab = Tab(chromium, url, ignore_https_errors=True)
        tab.begin()
        tab.reload()
        tab.sees("as you left it")
        (cookie,) = tab.page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/fiorito")
        choose(tab, "devices", "Show a code")
        with tab.page.expect_download() as download:
            tab.page.keyboard.type("jjj\n")
        assert "history.sqlite3" in ZipFile(download.value.path()).namelist()
    assert all(request.startswith(url) for request in tab.requests)
