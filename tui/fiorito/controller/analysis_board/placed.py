"""A board that the player makes by placing its mines."""

from typing import NamedTuple

from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.position import BLANK, DIGITS
from fiorito.game.setup import Setup
from fiorito.game.shape import Cell, Shape
from fiorito.game.size import Size
from fiorito.language import _


class Placed(NamedTuple):
    """These are the mines placed so far, and the cell that the player chose to begin at."""

    board: Board
    chosen_first: Cell | None = None

    @classmethod
    def empty(cls, size: Shape) -> "Placed":
        return cls(Board(size, frozenset()))

    @property
    def size(self) -> Shape:
        return self.board.size

    @property
    def first(self) -> Cell:
        """Until one is chosen, it is the first blank, or else the first safe cell."""
        if self.chosen_first is not None:
            return self.chosen_first
        found = [cell for cell in map(self.board.faces.find, DIGITS) if cell >= 0]
        return found[0] if self.board.faces[found[0]] == BLANK else min(found)

    @property
    def setup(self) -> Setup:
        return Setup.of_layout(self.board, self.first)

    def with_mine(self, cell: Cell, is_mine: bool) -> "Placed":
        mines = self.board.mines | {cell} if is_mine else self.board.mines - {cell}
        first = None if self.chosen_first in mines else self.chosen_first
        return Placed(Board(self.size, mines), first)

    def begun_at(self, cell: Cell) -> "Placed":
        if cell in self.board.mines:
            raise FioritoError(_("A game cannot begin on a flower."))
        return Placed(self.board, cell)

    def resized(self, size: Shape) -> "Placed":
        if size == Size(self.size.width, self.size.height):
            return self

        def moved(cell: Cell) -> Cell | None:
            x, y = self.size.xy(cell)
            return size.cell(x, y) if size.holds(x, y) else None

        mines = frozenset(cell for cell in map(moved, self.board.mines) if cell is not None)
        first = self.chosen_first
        return Placed(Board(size, mines), None if first is None else moved(first))
