from pathlib import Path
from typing import Any

import click

from fiorito.cli.deal_options import DealOptions, deal_options
from fiorito.formats.level_file import LevelFile
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files
from fiorito.storage.home import Home


@click.command(
    help=_("Play Prato Fiorito. FILE is a level or a layout."),
    epilog=_("Other commands, each with its own --help: generate, show."),
)
@click.argument("source", metavar="[FILE]", required=False)
@deal_options
@click.option("--theme", metavar="NAME", help=_("prato, classic, notte, contrast or your own."))
@click.option(
    "--dump-board",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=_("Write the mines there once they are dealt. The game counts as assisted."),
)
@click.version_option(package_name="fiorito-tui")
def command(source: str | None, theme: str | None, dump_board: Path | None, **dealing: Any) -> None:
    home = Home.of_player()
    options = DealOptions(**dealing)
    if source is not None and (options.level or options.size):
        raise FioritoError(_("The file chooses the field, so it takes no --level or --size."))
    content = options.base(home) if source is None else files.load(Path(source))
    level = content if isinstance(content, LevelFile) else LevelFile(content)
    setup = options.adjust(level.setup)
    if dump_board:
        files.check_writable(dump_board)
        if source and dump_board.exists() and dump_board.samefile(source):
            raise FioritoError(_("--dump-board would overwrite the file being played."))

    from fiorito.ui.launch import launch
    from fiorito.ui.player import Player

    launch(Player(home, dump_to=dump_board, remarks=[level.remark]), setup, theme)
