"""Which folder each device plays in, and how two players become one.

A device is the digest of a cookie or an SSH key. It plays in the folder of its own name, unless its
record names another. A folder that has joined another keeps a note of where it went. Writing that
note is the one step that joins them. The files follow, and if a kill stops that, the next arrival
from any of the devices finishes it.
"""

import re
import shutil
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files, locks, merging
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home
from fiorito.storage.host import folders, members
from fiorito.storage.host.folders import MEMBER, MOVED, Host


class Device(NamedTuple):
    name: str
    kind: str
    seen: str
    """This is the day of its last visit."""


class Moved(NamedTuple):
    """This says what an arrival found still to be done."""

    games: int = 0
    joined: bool = False
    erased: bool = False


def folder_of(host: Host, device: str) -> Path:
    """Raises if a record cannot be read, since any guess could open another player's games."""
    record = folders.read(host.devices / device, folder=str)
    return _way_from(host, _folder(host, record["folder"] if record else device))[-1][0]


def heir_of(host: Host, folder: Path) -> Path | None:
    """Gives the folder that now holds this one's games, or None if their player erased them."""
    way = _way_from(host, folder)
    return None if any(erased for _folder, erased in way) else way[-1][0]


def _way_from(host: Host, folder: Path) -> list[tuple[Path, bool]]:
    """Lists the folders up to the one in use, each with whether it was erased."""
    way: dict[Path, bool] = {}
    while folder not in way:
        note = folders.read(folder / MOVED, to=str, erased=bool)
        way[folder] = bool(note and note["erased"])
        folder = _folder(host, note["to"]) if note else folder
    return [*way.items()]


def _folder(host: Host, name: str) -> Path:
    if not re.fullmatch(folders.NAME, name):
        raise FioritoError(_("The host's file {name} cannot be read.").format(name=MOVED))
    return host.visitors / name


def note_visit(host: Host, device: str, kind: str) -> None:
    values = {"kind": kind, "seen": date.today().isoformat()}
    if not values.items() <= (folders.read(host.devices / device) or {}).items():
        with host.alone("devices"):
            host.write(host.devices / device, folder=folder_of(host, device).name, **values)


def was_removed(host: Host, device: str) -> bool:
    """This holds until the device's next visit is noted."""
    return (folders.read(host.devices / device) or {}).get("kind") == ""


def of(host: Host, folder: Path) -> list[Device]:
    """Lists a player's devices, the latest seen first."""
    found = []
    for path in files.listing(host.devices):
        with suppress(FioritoError):
            record = folders.read(path, kind=str, seen=str)
            if record and folder_of(host, path.name) == folder:
                found.append(Device(path.name, record["kind"], record["seen"]))
    return sorted(found, key=lambda device: device.seen, reverse=True)


def remove(host: Host, folder: Path, device: str) -> None:
    """The device begins again as a newcomer, and the games stay with the others."""
    with host.alone("devices"):
        if folder_of(host, device) == folder:
            host.write(host.devices / device, folder=host.new_folder().name, kind="", seen="")


def join(host: Host, folder: Path, other: Path) -> None:
    """Sends the folder's player, with all their devices, to the other folder."""
    with host.alone("devices"):
        own, target = heir_of(host, folder), heir_of(host, other)
        if not (own and target):
            raise FioritoError(_("That code is wrong, or is no longer good."))
        if own == target:
            raise FioritoError(_("That code is your own. Type it on your other device."))
        _send(host, own, target, erased=False)


def erase(host: Host, folder: Path) -> None:
    """The player's devices all go to an empty folder, and this one's files are then deleted."""
    with host.alone("devices"):
        _send(host, _way_from(host, folder)[-1][0], host.new_folder(), erased=True)


def _send(host: Host, folder: Path, target: Path, erased: bool) -> None:
    host.write(host.moving / folder.name)
    host.write(folder / MOVED, to=target.name, erased=erased)
    host.mark_waiting(folder)


def restore_move(host: Host, backed_up: Path) -> None:
    """Takes a folder's note from a backup. An old erasure deletes nothing that is here now."""
    folder = host.visitors / backed_up.name
    with suppress(FioritoError), host.alone("devices"):
        note = folders.read(backed_up / MOVED, to=str, erased=bool)
        if note and not (folder / MOVED).exists():
            target = _folder(host, note["to"])
            if folder not in dict(_way_from(host, target)):
                _send(host, folder, target, note["erased"] and not folder.exists())


def finish_moves(host: Host, folder: Path) -> Moved:
    """Brings in the files of every folder that has joined this one, or deletes erased ones."""
    done = Moved()
    for mark in files.listing(host.moving):
        way = []
        with suppress(FioritoError):  # Another player's trouble must not keep this one out.
            way = _way_from(host, _folder(host, mark.name))
        if len(way) > 1 and way[-1][0] == folder:
            with host.alone("moving"):
                if mark.exists():
                    erased = any(was_erased for _folder, was_erased in way)
                    games = _move(host, way[0][0], folder, erased, mark)
                    done = Moved(done.games + games, done.joined or not erased, erased)
    return done


def _move(host: Host, old: Path, new: Path, erased: bool, mark: Path) -> int:
    # A game that is still open there will notice the note and close. Until then its files stay.
    is_in_use, added = _is_in_use(old), 0
    if erased:
        _keep_tries(old, new)
    else:
        if (member := members.of(old)) and not members.of(new):
            host.write(new / MEMBER, name=member.name, joined=member.joined_ms)
        _set_damage_aside(old)
        added = merging.merge(Home(new, new), old, trusted=True).added
        host.mark_waiting(new)
    if not is_in_use:
        with files.naming(old.name):
            # The history goes before its log, since without the log it would be an older one.
            for path in sorted(set(old.iterdir()) - {old / MOVED}):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            mark.unlink()
    return added


def _keep_tries(old: Path, new: Path) -> None:
    """The player still knows today's boards, so deleting everything gives no second first try."""
    with suppress(FioritoError), closing(Database.for_reading(old)) as before:
        if keys := History(before).club_tries_of_today():
            with closing(Database.for_adding(new)) as after:
                History(after).remember_tries(keys)


def _is_in_use(folder: Path) -> bool:
    runs = (run.name for run in folder.glob("seats/*"))
    return any(locks.is_taken(folder, int(run)) for run in runs if run.isdecimal())


def _set_damage_aside(folder: Path) -> None:
    """Opening a history for play does this, and the damaged file then moves as it is."""
    Database.for_play(folder, lambda _remark: None).close()
