"""The `generate` command prints boards, drills or puzzles."""

from typing import Any

import click

from fiorito.analysis.dealing.no_guess import deal
from fiorito.cli import json_output, streams
from fiorito.cli.deal_options import DealOptions, deal_options, json_option
from fiorito.cli.options import parse_cell
from fiorito.formats.boards import mine_file
from fiorito.formats.grids import reading
from fiorito.game.board import Board
from fiorito.game.dealing import fresh_seed, nth_seed
from fiorito.game.errors import FioritoError
from fiorito.game.level import Grade, Level
from fiorito.game.shape import Cell
from fiorito.game.size import Size
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.storage.home import Home


@click.command(help=_("Deal boards and print them."))
@deal_options
@click.option("--first", metavar="X,Y", help=_("The first cell, from 0,0. The centre if left out."))
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help=_("How many boards."))
@click.option(
    "--skill",
    type=click.Choice([skill.value for skill in Skill], case_sensitive=False),
    help=_("Deal small positions in which this skill is the simplest way on."),
)
@click.option("--puzzle", is_flag=True, help=_("Deal puzzles, by --shape and --grade."))
@json_option
def command(
    first: str | None, count: int, skill: str | None, puzzle: bool, as_json: bool, **dealing: Any
) -> None:
    options = DealOptions(**dealing)
    if puzzle:
        _print_puzzles(options, count, as_json, has_others=bool(first or skill))
    elif skill is None:
        _print_boards(options, first, count, as_json)
    elif first is not None or options.choose_more_than_a_seed:
        raise FioritoError(
            _("A drill chooses its own field: --skill goes only with --count, --seed and --json.")
        )
    else:
        _print_drills(Skill(skill), options.seed, count, as_json)


def _print_puzzles(options: DealOptions, count: int, as_json: bool, has_others: bool) -> None:
    from fiorito.analysis.puzzles.dealing import deal_endless
    from fiorito.cli import puzzle_output
    from fiorito.game.puzzle import Endless

    has_others |= options.choose_a_field or options.mines is not None or options.daily
    if has_others or options.rules.keys() - {"grade"}:
        raise FioritoError(
            _("--puzzle goes only with --shape, --grade, --seed, --count and --json.")
        )
    series = fresh_seed() if options.seed is None else options.seed
    grade = options.rules.get("grade", Grade.MEDIUM)
    for index in range(count):
        wish = Endless(grade, options.shape or "square", nth_seed(series, index))
        print(end="\n" * bool(index and not as_json))
        puzzle_output.tell(deal_endless(wish), as_json, {"seed": wish.seed})


def _print_drills(skill: Skill, seed: int | None, count: int, as_json: bool) -> None:
    from fiorito.analysis.drills.dealing import deal_drill

    series = fresh_seed() if seed is None else seed
    for index in range(count):
        seed = nth_seed(series, index)
        position = deal_drill(skill, seed).position
        if as_json:
            field = json_output.of_level(Level(position.size, position.mines))
            json_output.emit({"skill": skill, **field, "rows": str(position).split(), "seed": seed})
        else:
            print("\n" * bool(index) + mine_file.write(position).decode(), end="", flush=True)


def _print_boards(options: DealOptions, first: str | None, count: int, as_json: bool) -> None:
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
            print("\n" * bool(index) + reading.write(board), end="", flush=True)
            if not isinstance(size, Size):
                streams.remark(json_output.shape_remark(board, cell))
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
