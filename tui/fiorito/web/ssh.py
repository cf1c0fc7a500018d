"""A visitor who comes through sshd: who they are, and when their game must make way."""

import os
import shutil
import signal
import sys
import threading
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from fiorito.controller.player import Player
from fiorito.controller.visitor import START_AGAIN
from fiorito.formats.limits import MEGABYTE, too_large
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.host.folders import Host
from fiorito.ui.terminal import capabilities
from fiorito.web import visit

KIND = "SSH"
_CERTIFICATE = "-cert-v01@openssh.com"
_FIELDS_OF_KEY = {"ssh-ed25519": 1, "ssh-dss": 4, "sk-ecdsa-sha2-nistp256": 3}
_USUAL_FIELDS = 2
_SECONDS_TO_MAKE_WAY = 10
_SECONDS_TO_STOP_THE_CLOCK = 1.5
_POLL_SECONDS = 0.2
# Linux notes the time of a terminal's last input only to the nearest 8 seconds.
_IDLE_MARGIN_SECONDS = 8


def play(host: Host, most_visitors: int, idle_seconds: float, megabytes: int) -> None:
    """Runs the game of whoever sshd has let in, and exits as `launch` does."""
    if sys.platform != "win32":
        # No shell is there to bring a suspended game back, and none must ever be.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])
    os.environ.pop("TMUX", None)  # A visitor's copy must not go to a tmux on the host.
    name = name_of_visitor(os.environ.get("SSH_USER_AUTH", ""))
    locks = VisitLocks(host.visitors / "ssh.lock", name)
    locks.take_over()
    if not locks.take_one_of(most_visitors):
        raise FioritoError(_("Sorry, the server is full just now. Please try again later."))

    def prepare(player: Player) -> None:
        player.ascii, player.idle_seconds = not capabilities.speaks_utf8(), idle_seconds
        if name is None:
            player.remarks.append(_("With no SSH key you are a guest, so nothing is saved."))
        threading.Thread(target=_watch, args=[player, locks], daemon=True).start()

    try:
        visit.play(host, name or "", KIND, megabytes, prepare)
    except SystemExit as end:
        if end.code == START_AGAIN:
            os.execv(sys.executable, [sys.executable, "-P", "-m", "fiorito", *sys.argv[1:]])
        raise


def pass_backup(host: Host, command: str, megabytes: int) -> str:
    """Writes the visitor's backup to standard output, or restores one from standard input."""
    from fiorito.storage.backups import restoring, writing

    name = name_of_visitor(os.environ.get("SSH_USER_AUTH", ""))
    with visit.arriving(host, name or "", KIND, megabytes) as player, TemporaryFile() as file:
        if not player.visitor:
            raise FioritoError(_("You are a guest here, so nothing is saved."))
        if command == "backup":
            withheld = writing.write_for_visitor(player.home, file)
            file.seek(0)
            shutil.copyfileobj(file, sys.stdout.buffer)
            return writing.withheld_note() if withheld else ""
        while piece := sys.stdin.buffer.read(MEGABYTE):
            if file.write(piece) and file.tell() > megabytes * MEGABYTE:
                raise too_large(megabytes)
        return restoring.restore(player.home, file).sentence()


def name_of_visitor(auth_file: str) -> str | None:
    """Returns a digest of the first public key in sshd's list of what the visitor proved."""
    with suppress(OSError):
        for line in Path(auth_file).read_text("ascii", "replace").splitlines():
            match line.split():
                case ["publickey", kind, text, *_rest]:
                    return name_of_key(kind, text)
    return None


def name_of_key(kind: str, text: str) -> str:
    return sha256(_plain_key(kind, text).encode()).hexdigest()[:32]


def is_whole(kind: str, text: str) -> bool:
    """A key that a mail program has cut short would name a visitor who can never come."""
    with suppress(ValueError):
        fields = list(_fields(data := b64decode(text, validate=True)))
        packed = b"".join(len(field).to_bytes(4) + field for field in fields)
        is_certificate = kind.endswith(_CERTIFICATE)  # Some of its fields have no length.
        enough = len(fields) > _FIELDS_OF_KEY.get(kind, _USUAL_FIELDS)
        return fields[0] == kind.encode() and (is_certificate or (enough and packed == data))
    return False


