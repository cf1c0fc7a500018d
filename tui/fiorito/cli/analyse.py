"""The `analyse` command opens the analysis board."""

import click

from fiorito.cli import streams
from fiorito.cli.options import marks_option, mines_option
from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.formats.content import Content, LoadedPosition, as_diagram, remarks_of, with_total
from fiorito.formats.grids.legend import Marks
from fiorito.language import _
from fiorito.storage import sources
from fiorito.storage.home import Home
from fiorito.ui.terminal import capabilities


@click.command(
    help=_(
        "Open the analysis board, empty or as you left it, or with a position or a board. "
        "Give - to read it from standard input."
    )
)
@click.argument("source", metavar="[FILE|CODE|-]", required=False)
@mines_option
@marks_option
def command(source: str | None, mines: int | None, marks: Marks) -> None:
    player = Player(Home.of_player(), ascii=not capabilities.speaks_utf8())
    content = None if source is None else sources.fetch(source, marks)
    if source == sources.STANDARD_INPUT:
        streams.read_keys_from_terminal()
    if mines is not None:
        content = _with_total(content or LoadedPosition(player.analysis_board.position.now), mines)
    streams.require_terminal()
    player.remarks.append(player.home.trouble)

    from fiorito.ui.launch import launch
    from fiorito.ui.terminal import themes

    first, theme = startup.unopened_or_usual(player), themes.starting(player, None)
    launch(player, first, theme, opens=content or "analysis")


def _with_total(content: Content, mines: int) -> LoadedPosition:
    diagram = with_total(as_diagram(content), mines)
    is_picture = isinstance(content, LoadedPosition) and content.is_picture
    return LoadedPosition(diagram, remarks=remarks_of(content), is_picture=is_picture)
