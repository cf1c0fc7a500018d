"""Tells the formats apart by their content."""

from contextlib import suppress
from typing import TypeAlias

from fiorito.formats import layout, level_file
from fiorito.formats.level_file import LevelFile
from fiorito.formats.text import decode
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.language import _

Content: TypeAlias = LevelFile | Setup


def read(data: bytes) -> Content:
    text = decode(data)
    if not text.strip():
        raise FioritoError(_("The file is empty."))
    return _level_or_layout(text)


def _level_or_layout(text: str) -> Content:
    numbers, _drawing = level_file.header(text)
    rows = layout.rows(text)
    if layout.is_grid(rows):
        if not numbers or (len(rows) > 1 and "*" in text):
            return Setup.of_layout(layout.read(rows))
        # A line of numbers may be either. It is a layout only if all its numbers are right,
        # and a lone "9 9 1 1 9" is a level although 9 can spell a mine.
        if len(rows) > 1 or 9 not in numbers:
            with suppress(FioritoError):
                return Setup.of_layout(layout.read(rows))
    if len(numbers) == 5 and -1 not in numbers[:4] and 0 not in numbers[:2]:
        return level_file.read(text)
    if numbers and (len(rows) == 1 or max(numbers) > 9 or not layout.has_grid(rows[1:])):
        return level_file.read(text)
    if layout.has_grid(rows):
        return Setup.of_layout(layout.read(rows))
    raise FioritoError(
        _("This is neither a level (the first line needs five numbers) nor a grid of mines.")
    )
