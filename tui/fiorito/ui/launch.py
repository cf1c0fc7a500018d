"""From the command line to a running App."""

import gc
import sys

from fiorito.formats.theme import Theme
from fiorito.game.setup import Setup
from fiorito.storage.history import Saved
from fiorito.ui.app import FioritoApp
from fiorito.ui.player import Player


def launch(player: Player, first: Setup | Saved, theme: Theme) -> None:
    app = FioritoApp(player, first, theme)
    # What is loaded by now lives for the whole run, so the collector need not keep visiting it.
    gc.freeze()
    # While the coach thinks in a thread, a key would otherwise wait 5 ms at every turn.
    sys.setswitchinterval(0.001)
    try:
        app.run()
    finally:
        player.clock.stop()
        player.autosave.save()
        player.history.database.close()
    sys.exit(app.return_code)
