"""The process that the server starts: python -m fiorito.web.game_process LANGUAGE [FOLDER]"""

import os
import sys
import threading
import time
from pathlib import Path

from fiorito import language
from fiorito.web import visit


def main(browser_language: str, folder: Path | None) -> None:
    threading.Thread(target=_end_with_the_server, args=[os.getppid()], daemon=True).start()
    language.set_usual(browser_language)
    visit.play(folder)


def _end_with_the_server(server: int) -> None:
    while os.getppid() == server:
        time.sleep(1)
    os._exit(1)  # Every move is already stored.


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else None)
