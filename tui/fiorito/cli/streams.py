"""A command may be started with a standard stream closed, or with an output that is full."""

import errno
import io
import os
import sys
from contextlib import suppress

from fiorito.game.errors import FioritoError
from fiorito.language import _

_CANNOT_WRITE = (errno.EBADF, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EPIPE)


def prepare() -> None:
    """Fills the place of each closed stream, which the next file to be opened would take."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_RDONLY))
    if sys.stdout is None:  # It is read-only, so that only a command that prints will fail.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def remark(text: str) -> None:
    """Writes to standard error. If that cannot be done, the command still does its work."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr.fileno())


def give_up_output(error: OSError) -> str:
    """Returns what to tell the player about an error that nothing else has caught."""
    _discard(sys.stdout.fileno())
    if error.filename is None and error.errno in _CANNOT_WRITE:
        return _("Standard output is closed or full: {reason}.").format(reason=error.strerror)
    return str(error)


def _discard(stream: int) -> None:
    """At exit, Python would try again to write what is waiting."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream)


def require_terminal() -> None:
    # Textual draws on standard error, and would spin for ever on an input that has ended.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise FioritoError(_("The game needs a terminal. Over SSH, ask for one with ssh -t."))


def read_keys_from_terminal() -> None:
    """Once a pipe has been read to its end, the keys must come from the terminal again."""
    with suppress(OSError):  # With no terminal, `require_terminal` says so.
        if not sys.stdin.isatty():
            name = "CONIN$"
            if sys.platform != "win32":
                name = os.ttyname(sys.stderr.fileno())
            os.dup2(os.open(name, os.O_RDWR), sys.stdin.fileno())
