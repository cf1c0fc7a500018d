"""A visitor's game, whether they come by browser or by SSH."""

from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path

from fiorito import language
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.storage.home import Home
from fiorito.storage.settings import SettingsFile
from fiorito.ui.launch import launch
from fiorito.ui.terminal import themes
from fiorito.web import visitors


def play(folder: Path | None, prepare: Callable[[Player], object] = bool, code: str = "") -> None:
    """Runs the game in the visitor's folder, or as a guest, and exits as `launch` does.

    `prepare` may change the player before anything is shown, for example to add a remark.
    `code` is a share code to load.
    """
    home = Home(folder, folder, most_megabytes=visitors.MEGABYTES_EACH)
    with visitors.staying(folder) if folder else nullcontext():
        language.speak(SettingsFile.language_in(home.settings))
        player = Player(home)
        prepare(player)
        with closing(player.history.database):
            first, theme = startup.first_game(player), themes.starting(player, None)
            launch(player, first, theme, load=code, as_left=not code)
