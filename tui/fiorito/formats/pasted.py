"""This module tells apart the texts that people paste or type, and that carry no signature."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from fiorito.formats import (
    arrays,
    board_file,
    chat,
    codes,
    counts,
    labels,
    layout,
    level_file,
    notes,
    one_line,
    position_file,
    rows,
    typed,
)
from fiorito.formats.content import Content, Seen, with_remarks
from fiorito.formats.rows import Row
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _

_LEVEL_NUMBERS = 5
_MOST_AT_A_CORNER = 3
_MINE_IN_AN_ARRAY = 9
_MOST_COUNTED_LINES = 2000


def read(text: str) -> Iterator[Content]:
    if (level := _level(text)) is not None:
        yield level
        return
    text = chat.plain_marks(text)
    # Each of these finds nothing in a text that is not of its kind.
    for reader in (_board_files, _position_files, read_codes, _chat, _arrays, _grids):
        found = False
        for content in reader(text):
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


def read_codes(text: str) -> Iterable[Setup | Seen]:
    """A code in a note beside a grid does not take the grid's place."""
    try:
        if whole := codes.alone(text):
            return [whole]
    except FioritoError:
        if _is_a_grid(text):  # A row of cells can begin like a game ID, or like hex.
            return []
        if boards := codes.hex_lines(text):
            return boards
        if next(codes.inside(text), None) is None:
            raise
    return [] if _has_a_grid(text) else codes.inside(text)


def _filled(text: str) -> list[Row]:
    with suppress(FioritoError):
        return [row for row in rows.of_text(text) if row.cells]
    return []


def _is_a_grid(text: str) -> bool:
    filled = _filled(text)
    return len(filled) > 1 and sum(not row.is_cells for row in filled) <= len(filled) // 4


def _has_a_grid(text: str) -> bool:
    return sum(row.is_cells and sum(map(bool, row.cells)) > 1 for row in _filled(text)) > 1


def _board_files(text: str) -> Iterable[Setup | Seen]:
    return board_file.read(text) if board_file.recognises(text) else []


def _position_files(text: str) -> Iterator[Seen]:
    for part in position_file.parts(text):
        try:
            yield position_file.read(part)
        except FioritoError:
            if part != text or len(filled := _filled(text)) < 2 or not rows.is_rectangle(filled):
                raise
            # Its first line, such as 1x2x1, is a row, unless no corner could hold that number.
            if int(re.split(r"\D", text.lstrip(), maxsplit=1)[0]) > _MOST_AT_A_CORNER:
                raise


def _chat(text: str) -> Iterable[Setup | Seen]:
    return chat.read(text) if chat.recognises(text) else []


def _arrays(text: str) -> Iterator[Setup | Seen]:
    """A count outside the brackets can belong only to an array that stands alone."""
    found = arrays.read(text)
    first = list(islice(found, 2))
    if len(first) == 1:
        lines = enumerate(text.split("\n", _MOST_COUNTED_LINES)[:_MOST_COUNTED_LINES], 1)
        stated = (counts.stated(Row(number, [], line)) for number, line in lines)
        if not first[0].board and (count := next(filter(None, stated), None)):
            first = [counts.applied(first[0], count)]
    yield from chain(first, found)


def _grids(text: str) -> Iterable[Content]:
    found = one_line.unfolded(rows.of_text(text))
    numbers, filled = level_file.header(text)[0], [row for row in found if row.cells]
    if len(filled) == 1 and numbers:
        with suppress(FioritoError):
            if 9 not in numbers:
                return [Setup.of_layout(layout.read(rows.without_padding(filled)))]
        if -1 not in numbers:
            return [level_file.read(text)]
    elif len(numbers) > 3 and not _begins_a_grid(filled) and max(numbers) > 9:
        return [level_file.read(text)]  # It says what is wrong with the numbers.
    has_cells = "*" in text or "|" in text or any(row.is_cells for row in filled)
    return typed.read(found) if has_cells or any(row.is_cells for row in _bare(filled)) else []


def _bare(filled: list[Row]) -> list[Row]:
    return notes.rows_without_notes(labels.rows_without_labels(filled)[0])[0]


def _level(text: str) -> level_file.LevelFile | None:
    """Five numbers begin a level, unless they are the first row of a grid."""
    numbers = level_file.header(text)[0]
    if len(numbers) != _LEVEL_NUMBERS or -1 in numbers[:4] or 0 in numbers[:2]:
        return None
    filled = _filled(text)
    if len(filled) == 1 and 9 not in numbers:
        with suppress(FioritoError):
            layout.read(filled)
            return None
    bare = _bare(filled)
    names_columns = bool(bare) and bare[0].line != filled[0].line
    begins_a_grid = _begins_a_grid(filled) or _begins_a_grid(bare)
    if names_columns or (begins_a_grid and not _has_a_drawing(text, numbers, filled)):
        return None
    level = level_file.read(text)
    if len(filled) > 1 and filled[0].is_cells and numbers[0] <= _MOST_AT_A_CORNER:
        remark = _("Line {line} was taken for a level's five numbers, not for a row.")
        return with_remarks(level, remark.format(line=filled[0].line))
    return level


def _has_a_drawing(text: str, numbers: list[int], filled: list[Row]) -> bool:
    """A drawing may begin with a line of stars or dots. No corner holds a level's usual width."""
    is_grid = rows.is_rectangle(filled) and max(numbers) <= _MINE_IN_AN_ARRAY
    is_array = all(cell.lstrip("-").isdigit() for cell in filled[1].cells)
    with suppress(FioritoError):
        if numbers[0] > _MOST_AT_A_CORNER and not (is_grid or is_array):
            return bool(level_file.read(text))
    return False


def _begins_a_grid(filled: list[Row]) -> bool:
    """The second row may have a typo, which the grid's reader will name."""
    if len(filled) < 2:
        return False
    first, second = filled[:2]
    fits = len(second.cells) - len(first.cells) in (0, 1)  # It may begin with its own number.
    return (
        not first.strays
        and fits
        and second.is_separated
        and 3 * len(second.strays) <= len(second.cells)
    )
