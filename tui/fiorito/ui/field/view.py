"""Everything that the field shows, as one value."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from fiorito.game.position import Position
from fiorito.game.setup import Drawing
from fiorito.game.shape import Cell


class Mark(NamedTuple):
    """Something shown on a cell that is no part of the position."""

    part: str
    glyph: str = ""
    """Replaces what the cell shows: the name of one of the theme's glyphs, or the text itself."""
    badge: str = ""
    """A character beside the cell's own, so that the mark is seen without colour."""
    percent: int | None = None
    """A figure that takes the glyph's place in cells wide enough for it."""
    dim: bool = False
    """The cell steps back, so that others stand out."""
    tint: str = ""
    """The ground takes some of this colour."""
    faint: bool = False
    """The cell's number has nothing more to say."""


DIMMED = Mark("", dim=True)


Marks: TypeAlias = Callable[[Cell], Mark | None]
"""Only the cells in sight are asked for. Marks that compare equal are not painted again."""


class FieldView(NamedTuple):
    """It is replaced whole, so it can never hold one game's marks over another's cells."""

    position: Position
    marks: tuple[Marks, ...] = ()
    """The first that marks a cell is the one seen."""
    cursor: Cell | None = None
    pointer: Cell | None = None
    pressed: frozenset[Cell] = frozenset()
    caption: str = ""
    drawing: Drawing | None = None
    flag_mode: bool = False
    lit: frozenset[Cell] = frozenset()
    """The clue that is pointed at counts these cells."""

    def mark(self, cell: Cell) -> Mark | None:
        for marks in self.marks:
            if mark := marks(cell):
                return mark
        return None
