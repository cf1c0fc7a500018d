"""A file is written as a draft, and gets its name only when it is whole.

On Linux a draft has no name at all, so it vanishes however the program ends. Elsewhere it has a
hidden name, and one that a kill left behind is removed at the next write to its folder.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_HIDDEN_NAMES = f".fiorito-{'[0-9a-f]' * 12}.tmp"
_SECONDS_TO_WRITE = 60
"""A younger draft may belong to another copy of the program, which is still writing it."""


def create(path: Path, data: bytes) -> None:
    """Raises FileExistsError even if the other file is a moment old."""
    with _draft_beside(path) as draft:
        if not _write_unnamed(path, data):
            _write_named(draft, data)
            try:
                os.link(draft, path)
            except OSError:  # Some disks, such as FAT, have no links.
                if os.path.lexists(path):
                    raise FileExistsError from None
                draft.rename(path)


def replace(path: Path, data: bytes) -> None:
    """The new file keeps the permissions of the old one."""
    with _draft_beside(path) as draft:
        with suppress(FileExistsError):
            if not path.exists() and _write_unnamed(path, data):
                return
        # Only a rename can replace a file, so the draft needs a name for an instant.
        if not _write_unnamed(draft, data):
            _write_named(draft, data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Writes a file that is too large to hold in memory, and that only its owner may read."""
    with _draft_beside(path) as draft:
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            _fill(file, b"")
        draft.replace(path)


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    _remove_old(path.parent)
    draft = path.with_name(f".fiorito-{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _write_unnamed(path: Path, data: bytes) -> bool:
    """Writes a file and then names it. Returns False if the system or the disk cannot."""
    if not hasattr(os, "O_TMPFILE"):
        return False
    try:
        with os.fdopen(os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file:
            _fill(file, data)
            # Python follows the link in /proc only when it is given a src_dir_fd.
            os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
    except FileExistsError:
        raise
    except OSError:
        return False
    return True


def _write_named(draft: Path, data: bytes) -> None:
    with draft.open("xb") as file:
        _fill(file, data)


def _fill(file: BinaryIO, data: bytes) -> None:
    """The data is on the disk before the file gets its name, in case the power fails."""
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def _remove_old(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(_HIDDEN_NAMES):
            if time.time() - draft.lstat().st_mtime > _SECONDS_TO_WRITE:
                draft.unlink()
