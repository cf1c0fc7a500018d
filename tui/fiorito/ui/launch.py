"""From the command line to a running App."""

import gc
import sys

from fiorito.controller import startup
from fiorito.controller.controller import Controller, StartingGame
from fiorito.controller.player import Player
from fiorito.formats.player.theme import Theme
from fiorito.game.replay import Replay
from fiorito.storage.home import Home
from fiorito.ui.app import FioritoApp, Opens
from fiorito.ui.terminal import capabilities, themes


def launch_review(replay: Replay) -> None:
    player = Player(Home.of_player(), ascii=not capabilities.speaks_utf8())
    launch(player, startup.unopened_or_usual(player), themes.starting(player, None), replay)


def launch(
    player: Player,
    first: StartingGame,
    theme: Theme,
    review: Replay | None = None,
    load: str = "",
    opens: Opens = None,
    as_left: bool = False,
) -> None:
    """`as_left` says that the player asked for nothing, and so gets back what was on show."""
    opens = "left" if as_left else opens
    capabilities.correct_variables()
    player.language.ascii = player.ascii
    player.language.use()
    controller = Controller(player, first)
    app = FioritoApp(controller, theme, review, load, opens)
    # What is loaded by now lives for the whole run, so the collector need not keep visiting it.
    gc.freeze()
    gc.enable()
    # While the coach thinks in a thread, a key would otherwise wait 5 ms at every turn.
    sys.setswitchinterval(0.001)
    try:
        app.run()
    finally:
        if unsaved := controller.close():
            print(unsaved, file=sys.stderr)
    for text in dict.fromkeys(player.to_print):
        print(text.rstrip())
    sys.exit(app.return_code)
