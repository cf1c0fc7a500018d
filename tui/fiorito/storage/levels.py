"""The levels on offer: the built-in ones, then the player's own."""

from dataclasses import replace
from pathlib import Path

from fiorito.formats.level_file import LevelFile
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.home import Home, built_in

STANDARD = ("beginner", "intermediate", "expert")


def paths(home: Home) -> dict[str, Path]:
    """Level files by name. A player's file may replace any but the three standard levels."""
    folder = built_in("boards")
    standard = {name: folder / f"{name}.txt" for name in STANDARD}
    found = dict(standard)
    found |= {path.stem: path for path in files.listing(folder) if path.suffix == ".txt"}
    for path in files.listing(home.boards):
        name = plain(path.stem).lower()
        if name in standard:
            name += plain(path.suffix).lower() or "*"
        found[name] = path
    return found


def load(name: str, path: Path) -> LevelFile:
    content = files.load(path)
    if isinstance(content, Setup):
        content = LevelFile(content)
    return replace(content, setup=replace(content.setup, name=name))


def find(home: Home, name: str) -> LevelFile:
    known = paths(home)
    name = name.strip().lower()
    if name not in known:
        message = _("There is no level called {name!r}. The levels are: {known}.")
        raise FioritoError(message.format(name=name[:40], known=", ".join(known)))
    return load(name, known[name])
