"""The `race` command plays a board against a recorded game."""

import click

from fiorito.cli import streams
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.controller.racing.ghost_race import challenge_of
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.storage.home import Home


@click.command(help=_("Race against a replay, a game in your history, or a friend's challenge."))
@click.argument("source", metavar="FILE|ID|CODE")
def command(source: str) -> None:
    content = sources.fetch_or_recall(source, Home.of_player())
    with files.naming(sources.label(source)):
        challenge = challenge_of(content)
    if source == sources.STANDARD_INPUT:
        streams.read_keys_from_terminal()
    streams.require_terminal()
    from fiorito.ui.launch import launch
    from fiorito.ui.terminal import capabilities, themes

    player = Player(Home.of_player(), ascii=not capabilities.speaks_utf8())
    first, theme = startup.unopened_or_usual(player), themes.starting(player, None)
    launch(player, first, theme, opens=challenge)
