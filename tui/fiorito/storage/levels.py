"""The levels on offer: the built-in ones, then the player's own."""

from dataclasses import replace
from pathlib import Path

from fiorito.formats import level_file
from fiorito.formats.content import as_level
from fiorito.formats.level_file import LevelFile
from fiorito.formats.text import decode, plain
from fiorito.game.errors import FioritoError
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
    if path.parent == built_in("boards"):  # Known to be a level, which spares loading every reader.
        content = level_file.read(decode(path.read_bytes()))
    else:
        content = as_level(files.load(path))
    return replace(content, setup=replace(content.setup, name=name))


def find(home: Home, name: str) -> LevelFile:
    known = paths(home)
    name = name.strip().lower()
    if name not in known:
        message = _("There is no level called {name!r}. The levels are: {known}.")
        raise FioritoError(message.format(name=name[:40], known=", ".join(known)))
    return load(name, known[name])
