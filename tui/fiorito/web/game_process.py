"""The process that the server starts for each connection."""

import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from fiorito.controller.player import Player
from fiorito.language import Language, _
from fiorito.web import visit
from fiorito.web.arrival import Arrival


def main() -> None:
    arrival, status = Arrival.read(sys.stdin.fileno()), 1
    folder = Path(arrival.folder) if arrival.folder else None

    def prepare(player: Player) -> None:
        player.link_base, player.touch = arrival.link_base, arrival.touch
        if not folder:
            player.remarks.append(
                _("This browser keeps no cookie, so you are a guest and nothing is saved.")
            )

    Language(usual=arrival.language).use()
    try:
        visit.play(folder, arrival.megabytes, prepare, arrival.code)
    except SystemExit as end:
        status = int(bool(end.code))
    except Exception:
        traceback.print_exc()
    with suppress(OSError):
        sys.stderr.flush()
    # On Windows an ordinary exit would wait for Textual's input thread, which is stuck in a read.
    os._exit(status)


if __name__ == "__main__":
    main()
