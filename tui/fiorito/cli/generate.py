from typing import Any

import click

from fiorito.analysis.dealing.no_guess import deal
from fiorito.cli import json_output, streams
from fiorito.cli.cell_option import parse_cell
from fiorito.cli.deal_options import DealOptions, deal_options, json_option
from fiorito.formats import layout
from fiorito.game.board import Board
from fiorito.game.dealing import fresh_seed, nth_seed
from fiorito.game.errors import FioritoError
from fiorito.game.size import Cell
from fiorito.language import _
from fiorito.storage.home import Home


@click.command(help=_("Deal boards and print them."))
@deal_options
@click.option("--first", metavar="X,Y", help=_("The first cell, from 0,0. The centre if left out."))
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help=_("How many boards."))
@json_option
def command(first: str | None, count: int, as_json: bool, **dealing: Any) -> None:
    options = DealOptions(**dealing)
    setup = options.adjust(options.base(Home.of_player()).setup)
    size = setup.level.size
    if setup.day and (first is not None or count > 1):
        raise FioritoError(
            _("There is one daily board, with its own first cell: drop --first and --count.")
        )
    cell = size.centre if first is None else parse_cell(first, size)
    series = fresh_seed() if setup.seed is None else setup.seed
    for index in range(count):
        seed = nth_seed(series, index)
        board = setup.board or deal(setup.level, cell, seed)
        if not as_json:
            print("\n" * bool(index) + layout.write(board), end="", flush=True)
        graded = _graded(board, cell, as_json) if setup.level.grade else {}
        if as_json:
            dealt = {"first": size.xy(cell), "seed": seed}
            json_output.emit(json_output.of_board(board, cell) | dealt | graded)


def _graded(board: Board, first: Cell, as_json: bool) -> json_output.JsonObject:
    """Gives the keys for JSON, or else tells the grade apart from the board."""
    from fiorito.analysis.grading.grade import grade
    from fiorito.wording import grades

    grading = grade(board, first)
    if not as_json:
        streams.remark(grades.sentence(grading))
    return json_output.of_grade(grading)
