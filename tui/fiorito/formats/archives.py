"""A zip, or an EVFS set of replays, is read one file at a time."""

import re
from collections.abc import Iterator
from io import SEEK_END, BytesIO
from typing import IO, TypeAlias

from fiorito.formats.binary import cut_short, name_of, reading
from fiorito.formats.limits import MAX_FILE_MB, MEGABYTE, too_large
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _

Member: TypeAlias = tuple[str, bytes | FioritoError]
"""This is a file's name, and its bytes or the reason why they cannot be had."""

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_LONGEST_NAME = 1000
# EVFS has no signature: its version, a length, the first game's name, size and version must fit.
_EVFS = re.compile(rb"\x00..[^\x00-\x1f]{0,%d}\x00(\x00...)[\x00-\x04]" % _LONGEST_NAME, re.DOTALL)
_SHORTEST_EVF = 20
_ENCRYPTED = 1


def recognises(file: IO[bytes]) -> bool:
    """The file must be seekable, and is left at its start."""
    length = file.seek(0, SEEK_END)
    file.seek(0)
    head = file.read(2 * _LONGEST_NAME)
    file.seek(0)
    if first := _EVFS.match(head):
        return _SHORTEST_EVF <= int.from_bytes(first[1]) <= length - first.end(1)
    return head.startswith(_ZIP)


def refuse_a_cut_set(data: bytes, extension: str) -> None:
    """A set that ends inside its first game is not recognised, and begins like an old EVF."""
    if extension == ".evfs" or ((first := _EVFS.match(data)) and b".evf\0" in first[0]):
        with reading("EVFS"):
            raise cut_short()


def members(file: IO[bytes], most: int) -> Iterator[Member]:
    """Yields each file in the archive, holding only one, of at most MAX_FILE_MB, at a time.

    A file that cannot be unpacked comes with an error in place of its bytes, and the rest follow.
    An error is raised only if the archive itself is unreadable, or on reaching a file past `most`.
    """
    is_zip = file.read(4) in _ZIP
    file.seek(0)
    for count, member in enumerate(_zipped(file) if is_zip else _evfs(file), 1):
        if count > most:
            raise FioritoError(_("It holds too many files: the limit is {most}.").format(most=most))
        yield member


def _evfs(file: IO[bytes]) -> Iterator[Member]:
    length = file.seek(0, SEEK_END)
    file.seek(1)
    checksum = int.from_bytes(file.read(2))
    while (start := file.tell()) < length:
        raw_name, found, rest = file.read(_LONGEST_NAME + 5).partition(b"\0")
        name, size = name_of(raw_name), int.from_bytes(rest[:4])
        end = file.seek(start + len(raw_name) + 5) + size
        if not found or end > length:  # Nothing says where a later game would begin.
            yield name, cut_short()
            return
        yield name, too_large() if size > MAX_FILE_MB * MEGABYTE else file.read(size)
        file.seek(end + checksum)


def _zipped(file: IO[bytes]) -> Iterator[Member]:
    """Folders and hidden files are passed over, and a set of replays gives each of its games."""
    import zipfile
    import zlib

    damage = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, ValueError)

    def unpacked(entry: zipfile.ZipInfo) -> bytes | FioritoError:
        if entry.flag_bits & _ENCRYPTED:
            return FioritoError(_("It is locked with a password: unzip it first."))
        if entry.file_size > MAX_FILE_MB * MEGABYTE:
            return too_large()
        # The other methods would unpack without limit, whatever size the entry claims.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return FioritoError(_("It is packed by an unusual method: unzip it first."))
        try:
            with archive.open(entry) as inside:
                return inside.read(entry.file_size + 1)
        except (*damage, NotImplementedError):
            return FioritoError(_("It is cut short or damaged."))

    with reading("zip"):
        try:
            archive = zipfile.ZipFile(file)
        except (*damage, NotImplementedError):
            raise FioritoError(_("It is cut short or damaged.")) from None
    with archive:
        for entry in archive.infolist():
            if _is_clutter(entry.filename):
                continue
            name, data = plain(entry.filename[-_LONGEST_NAME:]), unpacked(entry)
            if isinstance(data, bytes) and data[:1] == b"\0" and recognises(games := BytesIO(data)):
                yield from ((f"{name}/{inner}", game) for inner, game in _evfs(games))
            else:
                yield name, data


def _is_clutter(path: str) -> bool:
    *folders, name = path.replace("\\", "/").split("/")
    hidden = name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini")
    return hidden or not name or "__MACOSX" in folders
