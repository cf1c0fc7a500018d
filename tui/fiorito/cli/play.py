"""With no command, the program plays."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from fiorito.cli import COMMANDS, language_option, streams
from fiorito.cli.deal_options import DealOptions, deal_options
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.formats.content import Content, as_level, is_position
from fiorito.game.errors import FioritoError
from fiorito.game.puzzle import Puzzle
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.home import Home
from fiorito.ui.terminal import capabilities


@click.command(
    help=_("Play Prato Fiorito. FILE is a level, a board or a replay, and CODE a share code."),
    epilog=_("Other commands, each with its own --help: {names}.").format(
        names=", ".join(COMMANDS)
    ),
)
@click.argument("source", metavar="[FILE|CODE]", required=False)
@deal_options
@click.option("--theme", metavar="NAME", help=_("prato, classic, notte, contrast or your own."))
@click.option(
    "--dump-board",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=_("Write the mines there once they are dealt. The game counts as assisted."),
)
@click.option("--ascii", is_flag=True, help=_("Draw only ASCII characters."))
@click.option("--lang", metavar="en|it", expose_value=False, help=_("English or Italian."))
@click.option("--guest", is_flag=True, help=_("Read and write none of your files."))
@click.version_option(package_name="fiorito-tui")
def command(
    source: str | None,
    theme: str | None,
    dump_board: Path | None,
    ascii: bool,
    guest: bool,
    **dealing: Any,
) -> None:
    served = language_option.is_served()
    # Whoever visits a served game would otherwise share the host's files.
    player = Player(Home() if guest or served else Home.of_player(), dump_to=dump_board)
    if player.home.trouble:
        player.remarks.append(player.home.trouble)
    if served or (guest and "SSH_CONNECTION" in os.environ):  # The host chose this, not the player.
        player.remarks.append(_("You are a guest here, so nothing is saved."))
    player.ascii = ascii or not (served or capabilities.speaks_utf8())
    options = DealOptions(**dealing)
    if source is not None and options.choose_a_field:
        raise FioritoError(_("The file chooses the field, so it takes no --level or --size."))
    content = None if source is None else _fetch(source)
    is_other = isinstance(content, Puzzle) or (isinstance(content, Setup) and content.ghost)
    position = content if content and (is_position(content) or is_other) else None
    asked = _asked_for(player, None if position else content, options)
    if dump_board:
        asked = asked or startup.usual_level(player)
        files.check_writable(dump_board)
        if source and _same_file(dump_board, source):
            raise FioritoError(_("--dump-board would overwrite the file being played."))

    from fiorito.ui.terminal import themes

    look = themes.starting(player, theme)
    if not served:
        streams.require_terminal()
    first = asked or startup.first_game(player)

    from fiorito.ui.launch import launch

    launch(player, first, look, opens=position, as_left=not (asked or position))


def _fetch(source: str) -> Content:
    from fiorito.storage import sources

    content = sources.fetch(source)
    if source == sources.STANDARD_INPUT:
        streams.read_keys_from_terminal()
    return content


def _asked_for(player: Player, content: Content | None, options: DealOptions) -> Setup | None:
    """The game that the command line asks for, if it asks for any."""
    if content is None and not options.choose_a_field and options.seed is None:
        return options.adjust(startup.usual_level(player)) if options.given else None
    level = options.base(player.home) if content is None else as_level(content)
    player.remarks.append(level.remark)
    setup = player.settings.applied_to(level.setup)
    if options.seed is not None:
        # A seed gives everyone the same board, whatever their settings.
        setup = replace(setup, level=level.setup.level)
    return options.adjust(setup)


def _same_file(path: Path, source: str) -> bool:
    try:
        return path.samefile(source)
    except OSError:  # One is not there yet, or the source is a code.
        return False
