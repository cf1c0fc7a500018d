"""This module tells apart the texts that people paste or type, and that carry no signature."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile

from fiorito.formats.boards import board_file, codes, level_file, mine_file
from fiorito.formats.content import Coded, Content, LevelFile, LoadedPosition, with_remarks
from fiorito.formats.grids import arrays, chat, finding, lines, reading
from fiorito.formats.grids.legend import NO_MARKS, Legend, Marks, Row
from fiorito.game.errors import FioritoError
from fiorito.language import _

_MOST_AT_A_CORNER = 3
"""A first number above this cannot be a cell's, so it is a level's or a file's width."""


def read(text: str, marks: Marks = NO_MARKS, one_grid: bool = False) -> Iterator[Content]:
    legend = Legend({lines.unwrapped(mark): meaning for mark, meaning in marks.items()})
    if len(level_file.header(text)[0]) == 5 and (level := _level(text, legend)):
        yield level
        return
    text = lines.unwrapped(text)
    # Each of these finds nothing in a text that is not of its kind.
    readers: tuple[Callable[[], Iterable[Content]], ...] = (
        lambda: board_file.read(text),
        lambda: _position_files(text, legend),
        lambda: read_codes(text, legend),
        lambda: chat.read(text, legend),
        lambda: arrays.read(text, legend),
        lambda: () if codes.is_link(text) else _grids(text, legend, one_grid),
    )
    for reader in readers:
        found = False
        for content in reader():
            found = True
            yield content
        if found:
            return
    if codes.is_link(text):
        raise FioritoError(_("That link holds no board. Copy the board itself from its page."))
    raise FioritoError(
        _(
            "This is neither a level (the first line needs five numbers) nor a grid of mines,"
            " nor a position (rows such as 12?, with ? for a covered cell)."
        )
    )


def read_codes(text: str, legend: Legend) -> Iterable[Coded]:
    """A row of cells can begin like a code, and a code in a note does not take a grid's place."""
    try:
        if whole := codes.alone(text):
            return [whole]
    except FioritoError:
        if boards := codes.hex_lines(text):
            return boards
        if not _has_a_grid(text, legend) and next(codes.inside(text), None) is None:
            raise
    return [] if _has_a_grid(text, legend) else codes.inside(text)


def _filled(text: str, legend: Legend) -> list[Row]:
    with suppress(FioritoError):
        return [row for row in lines.rows_of(text, legend) if row.cells]
    return []


def _has_a_grid(text: str, legend: Legend) -> bool:
    return sum(row.is_cells and sum(map(bool, row.cells)) > 1 for row in _filled(text, legend)) > 1


def _grids(text: str, legend: Legend, one_grid: bool) -> Iterator[Content]:
    if level := _level(text, legend):  # It says what is wrong with numbers that are not five.
        return iter([level])
    return finding.read(lines.rows_of(text, legend), legend, one_grid)


def _position_files(text: str, legend: Legend) -> Iterator[LoadedPosition]:
    for part in mine_file.parts(text):
        try:
            yield mine_file.read(part, legend)
        except FioritoError:
            rows = _filled(text, legend)  # The first line, such as 1x2x1, may be a row.
            could_be_cells = re.match(f"\\s*[0-{_MOST_AT_A_CORNER}]\\D", text)
            if not (part == text and could_be_cells and len(rows) > 1 and _is_rectangle(rows)):
                raise


def _is_rectangle(rows: list[Row]) -> bool:
    return all(len(row.cells) == len(rows[0].cells) and not row.unknown for row in rows)


def _level(text: str, legend: Legend) -> LevelFile | None:
    """A line of numbers begins a level, unless it is a grid's first row or names its columns."""
    numbers = level_file.header(text)[0]
    if not numbers or -1 in numbers[:4]:
        return None
    rows = _filled(text, legend)
    if rows and rows[0].is_cells and rows[0].cells[0] == "#" and len({*rows[0].cells}) > 1:
        return None  # This row of covered cells is no comment.
    rows = list(dropwhile(lambda row: "#" in row.cells[0], rows))
    if len(rows) == 1:
        with suppress(FioritoError):
            if 9 not in numbers and reading.board_of(rows, legend):
                return None
    is_near_a_level = len(numbers) == 5 or (len(numbers) > 3 and max(numbers) > 9)
    if len(rows) > 1 and (not is_near_a_level or _begins_a_grid(numbers, rows, legend)):
        return None
    level = level_file.read(text)
    if len(rows) > 1 and rows[0].is_cells and numbers[0] <= _MOST_AT_A_CORNER:
        remark = _("Line {line} was taken for a level's five numbers, not for a row.")
        return with_remarks(level, remark.format(line=rows[0].line))
    return level


def _begins_a_grid(numbers: list[int], rows: list[Row], legend: Legend) -> bool:
    """A drawing may begin with a line of stars or dots, and a second row may have a slip."""
    if 0 in numbers[:2] or lines.in_order([*map(str, numbers)]):
        return True
    first, second = lines.without_notes(rows[:3], legend)[0][:2]
    fits = len(second.cells) == len(first.cells) >= 3 * len(second.unknown) and second.is_separated
    has_digits = any(cell.isdigit() for cell in second.cells)
    is_whole = _is_rectangle(rows) and max(numbers) <= 9
    return fits and (numbers[0] <= _MOST_AT_A_CORNER or has_digits or is_whole or len(numbers) != 5)
