"""The themes on offer: the built-in ones, then the player's own."""

from pathlib import Path

from fiorito.formats import theme
from fiorito.formats.text import decode, plain
from fiorito.formats.theme import Theme
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.home import Home, built_in

DEFAULT = "prato"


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
    return load(path, default())


def load(path: Path, base: Theme) -> Theme:
    options = path.with_suffix(".toml")
    with files.naming(path.name):
        return theme.read(
            plain(path.stem).lower(),
            decode(files.read_bytes(path, most_mb=1)),
            decode(files.read_bytes(options, most_mb=1)) if options.is_file() else "",
            base,
        )
