"""Reading and writing the files that a player names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from fiorito.formats.content import Content
from fiorito.formats.level_file import LevelFile
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _

MEGABYTE = 1 << 20
MAX_FILE_MB = 16


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Whatever goes wrong inside is reported as a sentence that begins with the file's name."""
    try:
        yield
    except FioritoError as error:
        raise FioritoError(plain(f"{path}: {error}")) from None
    except OSError as error:
        raise FioritoError(plain(f"{path}: {explain(error)}")) from None


def explain(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("There is no such file or folder.")
    if isinstance(error, IsADirectoryError):
        return _("This is a folder, not a file.")
    if isinstance(error, PermissionError):
        return _("Permission is denied.")
    return f"{error.strerror or error}."


def read_bytes(path: Path, most_mb: int = MAX_FILE_MB) -> bytes:
    with path.open("rb") as file:
        data = file.read(most_mb * MEGABYTE + 1)
    if len(data) > most_mb * MEGABYTE:
        raise FioritoError(_("The file is too large: the limit is {most} MB.").format(most=most_mb))
    return data


def load(path: Path) -> Content:
    from fiorito.formats import recognise

    with naming(path):
        content = recognise.read(read_bytes(path), path.suffix.lower())
    if isinstance(content, LevelFile):
        return replace(content, setup=replace(content.setup, name=plain(path.stem)))
    return content


def create(path: Path, data: bytes, if_it_exists: str) -> None:
    """Never overwrites, even if another program makes the file at the same moment."""
    with naming(path):
        try:
            path.open("xb").close()
        except FileExistsError:
            raise FioritoError(if_it_exists) from None
    try:
        save(path, data)
    except FioritoError:
        path.unlink()
        raise


def save(path: Path, data: bytes) -> None:
    """Replaces the file in one step, so that no reader ever finds half of it."""
    with naming(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device cannot be replaced.
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fails now, rather than in the middle of a game."""
    with naming(path):
        if path.is_dir():
            raise IsADirectoryError
        if not path.resolve().parent.is_dir():
            raise FileNotFoundError
        if not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
            raise PermissionError


def listing(folder: Path | None) -> list[Path]:
    """The ordinary files in a folder that may be missing or unreadable."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
        return [path for path in paths if path.is_file() and not path.name.startswith(".")]
    except OSError:
        return []
