"""The `show` command describes what a file or a code holds."""

import click

from fiorito import wording
from fiorito.analysis.budget import Budget
from fiorito.analysis.grading.grade import Grading, grade, grade_of_game
from fiorito.cli import click_counts, each_item, json_output, streams
from fiorito.cli.deal_options import json_option
from fiorito.cli.options import marks_option, parse_cell
from fiorito.formats.content import Content, LevelFile, LoadedPosition, as_board, as_position
from fiorito.formats.grids import reading
from fiorito.formats.grids.legend import Marks
from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.game.metrics import Score
from fiorito.game.position import DIGITS
from fiorito.game.puzzle import Puzzle
from fiorito.game.replay import Replay
from fiorito.game.size import Size
from fiorito.language import _
from fiorito.wording import grades

_MOST_CELLS_FOR_ZINI = 200 * 200
"""On a larger board ZiNi takes seconds, so the text gives it only with --par."""


@click.command(help=_("Print the board or level in a file or a code."))
@click.argument("source", metavar="FILE|CODE|-")
@click.option("--first", metavar="X,Y", help=_("Grade the board from this first cell."))
@click.option("--par", is_flag=True, help=_("Also give the shortest line of clicks that we find."))
@marks_option
@json_option
def command(source: str, marks: Marks, first: str | None, par: bool, as_json: bool) -> None:
    each_item.run(
        [source], marks, lambda content, where: _show(content, where, first, par, as_json)
    )


def _show(
    content: Content, where: each_item.Where, first: str | None, par: bool, as_json: bool
) -> None:
    if isinstance(content, Puzzle):
        from fiorito.cli import puzzle_output

        if first is not None or par:
            raise FioritoError(_("A puzzle has its own start: drop --first and --par."))
        puzzle_output.tell(content, as_json, where.as_json())
        return
    if isinstance(content, LoadedPosition) and content.under_way:
        streams.remark(_("This is its board. It also holds a position: try solve or analyse."))
    has_board = isinstance(content, Replay) or (
        not isinstance(content, LevelFile) and content.board is not None
    )
    grading = _grading(content, first) if has_board or first is not None else None
    board = as_board(content)[0] if has_board or par else None
    if as_json:
        graded = json_output.of_grading(grading) if has_board else {}
        counts = click_counts.as_json(board, par) if board else {}
        json_output.emit(_as_json(content) | graded | counts | where.as_json())
        return
    if where.number:  # With these titles, what is printed reads back as the same boards.
        title = _("Board {number}:").format(number=where.number) + " " + where.name
        print("\n" * (where.number > 1) + title.strip())
    print(_text(content), end="", flush=True)
    if isinstance(content, LoadedPosition) and (doubtful := sorted(content.diagram.doubtful)):
        places = " ".join("{},{}".format(*content.diagram.size.xy(cell)) for cell in doubtful)
        streams.remark(_("In doubt, and so printed as covered: {cells}").format(cells=places))
    if board and not isinstance(board.size, Size):
        streams.remark(json_output.shape_remark(board, as_board(content)[1]))
    if isinstance(content, Replay):
        # Apart from the board, so that what is printed can be played as a layout.
        result, time = (
            wording.result_name(Result.of(content.game)),
            wording.exact_time(content.time_ms),
        )
        assisted = _("assisted") * content.game.assisted
        facts = [content.player, content.program, result, time, assisted]
        streams.remark(" · ".join(filter(None, facts)))
    if board and (par or board.size.area <= _MOST_CELLS_FOR_ZINI):
        streams.remark(click_counts.as_text(board))
    if grading:
        _tell(grading)
    elif has_board:
        streams.remark(_("To learn whether this board needs a guess, give its --first cell."))
    if board and par:
        streams.remark(click_counts.par_as_text(board))


def _grading(content: Content, first: str | None) -> Grading | None:
    board, cell = as_board(content)
    if first is not None:
        cell = parse_cell(first, board.size)
    elif isinstance(content, Replay) and content.game.opened:
        return grade_of_game(content.game, Budget())
    elif cell is None or cell in board.mines:
        return None
    return grade(board, cell)


def _tell(grading: Grading) -> None:
    streams.remark(grades.sentence(grading))
    if end := grading.end:
        covered = len(end.size.cells) - end.mines - sum(map(end.faces.count, DIGITS))
        streams.remark(f"{grades.where_logic_ends(covered)}\n{end}")


def _as_json(content: Content) -> json_output.JsonObject:
    if isinstance(content, LevelFile):
        level = content.setup.level
        return json_output.of_level(level) | json_output.of_shape(level.size)
    found: json_output.JsonObject
    if isinstance(content, LoadedPosition) and not content.board:
        size = content.diagram.size
        found = {"width": size.width, "height": size.height, "mines": content.diagram.mines}
        found |= json_output.of_shape(size)
    else:
        found = json_output.of_board(*as_board(content))
    rows = str(as_position(content)).replace("?", "H")
    if rows.strip("H \n") or "mine_cells" not in found:
        found["rows"] = rows.split("\n")
    if isinstance(content, LoadedPosition) and content.is_picture:
        found["doubtful"] = [*map(content.diagram.size.xy, sorted(content.diagram.doubtful))]
    if isinstance(content, Replay):
        score = Score.of(content.game)
        found |= {"result": Result.of(content.game), "time_ms": content.time_ms}
        found |= {"left": score.left, "right": score.right, "chords": score.chords}
        found |= {"solved_3bv": score.solved, "player": content.player, "program": content.program}
        found |= {"assisted": content.game.assisted}
    return found


def _text(content: Content) -> str:
    if isinstance(content, LoadedPosition) and not content.board:
        return f"{content.diagram.without_doubts.position}\n"
    if not isinstance(content, LevelFile):
        return reading.write(as_board(content)[0])
    setup, summary = content.setup, _("Size: {size}. Flowers: {mines}, dealt at the first open.")
    lines = [summary.format(size=setup.level.size, mines=setup.level.mines)]
    if (size := setup.level.size).holes:
        lines += (row.decode().replace("H", "#").rstrip() for row in size.rows(size.all_covered))
    return "\n".join([*lines, *(setup.drawing.lines if setup.drawing else ()), ""])
