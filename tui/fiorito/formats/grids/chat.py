"""A chat board has an emoji for each cell, between the bars of a spoiler if it is covered."""

import re
from collections.abc import Iterator

from fiorito.formats.content import LoadedPosition, as_diagram, board_in_play, with_remarks
from fiorito.formats.grids import finding, lines, reading
from fiorito.formats.grids.legend import Legend, Row
from fiorito.formats.limits import too_many_lines
from fiorito.game.board import MINE, Board
from fiorito.game.position import BLANK, COVERED
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell

_SPOILER = r"\|\|([^|\n]{1,40}?)\|\||>!([^!\n]{1,40}?)!<"
_CELL = re.compile(rf"{_SPOILER}|(:\w{{1,40}}:|\S)")


def read(text: str, legend: Legend) -> Iterator[Setup | LoadedPosition]:
    """Bars also separate the cells of a table, where an empty cell makes a pair of them."""
    first = re.search(rf"^[^|\n]{{0,20000}}?(?:{_SPOILER}).*", text, re.MULTILINE)
    if not first or "|" in re.sub(_SPOILER, "", first[0][:20_000]):
        return
    if len(text) > lines.LONGEST_TEXT // 3:
        raise too_many_lines()
    runs: list[list[Row]] = [[]]
    skipped, is_open = [], {}
    for number, line in lines.numbered(text):
        found = _CELL.findall(line)
        row = legend.of(number, [(a or b or bare).strip(" `") for a, b, bare in found])
        is_open[number] = bare = [bool(bare) for _a, _b, bare in found]
        if found and (3 * len(row.unknown) <= len(found) or 2 * sum(bare) <= len(found)):
            runs[-1].append(row)
        else:
            skipped += [number] * bool(found)
            runs += [[]] * bool(runs[-1])
    runs = [run for run in runs if run]
    if any(len(run) == 1 for run in runs) and len({len(run[0].cells) for run in runs}) == 1:
        runs = [[row for run in runs for row in run]]  # Some forums need a blank line after a row.
    for run in runs:
        board = reading.board_of(run, legend)
        pairs = zip(board.faces, (bare for row in run for bare in is_open[row.line]), strict=True)
        faces = bytes(face if bare and face != MINE else COVERED for face, bare in pairs)
        step = run[1].line - run[0].line if len(run) > 1 else 2
        beside = [line for line in skipped if run[0].line - step <= line <= run[-1].line + step]
        yield with_remarks(board_in_play(board, faces), *finding.left_out(beside))


def write(board: Board, first: Cell | None) -> bytes:
    """With no first cell, the opening nearest to the centre is the one uncovered."""
    if first is None or first in board.mines:
        blanks = (cell for cell, face in enumerate(board.faces) if face == BLANK)
        first = board.size.nearest(blanks, board.size.centre)
    seen = as_diagram(Setup.of_layout(board, first)).faces

    def spelled(face: int, shown: int) -> str:
        emoji = ":bomb:" if face == MINE else f":{lines.NUMBER_NAMES[face - BLANK]}:"
        return emoji if shown == face else f"||{emoji}||"

    rows = zip(board.size.rows(board.faces), board.size.rows(seen), strict=True)
    return "".join(" ".join(map(spelled, *row)) + "\n" for row in rows).encode()
