import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.program import terminal

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_and_runs_from_any_folder(tmp_path, monkeypatch):
    source, site = tmp_path / "source", tmp_path / "site"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "tests", "*venv*")
    shutil.copytree(ROOT, source, ignore=skipped)
    expected = {
        prefix + path.relative_to(source / folder).as_posix()
        for folder, prefix in {
            "tui": "",
            "themes": "fiorito/themes/",
            "boards": "fiorito/boards/",
        }.items()
        for path in (source / folder).rglob("*.*")
    }
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name
    } == expected

    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", site, wheel]
    subprocess.run(install, check=True, capture_output=True)
    monkeypatch.chdir(tmp_path / "home")
    # With -S no .pth file is read, so the editable install of the sources is out of reach.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    command = (sys.executable, "-S", str(site / "bin/fiorito-tui"))
    search = os.pathsep.join([str(site), *libraries])
    with terminal(
        "--level", "giardino", "--theme", "classic", command=command, PYTHONPATH=search
    ) as game:
        assert game.wait_for("═ Giardino ═")
        game.send("?")
        assert game.wait_for("hides no mine")
