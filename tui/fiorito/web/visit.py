"""A visitor's game, whether they come by browser or by SSH."""

from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path

from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.language import _
from fiorito.storage.home import Home
from fiorito.storage.settings import SettingsFile
from fiorito.ui.launch import launch
from fiorito.ui.terminal import themes
from fiorito.web import visitors

_MEGABYTES_FOR_A_GUEST = 20
"""A guest's games are held in the host's memory."""


def play(
    folder: Path | None, megabytes: int, prepare: Callable[[Player], object], code: str = ""
) -> None:
    """Runs the game in the visitor's folder, or as a guest, and exits as `launch` does.

    `megabytes` is the visitor's allowance, and `code` a share code to load. `prepare` may change
    the player before anything is shown, and tells a visitor with no folder why they are a guest.
    """
    with visitors.staying(folder) if folder else nullcontext(False) as has_folder:
        if has_folder:
            home = Home(folder, folder, most_megabytes=megabytes)
        else:
            home = Home(most_megabytes=min(megabytes, _MEGABYTES_FOR_A_GUEST))
        player = Player(home)
        player.language.chosen = SettingsFile.language_in(home.settings)
        player.language.use()
        if folder and not has_folder:
            player.remarks.append(
                _("The server's disk is nearly full, so you are a guest and nothing is saved.")
            )
        prepare(player)
        with closing(player.history.database):
            first, theme = startup.first_game(player), themes.starting(player, None)
            launch(player, first, theme, load=code, as_left=not code)
