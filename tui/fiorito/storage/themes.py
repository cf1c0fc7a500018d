"""The themes on offer: the built-in ones, then the player's own."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from fiorito.formats.player import art, theme
from fiorito.formats.player.theme import Theme
from fiorito.formats.text import decode, plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.home import Home, built_in

DEFAULT = "prato"
WITH_MINES = "classic"
_ART = ".art.toml"


def paths(home: Home) -> dict[str, Path]:
    folder = built_in("themes")
    found = [folder / f"{DEFAULT}.tcss", *files.listing(folder), *files.listing(home.themes)]
    return {plain(path.stem).lower(): path for path in found if path.suffix.lower() == ".tcss"}


def default() -> Theme:
    return load(built_in("themes") / f"{DEFAULT}.tcss", Theme())


def find(home: Home, name: str) -> Theme:
    known = paths(home)
    path = known.get(name.strip().lower())
    if path is None:
        message = _("There is no theme called {name!r}. The themes are: {known}.")
        raise FioritoError(message.format(name=name[:40], known=", ".join(known)))
    found, pictures = load(path, default()), path.with_suffix(_ART)
    # The default's pictures are many, and a first frame has no use for them.
    if pictures.is_file() and path != built_in("themes") / f"{DEFAULT}.tcss":
        return replace(found, art=_read_art(pictures, found))
    return found


@cache
def built_in_art(name: str) -> art.Art:
    return _read_art(built_in("themes") / f"{name}{_ART}", default())


def _read_art(path: Path, owner: Theme) -> art.Art:
    with files.naming(path.name):
        return art.read(decode(files.read_bytes(path, most_mb=1)), owner.variables)


def load(path: Path, base: Theme) -> Theme:
    options = path.with_suffix(".toml")
    with files.naming(path.name):
        return theme.read(
            plain(path.stem).lower(),
            decode(files.read_bytes(path, most_mb=1)),
            decode(files.read_bytes(options, most_mb=1)) if options.is_file() else "",
            base,
        )
