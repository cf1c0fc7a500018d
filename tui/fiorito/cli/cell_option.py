"""Reading the cell that an option such as --first names."""

import re

from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell, Shape
from fiorito.language import _


def parse_cell(text: str, size: Shape) -> Cell:
    match = re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", text)
    if not match:
        message = _("{text!r} is not a cell: write its column and row, such as 3,4.")
        raise FioritoError(message.format(text=text[:40]))
    return size.cell(int(match[1]), int(match[2]))
