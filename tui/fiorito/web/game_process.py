"""The process that the server starts for each connection."""

import os
import socket
import sys
import time
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from fiorito.controller.player import Player
from fiorito.language import Language, _
from fiorito.storage.host.folders import Host
from fiorito.web import visit
from fiorito.web.arrival import Arrival


def main() -> None:
    arrival, status = Arrival.read(sys.stdin.fileno()), 1

    def prepare(player: Player) -> None:
        player.link_base, player.touch = arrival.link_base, arrival.touch
        if not arrival.device:
            player.remarks.append(
                _("This browser keeps no cookie, so you are a guest and nothing is saved.")
            )

    Language(usual=arrival.language).use()
    try:
        host = Host(Path(arrival.data))
        visit.play(host, arrival.device, arrival.kind, arrival.megabytes, prepare, arrival.code)
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(bool(end.code))
    except Exception:
        traceback.print_exc()
    with suppress(OSError):
        sys.stderr.flush()
    # On Windows an ordinary exit would wait for Textual's input thread, which is stuck in a read.
    os._exit(status)


def main_once_forked(streams: Sequence[socket.socket], variables: Mapping[str, str]) -> None:
    """Makes a forked process what a new one would be, with its own streams and time zone."""
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)  # type: ignore[misc]
    os.environ.update(variables)
    if sys.platform != "win32":
        os.setsid()  # The host's ctrl+c is for the server, which then says why.
        time.tzset()
    main()


if __name__ == "__main__":
    main()
