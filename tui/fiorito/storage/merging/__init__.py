"""Adds all that one player's folder holds to another's. Nothing there is removed or replaced."""

import itertools
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from fiorito.storage import files, settings
from fiorito.storage.database import FILE_NAME, Database
from fiorito.storage.home import Home
from fiorito.storage.merging import games
from fiorito.storage.merging.games import Counts

DAMAGED = "history.damaged-*"
_THEME_ENDING = re.compile(r"(\.art)?\.[^.]*$|$")


def merge(
    home: Home, folder: Path, trusted: bool, progress: Callable[[float], object] = bool
) -> Counts:
    """`folder` holds a history, settings, levels and themes, or any of them."""
    other, counts = Home(folder, folder), Counts()
    assert home.data and home.settings and home.boards and home.themes and other.settings
    if (folder / FILE_NAME).exists():
        with (
            closing(Database.for_reading(folder)) as theirs,
            closing(Database.for_adding(home.data, home.most_megabytes)) as ours,
        ):
            counts = games.merge(ours, theirs, trusted, progress)
    if other.settings.exists():
        _make(home.settings.parent)
        settings.merge(home.settings, files.read_bytes(other.settings))
    _add_files(home.boards, files.listing(other.boards))
    _add_files(home.themes, files.listing(other.themes))
    for path in sorted(folder.glob(DAMAGED)):
        if not (kept := home.data / path.name).exists():
            _make(home.data)
            files.save(kept, path.read_bytes())
    return counts


def _make(folder: Path) -> None:
    with files.naming(folder.name):
        folder.mkdir(parents=True, exist_ok=True)


def _add_files(folder: Path, paths: list[Path]) -> None:
    """Where a name is taken by something else, both are kept. A theme's files stay together."""
    groups: dict[str, dict[str, bytes]] = {}
    for path in paths:
        name = _THEME_ENDING.sub("", path.name, count=1)
        groups.setdefault(name, {})[path.name.removeprefix(name)] = files.read_bytes(path)
    for name, group in groups.items():
        _make(folder)
        there = {path.name.lower(): path for path in files.listing(folder)}
        for number in itertools.count(1):
            wanted = {
                f"{name}{f' {number}' * (number > 1)}{end}": data for end, data in group.items()
            }
            taken = {new: there[new.lower()] for new in wanted if new.lower() in there}
            if all(files.read_bytes(path) == wanted[new] for new, path in taken.items()):
                for new in wanted.keys() - taken.keys():
                    files.save(folder / new, wanted[new])
                break