def _plain_key(kind: str, text: str) -> str:
    """Takes the key out of a certificate, which changes every time that it is renewed.

    A key is its type and a few fields. A certificate is its type, a random field, those same
    fields, and then the rest.
    """
    if kind.endswith(_CERTIFICATE):
        with suppress(ValueError):
            _type, _random, *fields = _fields(b64decode(text))
            kind = kind.removesuffix(_CERTIFICATE)
            count = _FIELDS_OF_KEY.get(kind, _USUAL_FIELDS)
            kind += "@openssh.com" if kind.startswith("sk-") else ""
            key = [kind.encode(), *fields[:count]]
            text = b64encode(b"".join(len(field).to_bytes(4) + field for field in key)).decode()
    return f"{kind} {text}"


def _fields(data: bytes) -> Iterator[bytes]:
    while data:
        end = 4 + int.from_bytes(data[:4])
        yield data[4:end]
        data = data[end:]


class VisitLocks:
    """How the games of all SSH visitors know of each other, with no server between them.

    They lock single bytes of one empty file, and the system frees a lock however its game ends.
    The first bytes count the visitors. Each key has two more, far beyond those: one is held by
    the game that plays, and the other by a newer connection while it waits for its turn.
    """

    def __init__(self, path: Path, name: str | None) -> None:
        self._playing = name and 2 * int(f"1{name[:10]}", 16)  # ext4 ends at 2**44 bytes.
        self._file: int | None = None
        with suppress(OSError):  # The game itself tells the visitor if it cannot save.
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)

    def take_one_of(self, count: int) -> bool:
        return any(map(self._lock, range(count)))

    def take_over(self) -> None:
        """Waits for this key's older game to end. After a silent cut it could last for hours."""
        if playing := self._playing:
            _wait(lambda: self._lock(playing + 1) and self._lock(playing), _SECONDS_TO_MAKE_WAY)
            self._unlock(playing + 1)

    def is_wanted(self) -> bool:
        """Whether a newer connection with this key is waiting."""
        if not self._playing:
            return False
        free = self._lock(self._playing + 1)
        self._unlock(self._playing + 1)
        return not free

    def _lock(self, byte: int) -> bool:
        """Returns False only if another game holds it, so a host with no locks can still play."""
        if sys.platform != "win32" and self._file is not None:
            try:
                os.lseek(self._file, byte, os.SEEK_SET)
                os.lockf(self._file, os.F_TLOCK, 1)
            except OSError as error:
                return not isinstance(error, BlockingIOError | PermissionError)
        return True

    def _unlock(self, byte: int) -> None:
        if sys.platform != "win32" and self._file is not None:
            with suppress(OSError):
                os.lseek(self._file, byte, os.SEEK_SET)
                os.lockf(self._file, os.F_ULOCK, 1)


def _watch(player: Player, locks: VisitLocks) -> None:
    """Ends the game when a newer connection wants it, or when nobody has typed for too long."""
    player.language.use()  # A new thread does not inherit it.
    while True:
        time.sleep(_POLL_SECONDS)
        if locks.is_wanted():
            return _end(player, _("Your game has moved to your newer connection."))
        if _seconds_since_input() > player.idle_seconds + _IDLE_MARGIN_SECONDS:
            return _end(player, _("The game closed because it was idle."))


def _seconds_since_input() -> float:
    with suppress(OSError):
        if read_at := os.fstat(0).st_atime:
            return time.time() - read_at
    return 0


def _end(player: Player, reason: str) -> None:
    player.to_print.append(reason)
    # The player has left, so the game's next tick takes the time since then off the clock.
    player.idle_seconds = sys.float_info.min
    _wait(lambda: not player.clock.running, _SECONDS_TO_STOP_THE_CLOCK)
    os.kill(os.getpid(), signal.SIGTERM)


def _wait(done: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        time.sleep(0.02)
