"""The end of a game: every flower appears, in a ring that spreads from the last move."""

from dataclasses import dataclass
from math import inf, sqrt

from fiorito.game.game import Game
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.ui.field.view import Mark

_FATAL = Mark("fatal", glyph="fatal", badge="!")
_WRONG = Mark("wrong", glyph="wrong")
_FOUND = Mark("found", glyph="mine")
_BUD = Mark("found", glyph="bud")
_BLAST = Mark("fatal", glyph="bud")
_PETALS = [Mark(f"petal-{n}", glyph=("mine", "bloom")[n % 2]) for n in (2, 1, 3)]


@dataclass(frozen=True, eq=False)
class Ending:
    """The marks of the final field, as far as `radius` from the last move."""

    position: Position
    mines: frozenset[Cell]
    fatal: tuple[Cell, ...]
    centre: Cell
    radius: float = inf
    ring: float = 0

    @classmethod
    def of(cls, game: Game) -> "Ending":
        mines = game.board.mines if game.board else frozenset()
        return cls(game.position, mines, game.fatal, game.moves[-1].cell or 0)

    def __call__(self, cell: Cell) -> Mark | None:
        size, flagged = self.position.size, self.position.is_flagged(cell)
        if cell in self.fatal:
            return _FATAL
        if cell not in self.mines:
            return _WRONG if flagged else None
        distance = sqrt(size.distance(cell, self.centre))
        if distance > self.radius:
            return (_BLAST if self.fatal else _BUD) if distance <= self.radius + self.ring else None
        if self.fatal:
            return _FOUND if flagged else _PETALS[0]
        x, y = size.xy(cell)
        return _PETALS[(x * x + 2 * y + x * y) % len(_PETALS)]
