"""The end of a game: every flower appears, in a ring that spreads from the last move."""

from math import sqrt

from fiorito.game.game import Game
from fiorito.game.size import Cell
from fiorito.ui.field.cell_art import Mark, Overlay
from fiorito.ui.field.grid import Field

_FRAMES, _SECONDS_A_FRAME = 7, 0.05

_FATAL = Mark("fatal", glyph="fatal", badge="!")
_WRONG = Mark("wrong", glyph="wrong")
_FOUND = Mark("found", glyph="mine")
_BUD = Mark("found", glyph="bud")
_BLAST = Mark("fatal", glyph="bud")
_PETALS = [Mark(f"petal-{n}", glyph=("mine", "bloom")[n % 2]) for n in (2, 1, 3)]


def ending(game: Game, radius: float = float("inf"), ring: float = 0) -> Overlay:
    """The final field, as far as `radius` from the last move."""
    position, fatal = game.position, game.fatal
    size = position.size
    mines = game.board.mines if game.board else frozenset()
    centre = game.moves[-1].cell or 0

    def mark(cell: Cell) -> Mark | None:
        if cell in fatal:
            return _FATAL
        if cell not in mines:
            return _WRONG if position.is_flagged(cell) else None
        distance = sqrt(size.distance(cell, centre))
        if distance > radius:
            return (_BLAST if fatal else _BUD) if distance <= radius + ring else None
        if fatal:
            return _FOUND if position.is_flagged(cell) else _PETALS[0]
        x, y = size.xy(cell)
        return _PETALS[(x * x + 2 * y + x * y) % len(_PETALS)]

    return mark


def bloom(field: Field, game: Game, animated: bool) -> None:
    columns, rows = field.in_view
    ring = max(len(columns), len(rows)) / _FRAMES

    def show(frame: int) -> None:
        if frame == _FRAMES:
            field.overlay = ending(game)
            return
        field.overlay = shown = ending(game, frame * ring, ring)
        # An undo or a new game replaces the overlay, and that ends the animation.
        field.set_timer(
            _SECONDS_A_FRAME, lambda: show(frame + 1) if field.overlay is shown else None
        )

    animated = animated and field.app.animation_level != "none" and game.level.mines > 0
    show(0 if animated else _FRAMES)
