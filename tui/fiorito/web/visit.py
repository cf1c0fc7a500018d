"""One visitor's game, as the server starts it: python -m fiorito.web.visit LANGUAGE [FOLDER]"""

import os
import shutil
import sys
import threading
import time
from pathlib import Path

from fiorito import language
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.storage.database import FILE_NAME
from fiorito.storage.home import Home
from fiorito.storage.settings import SettingsFile
from fiorito.ui.launch import launch
from fiorito.ui.terminal import themes
from fiorito.web.visitors import MEGABYTES_EACH


def main(browser_language: str, folder: Path | None) -> None:
    threading.Thread(target=_end_with_the_server, args=[os.getppid()], daemon=True).start()
    home = Home(folder, folder, most_megabytes=MEGABYTES_EACH)
    language.set_usual(browser_language)
    language.speak(SettingsFile.language_in(home.settings))
    new = folder and not (folder / FILE_NAME).exists()
    player = Player(home)
    first = startup.first_game(player)
    try:
        launch(player, first, themes.starting(player, None))
    finally:
        # Passers-by must not take the places of those who have played.
        if (
            folder
            and new
            and not (player.autosave.has_stored or (folder / "settings.toml").exists())
        ):
            shutil.rmtree(folder, ignore_errors=True)


def _end_with_the_server(server: int) -> None:
    while os.getppid() == server:
        time.sleep(1)
    os._exit(1)  # Every move is already stored.


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else None)
