"""The levels on offer: the built-in ones, then the player's own."""

import re
from dataclasses import replace
from pathlib import Path

from fiorito.formats.boards import level_file
from fiorito.formats.content import LevelFile, as_level
from fiorito.formats.text import decode, plain
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell
from fiorito.language import N_, _
from fiorito.storage import files
from fiorito.storage.home import Home, built_in

STANDARD = ("beginner", "intermediate", "expert")
_NAME = re.compile(r"\w[\w -]{0,29}")
MOST_FOR_A_VISITOR = 50
_TAKEN = N_("There is already a level of that name: choose another.")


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
        text = decode(path.read_bytes())
        is_outline = level_file.recognises_outline(text)
        content = level_file.read_outline(text) if is_outline else level_file.read(text)
    else:
        content = as_level(files.load(path, one_grid=True))
    return replace(content, setup=replace(content.setup, name=name))


class NameTaken(FioritoError):
    """One of the player's own levels has this name, and they may choose to replace it."""


def is_own(home: Home, name: str) -> bool:
    return name in (known := paths(home)) and known[name].parent == home.boards


def add(home: Home, name: str, board: Board, first: Cell, replacing: bool = False) -> str:
    """Saves a board among the player's levels, and returns the name that it is listed under."""
    from fiorito.formats.boards import share_code

    data, name = f"{share_code.write(board, first)}\n".encode(), _proper(name)
    if home.boards is None:
        raise FioritoError(_("A guest has nowhere to keep levels."))
    if is_own(home, name):
        if not replacing:
            raise NameTaken(_("You have a level called {name}.").format(name=name))
        files.save(paths(home)[name], data)
        return name
    _check_free(home, name)
    if home.most_megabytes and len(files.listing(home.boards)) >= MOST_FOR_A_VISITOR:
        message = _("A visitor can keep {most} levels. Share this one by its link instead.")
        raise FioritoError(message.format(most=MOST_FOR_A_VISITOR))
    with files.naming(home.boards):
        home.boards.mkdir(parents=True, exist_ok=True)
    files.create(home.boards / f"{name}.txt", data, _(_TAKEN))
    return name


def rename(home: Home, old: str, new: str) -> str:
    """Returns the name that the level is now listed under."""
    if (new := _proper(new)) != old:
        path = _own_path(home, old)
        _check_free(home, new)
        files.check_new(target := path.with_name(new + path.suffix), _(_TAKEN))
        with files.naming(path):
            path.rename(target)
    return new


def delete(home: Home, name: str) -> None:
    with files.naming(path := _own_path(home, name)):
        path.unlink()


def _own_path(home: Home, name: str) -> Path:
    if not is_own(home, name):
        raise FioritoError(_("That level is no longer among your own."))
    return paths(home)[name]


def _proper(typed: str) -> str:
    if not _NAME.fullmatch(name := " ".join(typed.lower().split())):
        raise FioritoError(_("A level's name takes up to 30 letters, digits, spaces and dashes."))
    return name


def _check_free(home: Home, name: str) -> None:
    if name in paths(home):
        raise FioritoError(_(_TAKEN))


def find(home: Home, name: str) -> LevelFile:
    known = paths(home)
    name = name.strip().lower()
    if name not in known:
        message = _("There is no level called {name!r}. The levels are: {known}.")
        raise FioritoError(message.format(name=name[:40], known=", ".join(known)))
    return load(name, known[name])
