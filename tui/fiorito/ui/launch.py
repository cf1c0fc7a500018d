"""From the command line to a running App."""

import gc
import sys

from fiorito import language
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.formats.theme import Theme
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.storage.history import Saved
from fiorito.storage.home import Home
from fiorito.ui.app import FioritoApp
from fiorito.ui.terminal import capabilities as terminal
from fiorito.ui.terminal import themes


def launch_review(replay: Replay) -> None:
    player = Player(Home.of_player(), ascii=not terminal.speaks_utf8())
    launch(player, startup.usual_level(player), themes.starting(player, None), replay)


def launch(
    player: Player, first: Setup | Saved, theme: Theme, review: Replay | None = None
) -> None:
    terminal.prepare()
    language.spell_in_ascii(player.ascii)
    app = FioritoApp(player, first, theme, review)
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
