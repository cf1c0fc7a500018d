"""Restores a backup. All of it is unpacked and checked before anything is changed."""

import json
import re
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fiorito.formats.limits import MAX_FILE_MB, MEGABYTE
from fiorito.formats.text import plain
from fiorito.formats.unread import BACKUP_MARK
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files, levels, merging, schema
from fiorito.storage.backups.writing import VERSION
from fiorito.storage.database import FILE_NAME
from fiorito.storage.home import Home
from fiorito.storage.host import club, devices, folders
from fiorito.storage.host.folders import Host
from fiorito.storage.merging.games import Counts

_OF_A_PLAYER = (
    r"history\.sqlite3|history\.damaged-\d+\.sqlite3(-wal|-shm)?|settings\.toml"
    r"|(boards|themes)/[^./\\:\0][^/\\:\0]{0,250}"
)
_OF_A_HOST = (
    rf"visitors/{folders.NAME}/({_OF_A_PLAYER}|{'|'.join(map(re.escape, folders.NOTES))})"
    rf"|host/devices/{folders.NAME}|host/keys\.json|club\.sqlite3"
)
"""No other name is unpacked, so none can lead out of the folder."""
_IS_DATABASE = re.compile(r"(visitors/\w+/)?(history|club)\.[^/]*")
_MOST_FILES, _MOST_MB_A_HISTORY = 1_000_000, 20_000
_TIGHTEST_PACKING = 200
"""A large history packs to about a quarter, so one that packs this much smaller is none."""
_DAMAGE = (BadZipFile, zlib.error, EOFError, OverflowError, NotImplementedError, RuntimeError)


def restore(home: Home, file: IO[bytes], progress: Callable[[float], object] = bool) -> Counts:
    """A visitor's home takes only a player's own files, and nothing of a host's."""
    with TemporaryDirectory(prefix="fiorito-") as scratch:
        unpacked = Path(scratch)
        try:
            with ZipFile(file) as archive:
                _unpack(archive, _wanted(archive, home), unpacked)
        except FioritoError:
            raise
        except (*_DAMAGE, ValueError):
            raise _damaged() from None
        for path in [*unpacked.glob(FILE_NAME), *unpacked.glob(f"visitors/*/{FILE_NAME}")]:
            _check_history(path)
        backed_up = Host(unpacked)
        _check_host(backed_up)
        counts = merging.merge(home, unpacked, trusted=False, progress=progress)
        return counts.plus(_restore_host(Host(home.needed_data()), backed_up))


def _damaged() -> FioritoError:
    return FioritoError(_("This is not a backup, or it is cut short or damaged."))


def _newer() -> FioritoError:
    return FioritoError(_("This backup is from a newer version. Please upgrade."))


def _wanted(archive: ZipFile, home: Home) -> list[ZipInfo]:
    if BACKUP_MARK not in archive.namelist():
        raise FioritoError(_("This zip is not a backup. To add replays, import it."))
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise _damaged()  # The other methods would unpack without limit.
    with archive.open(BACKUP_MARK) as mark:
        match json.loads(mark.read(1000)):
            case {"version": int(version)} if version > VERSION:
                raise _newer()
            case {"version": int()}:
                entries = [entry for entry in entries if entry.filename != BACKUP_MARK]
            case _:
                raise _damaged()
    for entry in entries:
        if not re.fullmatch(f"{_OF_A_PLAYER}|{_OF_A_HOST}", entry.filename):
            message = _("It holds a name that no backup has: {name}")
            raise FioritoError(message.format(name=plain(entry.filename[:100])))
    if home.most_megabytes:
        names = [entry.filename for entry in entries]
        if FILE_NAME not in names and any(name.startswith("visitors/") for name in names):
            raise FioritoError(_("This is the backup of a whole host. Only a host can restore it."))
        entries = [entry for entry in entries if re.fullmatch(_OF_A_PLAYER, entry.filename)]
        entries = [entry for entry in entries if not entry.filename.startswith("history.damaged")]
        _check_room(entries, home)
    _check_sizes(entries, home)
    return entries


