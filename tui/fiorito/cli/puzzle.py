"""The `puzzle` command opens the puzzles, a dealt one, or the day's."""

import click

from fiorito.cli import streams
from fiorito.cli.deal_options import shape_option
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.game.daily import today
from fiorito.game.errors import FioritoError
from fiorito.game.level import Grade
from fiorito.game.puzzle import Endless, Puzzle
from fiorito.language import _
from fiorito.storage import sources
from fiorito.storage.home import Home


@click.command(help=_("Open the path of puzzles, or deal one. Logic alone finishes each."))
@click.argument("source", metavar="[FILE|CODE]", required=False)
@shape_option
@click.option(
    "--grade", type=click.Choice(list(map(str, Grade)), False), help=_("Medium if left out.")
)
@click.option("--seed", type=int, metavar="N", help=_("Deal the same puzzle every time."))
@click.option("--daily", is_flag=True, help=_("Today's puzzle, the same for everyone."))
def command(
    source: str | None, shape: str | None, grade: str | None, seed: int | None, daily: bool
) -> None:
    from fiorito.ui.terminal import capabilities, themes

    chooses = bool(shape or grade or seed is not None)
    if daily and chooses:
        raise FioritoError(_("There is one daily puzzle: drop --shape, --grade and --seed."))
    given = None if source is None else sources.fetch(source)
    if given and (daily or chooses or not isinstance(given, Puzzle)):
        raise FioritoError(_("A file or a code must hold a puzzle, and goes with no option."))
    if source == sources.STANDARD_INPUT:
        streams.read_keys_from_terminal()
    streams.require_terminal()
    player = Player(Home.of_player(), ascii=not capabilities.speaks_utf8())
    player.remarks.append(player.home.trouble)
    first, theme = startup.unopened_or_usual(player), themes.starting(player, None)
    endless = Endless(Grade(grade or Grade.MEDIUM), shape or "square", seed)

    from fiorito.ui.launch import launch

    wish = today() if daily else endless if chooses else given
    launch(player, first, theme, opens=wish or "puzzles")
