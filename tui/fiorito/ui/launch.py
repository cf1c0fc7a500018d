"""From the command line to a running App."""

import gc
import sys

from fiorito.game.setup import Setup
from fiorito.ui import themes
from fiorito.ui.app import FioritoApp
from fiorito.ui.player import Player


def launch(player: Player, setup: Setup, theme_name: str | None) -> None:
    theme = themes.starting(player, theme_name)
    app = FioritoApp(player, setup, theme)
    # What is loaded by now lives for the whole run, so the collector need not keep visiting it.
    gc.freeze()
    app.run()
    sys.exit(app.return_code)
