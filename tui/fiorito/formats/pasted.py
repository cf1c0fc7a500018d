"""This module tells apart the texts that people paste or type, and that carry no signature."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fiorito.formats import (
    arrays,
    board_file,
    chat,
    codes,
    layout,
    level_file,
    position_file,
    rows,
    typed,
)
from fiorito.formats.content import Content, Seen
from fiorito.formats.rows import Row
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _

_LEVEL_NUMBERS = 5


def read(text: str) -> Iterator[Content]:
    if (level := _level(text)) is not None:
        yield level
        return
    text = chat.plain_marks(text)
    # Each of these finds nothing in a text that is not of its kind.
    for reader in (_board_files, _position_files, read_codes, _chat, arrays.read, _grids):
        found = False
        for content in reader(text):
            found = True
            yield content
        if found:
            return
    if codes.is_link(text):
        raise FioritoError(_("That link holds no board. Copy the board itself from its page."))
    raise FioritoError(
        _("This is neither a level (the first line needs five numbers) nor a grid of mines.")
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
                raise  # Otherwise its first line, such as 1x2x1, is a row.


def _chat(text: str) -> Iterable[Setup | Seen]:
    return chat.read(text) if chat.recognises(text) else []


def _grids(text: str) -> Iterable[Content]:
    found = rows.of_text(text)
    numbers, filled = level_file.header(text)[0], [row for row in found if row.cells]
    if len(filled) == 1 and numbers:
        with suppress(FioritoError):
            if 9 not in numbers:
                return [Setup.of_layout(layout.read(rows.without_padding(filled)))]
        if -1 not in numbers:
            return [level_file.read(text)]
    elif len(numbers) > 3 and not _begins_a_grid(filled) and max(numbers) > 9:
        return [level_file.read(text)]  # It says what is wrong with the numbers.
    has_cells = any(row.is_cells for row in filled) or "*" in text or "|" in text
    return typed.read(found) if has_cells else []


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
    return None if _begins_a_grid(filled) else level_file.read(text)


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
