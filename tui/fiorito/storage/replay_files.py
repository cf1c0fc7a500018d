"""The replays in files, folders, zips and EVFS sets, read one at a time."""

import os
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from fiorito import screenshots
from fiorito.formats import archives, recognise, unread
from fiorito.formats.binary import too_new
from fiorito.formats.content import as_replay
from fiorito.formats.limits import MAX_FILE_MB, MEGABYTE, check_bytes
from fiorito.formats.replays import evf, own_replay, rawvf, rmv
from fiorito.formats.text import decode, plain
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.language import _
from fiorito.storage import files

MOST_IN_AN_ARCHIVE = 1_000_000
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_HEAD_BYTES = 4096
_LAST_LIKELY_EVF = evf.NEWEST + 10
"""EVF has no signature, so only its first byte tells a future version from noise."""


class Found(NamedTuple):
    name: str
    replay: Replay | str
    """This is the game, or the reason why the file gave none."""
    done: int
    """This counts the bytes of the files that have been gone through so far."""


class ReplayFiles:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = list(paths)

    def total_bytes(self) -> int:
        return sum(_size(path) for path, _trouble in self._walk())

    def __iter__(self) -> Iterator[Found]:
        done = 0
        for path, trouble in self._walk():
            size = _size(path)
            for name, replay, at in [(path, trouble, size)] if trouble else _read(path, size):
                yield Found(plain(name), replay, done + at)
            done += size

    def _walk(self) -> Iterator[tuple[str, str]]:
        """Yields each file, or a path with the reason why it cannot be read."""
        for named in self._paths:
            if os.path.isdir(named):  # noqa: PTH112 (Path's own can raise)
                found_there = _in_folder(named)
                yield from (found for found in found_there if not files.is_history(Path(found[0])))
            else:
                yield named, ""


def _in_folder(top: str) -> Iterator[tuple[str, str]]:
    """Hidden files and pipes are passed over. A folder that links lead back to is entered once."""
    folders, seen = [top], set[str]()
    while folders:
        folder, inner = folders.pop(), []
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        try:
            names = sorted(os.listdir(folder))  # noqa: PTH208 (a Path for each would take more memory)
        except OSError as error:
            yield folder, files.explain(error)
            continue
        for name in names:
            path = os.path.join(folder, name)  # noqa: PTH118
            if name.startswith(".") or name.lower() in _CLUTTER:
                continue
            if os.path.isdir(path):  # noqa: PTH112
                inner.append(path)
            elif os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113
                yield path, ""
        folders += reversed(inner)


def _size(path: str) -> int:
    try:
        return Path(path).stat().st_size
    except OSError:
        return 0


def _read(path: str, size: int) -> Iterator[Found]:
    try:
        with files.open_to_read(Path(path)) as opened:
            yield from inside(path, opened if opened.seekable() else BytesIO(_whole(opened)), size)
    except FioritoError as error:
        yield Found(path, str(error), size)
    except OSError as error:
        yield Found(path, files.explain(error), size)


def inside(name: str, file: IO[bytes], size: int) -> Iterator[Found]:
    """Yields each game of one file, with how far into the file it ends."""
    if not archives.recognises(file):
        yield Found(name, _replay(name, _whole(file)), size)
        return
    unread.refuse_known(file.read(300))
    file.seek(0)
    for member, data in archives.members(file, MOST_IN_AN_ARCHIVE):
        replay = _replay(member, data) if isinstance(data, bytes) else str(data)
        yield Found(f"{name}/{member}", replay, min(file.tell(), size))


def _whole(file: IO[bytes]) -> bytes:
    return check_bytes(file.read(MAX_FILE_MB * MEGABYTE + 1))


def _replay(name: str, data: bytes) -> Replay | str:
    if archives.recognises(BytesIO(data)):
        return _("It is an archive inside an archive: unzip it first.")
    if screenshots.recognises(data):
        return _("This is a picture, not a replay.")
    extension = PurePosixPath(name).suffix.lower()
    try:
        # Only an archive holds several replays, so the first item tells what the file is.
        content = recognise.read_all(data, extension)[0].content
        if isinstance(content, FioritoError):
            raise content
        replay = as_replay(content)
    except FioritoError as error:
        return _why_refused(data, extension, error)
    return _("No cell was opened in this game.") if replay.game.first_cell is None else replay


def _why_refused(data: bytes, extension: str, error: FioritoError) -> str:
    """The reader also tries boards and positions, whose faults are beside the point here."""
    head = decode(data[:_HEAD_BYTES])
    is_text = head.strip() and not _BINARY.search(head) and not data.startswith(rmv.SIGNATURE)
    if is_text and not (own_replay.recognises(head) or rawvf.recognises(decode(data).encode())):
        return _("This text is not a replay.")
    misnamed = (extension == ".rmv" and not data.startswith(rmv.SIGNATURE)) or (
        extension == ".evf" and data[:1] > bytes([_LAST_LIKELY_EVF])
    )
    if misnamed and str(error).endswith(str(too_new())):
        return _("This is not a replay, though it is named like one.")
    return str(error)