def _check_sizes(entries: list[ZipInfo], home: Home) -> None:
    if len(entries) > _MOST_FILES:
        raise FioritoError(
            _("It holds too many files: the limit is {most}.").format(most=_MOST_FILES)
        )
    for entry in entries:
        most_mb = 1 if home.most_megabytes else MAX_FILE_MB
        if _IS_DATABASE.fullmatch(entry.filename):
            most_mb = home.most_megabytes or _MOST_MB_A_HISTORY
        if entry.file_size > most_mb * MEGABYTE:
            message = _("{name} in it is too large: the limit is {most} MB.")
            raise FioritoError(message.format(name=plain(entry.filename), most=most_mb))
    unpacked, packed = (sum(getattr(e, s) for e in entries) for s in ("file_size", "compress_size"))
    if unpacked > MAX_FILE_MB * MEGABYTE + _TIGHTEST_PACKING * packed:
        raise FioritoError(_("It is too large once it is unpacked, so it is no backup."))


def _check_room(entries: list[ZipInfo], home: Home) -> None:
    for kind, folder in (("boards/", home.boards), ("themes/", home.themes)):
        there = {
            (path.stat().st_size, zlib.crc32(path.read_bytes())) for path in files.listing(folder)
        }
        new = [
            e for e in entries if e.filename.startswith(kind) and (e.file_size, e.CRC) not in there
        ]
        if new and len(files.listing(folder)) + len(new) > levels.MOST_FOR_A_VISITOR:
            message = _("A visitor can keep {most} levels, and as many files of themes.")
            raise FioritoError(message.format(most=levels.MOST_FOR_A_VISITOR))


def _unpack(archive: ZipFile, entries: list[ZipInfo], folder: Path) -> None:
    needed = sum(entry.file_size for entry in entries)
    if needed > shutil.disk_usage(folder).free:
        message = _("It is too large: unpacking it needs {needed} MB of room for temporary files.")
        raise FioritoError(message.format(needed=needed // MEGABYTE + 1))
    for entry in entries:
        (path := folder / entry.filename).parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)


def _check_history(path: Path) -> None:
    """Brings the history up to date. It must hold our tables alone, and may run no code."""
    try:
        with (
            closing(sqlite3.connect(path, isolation_level=None)) as history,
            closing(sqlite3.connect(":memory:", isolation_level=None)) as model,
        ):
            schema.version(history)
            _check_database(history)
            for connection in (history, model):
                schema.migrate(connection)
            if _columns(history) != _columns(model):
                raise _damaged()
    except schema.NewerVersion:
        raise _newer() from None
    except (sqlite3.Error, schema.NotOurs):
        raise _damaged() from None


def _check_database(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA trusted_schema = OFF")
    code = "SELECT type, name FROM sqlite_master WHERE NOT coalesce(rootpage, 0)"
    for kind, name in connection.execute(code).fetchall():
        if (kind, name) != ("trigger", "mines_moved"):
            raise _damaged()
        connection.execute("DROP TRIGGER mines_moved")
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise _damaged()


def _columns(connection: sqlite3.Connection) -> list[object]:
    return connection.execute(
        'SELECT t.name, c.name, c."notnull", c.pk FROM sqlite_master AS t, '
        "pragma_table_xinfo(t.name) AS c WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' "
        "ORDER BY t.name, c.cid"
    ).fetchall()


def _check_host(backed_up: Host) -> None:
    if backed_up.club.exists():
        try:
            with closing(sqlite3.connect(backed_up.club, isolation_level=None)) as tables:
                _check_database(tables)
                if tables.execute("PRAGMA user_version").fetchone()[0] > club.VERSION:
                    raise _newer()
        except sqlite3.Error:
            raise _damaged() from None


def _restore_host(host: Host, backed_up: Host) -> Counts:
    """Whatever the host has decided since the backup stands: links, removals and deletions."""
    counts = Counts()
    if not (backed_up.folders() or backed_up.own.exists()):
        return counts
    with host.nobody_moving():
        # Devices come first, or a removed one could reach the games until its record is back.
        for path in [*files.listing(backed_up.devices), *backed_up.own.glob("keys.json")]:
            _add(host, path, host.data / path.relative_to(backed_up.data))
        for folder in backed_up.folders():
            devices.restore_move(host, folder)
        for folder in backed_up.folders():
            if target := devices.heir_of(host, host.visitors / folder.name):
                host.make(target)
                _add(host, folder / folders.MEMBER, host.visitors / folder.name / folders.MEMBER)
                counts = counts.plus(merging.merge(Home(target, target), folder, trusted=True))
                if (target / folders.MEMBER).exists():
                    host.mark_waiting(target)
    if backed_up.club.exists():
        club.Club(host).add_results_of(backed_up.club)
    return counts


def _add(host: Host, path: Path, target: Path) -> None:
    if path.exists() and not target.exists():
        host.make(target.parent)
        files.save(target, path.read_bytes())
