import sys
from pathlib import Path

import click

from fiorito.cli import facts
from fiorito.cli.deal_options import json_option
from fiorito.formats import layout
from fiorito.formats.level_file import LevelFile
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import files


@click.command(help=_("Print the board or level in a file."))
@click.argument("source", metavar="FILE")
@json_option
def command(source: str, as_json: bool) -> None:
    content = files.load(Path(source))
    if isinstance(content, LevelFile):
        if content.remark:
            print(content.remark, file=sys.stderr)
        content = content.setup
    if as_json:
        facts.emit(
            facts.of_board(content.board) if content.board else facts.of_level(content.level)
        )
    else:
        print(_text(content), end="", flush=True)


def _text(setup: Setup) -> str:
    if setup.board:
        return layout.write(setup.board)
    summary = _("Size: {size}. Flowers: {mines}, dealt at the first open.")
    lines = [summary.format(size=setup.level.size, mines=setup.level.mines)]
    return "\n".join([*lines, *(setup.drawing.lines if setup.drawing else ()), ""])
