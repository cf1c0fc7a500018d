import os
import subprocess
import sys

import pytest

from fiorito import FioritoError
from fiorito.storage import files, themes
from fiorito.storage.home import Home
from fiorito.storage.settings import Settings, SettingsFile

DYING = """
import os, pathlib, sys
from fiorito.storage import files
path, left = pathlib.Path(sys.argv[1]), int(sys.argv[2])
def die_in_turn(_frame, event, _argument):
    global left
    left -= event == "c_return" and getattr(_argument, "__name__", "") in ("flush", "fsync", "link")
    if left < 0:
        os._exit(9)
sys.setprofile(die_in_turn)
files.save(path, b"whole") if sys.argv[3:] else files.create(path, b"whole", "")
"""


def test_a_file_is_whole_or_absent_wherever_the_program_dies(tmp_path):
    found = []
    for step in range(3):
        path = tmp_path / str(step)
        assert subprocess.run([sys.executable, "-c", DYING, path, str(step)]).returncode == 9
        found.append(path.read_bytes() if path.exists() else None)
    assert found == [None, None, b"whole"]


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="This Python has no unnamed files.")
@pytest.mark.parametrize("how", [[], ["save"]])
@pytest.mark.parametrize("step", "012")
def test_a_kill_leaves_no_draft(tmp_path, step, how):
    (folder := tmp_path / "out").mkdir()
    assert subprocess.run([sys.executable, "-c", DYING, folder / "a", step, *how]).returncode == 9
    assert [path.name for path in folder.iterdir()] == ["a"] * (step == "2")


@pytest.mark.parametrize("has_unnamed_files", [True, False])
def test_a_write_removes_old_drafts_and_nothing_else(home, monkeypatch, has_unnamed_files):
    if not has_unnamed_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    kept = ["a", ".fiorito-notes.tmp", ".fiorito-aaaaaaaaaaaa.tmp"]
    for name in [*kept, ".fiorito-0123456789ab.tmp"]:
        (home / name).touch(0o600)
        os.utime(home / name, None if name == kept[-1] else (0, 0))
    mode = (home / "a").stat().st_mode
    files.save(home / "a", b"new")
    assert sorted(path.name for path in home.iterdir()) == sorted(kept)
    assert ((home / "a").read_bytes(), (home / "a").stat().st_mode) == (b"new", mode)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(home, monkeypatch, has_links):
    def no_links(*_paths, **_options):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", no_links)
    files.create(longest := home / ("x" * 255), b"ours", "")
    assert longest.read_bytes() == b"ours"
    monkeypatch.setattr(os, "fsync", lambda _file: (home / "a").write_text("theirs"))
    with pytest.raises(FioritoError, match="It exists"):
        files.create(home / "a", b"ours", "It exists")
    assert (home / "a").read_text() == "theirs"
    assert sorted(home.iterdir()) == [home / "a", longest]


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"dark = {number}"
            for number in ("9" * 5000, "0x" + "f" * 5000, "[-" + "9_" * 5000 + "9]")
        ),
        "a." * 100_000 + "a = 1",
    ],
    ids=lambda line: line[:12],
)
def test_a_huge_number_or_key_in_toml_gets_a_sentence(home, line):
    (home / "themes").mkdir()
    (home / "themes/big.tcss").touch()
    for name in ("themes/big.toml", "settings.toml"):
        (home / name).write_text(f"# {'9' * 5000}{'.' * 200}\n{line}")
    with pytest.raises(FioritoError, match=r"big\.toml is not valid TOML: line 2 has too long"):
        themes.find(Home(home), "big")
    told = []
    assert SettingsFile(home / "settings.toml", told.append).now == Settings()
    assert "line 2 has too long a number or key" in told[0]


@pytest.mark.parametrize("line", ["$background: rgb(N,0,0);", "Screen { width: N; }"])
def test_a_huge_number_in_a_stylesheet_gets_a_sentence(home, line):
    (home / "themes").mkdir()
    (home / "themes/big.tcss").write_text(f"/* N */\n{line}".replace("N", "9" * 5000))
    with pytest.raises(FioritoError, match=r"big\.tcss: The number on line 2 is too large"):
        themes.find(Home(home), "big")
