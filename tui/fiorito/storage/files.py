"""Reading and writing the files that a player names."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, BinaryIO

from fiorito.formats.content import Content, LevelFile
from fiorito.formats.grids.legend import NO_MARKS, Marks
from fiorito.formats.limits import MAX_FILE_MB, MEGABYTE, check_bytes
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import drafts
from fiorito.storage.home import HISTORY, Home

if TYPE_CHECKING:
    from fiorito.formats.recognise import Item


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Whatever goes wrong inside is reported as a sentence that begins with the file's name."""
    try:
        yield
    except FioritoError as error:
        error.args = (plain(f"{path}: {error}"),)
        raise
    except OSError as error:
        raise FioritoError(plain(f"{path}: {explain(error)}")) from None


def explain(error: OSError) -> str:
    # Windows calls a name that no file can have an invalid argument.
    bad_name = os.name == "nt" and error.errno == errno.EINVAL and error.filename
    if isinstance(error, FileNotFoundError) or bad_name:
        return _("There is no such file or folder.")
    if isinstance(error, IsADirectoryError):
        return _("This is a folder, not a file.")
    if isinstance(error, PermissionError):
        return _("Permission is denied.")
    return f"{error.strerror or error}."


def is_history(path: Path) -> bool:
    """Whether this is one of the player's history's files or lock files, under any name."""
    if (folder := Home.of_player().data) is None:
        return False
    own = [folder / f"{HISTORY}{suffix}" for suffix in ("", "-wal", "-shm", "-journal")]
    runs, real = folder / "seats", Path(os.path.realpath(path))
    if real.name in (file.name for file in own) and _same(real.parent, folder):
        return True  # It may not exist yet.
    return _same(real.parent, runs) or any(_same(path, file) for file in own + listing(runs))


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


def _refuse_history(path: Path) -> None:
    """Merely closing one of those files would drop the locks that SQLite holds on it."""
    if is_history(path):
        raise FioritoError(_("This is your history itself."))


def open_to_read(path: Path) -> BinaryIO:
    _refuse_history(path)
    if path.is_dir():  # Windows would only say that permission is denied.
        raise IsADirectoryError
    return path.open("rb")


def read_bytes(path: Path, most_mb: int = MAX_FILE_MB) -> bytes:
    with open_to_read(path) as file:
        return check_bytes(file.read(most_mb * MEGABYTE + 1), most_mb)


def read_brought(file: IO[bytes]) -> bytes:
    """Reads a file that a player has brought. A picture may be larger than the rest."""
    from fiorito import screenshots

    head = file.read(screenshots.SIGNATURE_BYTES)
    most_mb = screenshots.MAX_MB if screenshots.recognises(head) else MAX_FILE_MB
    return check_bytes(head + file.read(most_mb * MEGABYTE), most_mb)


def items_in(data: bytes, extension: str, marks: Marks, one_grid: bool = False) -> list["Item"]:
    """This is the one reader behind every door."""
    from fiorito import screenshots
    from fiorito.formats import recognise

    if screenshots.recognises(data):
        return [recognise.Item(screenshots.read(data))]
    return recognise.read_all(data, extension, marks, one_grid)


def load_all(path: Path, marks: Marks = NO_MARKS, one_grid: bool = False) -> list["Item"]:
    """A level takes its name from its file."""
    from fiorito.formats import recognise

    with naming(path), open_to_read(path) as file:
        items = items_in(read_brought(file), path.suffix.lower(), marks, one_grid)
    for at, (content, name) in enumerate(items):
        if isinstance(content, LevelFile):
            setup = replace(content.setup, name=plain(Path(name or path).stem))
            items[at] = recognise.Item(replace(content, setup=setup), name)
    return items


def load(path: Path, marks: Marks = NO_MARKS, one_grid: bool = False) -> Content:
    from fiorito.formats import recognise

    items = load_all(path, marks, one_grid)
    with naming(path):
        return recognise.first_of(items, in_a_file=True)


def create(path: Path, data: bytes, if_it_exists: str) -> None:
    """The file appears whole or not at all, and never takes the place of another."""
    check_new(path, if_it_exists)
    with naming(path):
        try:
            drafts.create(path, data)
        except FileExistsError:
            raise FioritoError(if_it_exists) from None


def check_new(path: Path, if_it_exists: str) -> None:
    with naming(path):
        _refuse_history(path)
        if os.path.lexists(path):
            raise FioritoError(if_it_exists)


def save(path: Path, data: bytes) -> None:
    """Replaces the file in one step, so that no reader ever finds half of it."""
    with naming(path):
        _refuse_history(path)
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device cannot be replaced.
            return
        target = Path(os.path.realpath(path))  # Path.resolve raises on a circle of links.
        drafts.replace(target, data)


def check_writable(path: Path) -> None:
    """Fails now, rather than after a game or a long conversion."""
    with naming(path):
        _refuse_history(path)
        if path.is_dir():
            raise IsADirectoryError
        folder = Path(os.path.realpath(path)).parent
        if not folder.is_dir():
            raise FileNotFoundError
        if not os.access(path if path.exists() else folder, os.W_OK):
            raise PermissionError


def listing(folder: Path | None) -> list[Path]:
    """The ordinary files in a folder that may be missing or unreadable."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
        return [path for path in paths if path.is_file() and not path.name.startswith(".")]
    except OSError:
        return []
