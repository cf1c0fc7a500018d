"""What visitors make on a host, and how to see that it is all still there."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from fiorito import Size
from fiorito.controller.analysis_board.edits import all_covered
from fiorito.game.skill import Skill
from fiorito.storage import levels
from fiorito.storage.database import FILE_NAME
from fiorito.storage.progress import Answer, Progress, Recall, Schedule
from tests.support.fields import GARDEN, board
from tests.support.stored import WON, store

_DAY = date(2026, 1, 1)
_SCHEDULE = Schedule(_DAY, Recall(_DAY, 1, 1), None)


def _progress(player):
    return Progress(player.history.database)


MAKING = {
    "a game": lambda player, _n: store(player, WON),
    "a lesson": lambda player, n: _progress(player).set_lesson_place(f"lesson {n}", 1),
    "a drill": lambda player, n: _progress(player).add_answer(
        next(iter(Skill)), None, Answer(_DAY, True, n), lambda *_: _SCHEDULE
    ),
    "a sprint": lambda player, n: _progress(player).add_sprint(n),
    "a position": lambda player, n: player.analysis_board.position.change(
        all_covered(Size(10 + n, 9))
    ),
    "a setting": lambda player, n: player.settings_file.change(theme=f"theme {n}"),
    "a level": lambda player, n: levels.add(player.home, f"level {n}", board(*GARDEN), 18),
}
"""Each takes a player, and a number that makes the thing differ from the last of its kind."""


def folder_of(home, number):
    return home / "visitors" / f"{number:x}".rjust(3, "0").ljust(32, "f")


def disk_with(free_mb, total_mb=100_000):
    usage = SimpleNamespace(free=free_mb << 20, total=total_mb << 20)
    return patch("shutil.disk_usage", return_value=usage)


def rows_in(folder):
    """Names the files and the rows. It reads a copy, so that SQLite tidies up nothing."""
    found = {path.name for path in [*folder.glob("*.toml"), *folder.glob("boards/*.txt")]}
    with tempfile.TemporaryDirectory() as scratch:
        for path in (folder / FILE_NAME, folder / f"{FILE_NAME}-wal"):
            if path.exists():
                shutil.copy(path, scratch)
        with closing(sqlite3.connect(Path(scratch, FILE_NAME))) as history:
            keys = history.execute(
                "SELECT t.name, group_concat(c.name) FROM sqlite_master AS t, "
                "pragma_table_info(t.name) AS c WHERE t.type = 'table' AND pk GROUP BY t.name"
            ).fetchall()
            for table, key in keys:
                found |= set(history.execute(f"SELECT '{table}', {key} FROM {table}"))
    return {row for row in found if row[0] != "memory" or not row[1].startswith(("level", "left"))}


def short_disk_for_programs(folder):
    """Returns the variable under which any Python program finds the disk nearly full."""
    (folder / "sitecustomize.py").write_text(
        "import shutil, types\n"
        "shutil.disk_usage = lambda path: types.SimpleNamespace(free=1 << 20, total=1 << 40)\n"
    )
    return {"PYTHONPATH": str(folder)}
