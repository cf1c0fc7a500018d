"""The shapes besides the plain rectangle, and the text that names any shape."""

import re
from collections.abc import Iterable

from fiorito.game.errors import FioritoError
from fiorito.game.shape import MAX_SIDE, Cell, Shape
from fiorito.game.size import Size
from fiorito.language import N_, _

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
_KNIGHT_S_MOVES = [(dx, dy) for dx in (-2, -1, 1, 2) for dy in (-2, -1, 1, 2) if abs(dx * dy) == 2]


class Outline(Shape):
    """Squares, as in the classic field, but with holes."""

    def touching(self, x: int, y: int) -> Iterable[tuple[int, int]]:
        return ((x + dx, y + dy) for dx, dy in _AROUND)


class Hex(Shape):
    kind, is_staggered = "hex", True

    def touching(self, x: int, y: int) -> Iterable[tuple[int, int]]:
        slanting = ((x + y % 2 + dx, y + dy) for dx in (-1, 0) for dy in (-1, 1))
        return (x - 1, y), (x + 1, y), *slanting


class Wrap(Shape):
    kind, wraps, touches_far = "wrap", True, True

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_sides(self, 3, 3)  # Otherwise a cell would touch another from both sides.

    def touching(self, x: int, y: int) -> Iterable[tuple[int, int]]:
        return (((x + dx) % self.width, (y + dy) % self.height) for dx, dy in _AROUND)


class Knight(Shape):
    kind, touches_far = "knight", True

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_sides(self, 3, 4)  # Otherwise a knight cannot reach every cell.

    def touching(self, x: int, y: int) -> Iterable[tuple[int, int]]:
        return ((x + dx, y + dy) for dx, dy in _KNIGHT_S_MOVES)


KINDS = {
    "square": N_("squares"),
    "hex": N_("hexagons"),
    "wrap": N_("wrapped"),
    "knight": N_("knight"),
}
ABOUT = {
    "hex": N_("Each cell touches six others."),
    "wrap": N_("Opposite edges are joined. The cursor's neighbours are lit."),
    "knight": N_("A number counts the cells a knight's move away. The cursor's are lit."),
}
_CLASSES: dict[str, type[Shape]] = {kind.kind: kind for kind in (Outline, Hex, Wrap, Knight)}


def _require_sides(shape: Shape, shorter: int, longer: int) -> None:
    if min(shape.width, shape.height) < shorter or max(shape.width, shape.height) < longer:
        message = _("A {size} field is too small for its shape, which needs at least {least}.")
        raise FioritoError(message.format(size=shape, least=f"{longer}x{shorter}"))


def shape_of(kind: str, width: int, height: int, holes: Iterable[Cell] = ()) -> Shape:
    if kind not in _CLASSES:
        message = _("{text!r} is not a shape: write square, hex, wrap or knight.")
        raise FioritoError(message.format(text=kind[:40]))
    holes = frozenset(holes)
    is_plain = kind == "square" and not holes
    return Size(width, height) if is_plain else _CLASSES[kind](width, height, holes=holes)


def parse_shape(text: str) -> Shape:
    """Reads what `Shape.text` writes, or a size as people type it."""
    sides = r"\s*(-?\d{1,12})\s*[xX×*]\s*(-?\d{1,12})"
    if not (match := re.fullmatch(sides + r"(?::([a-z]+)(?::([0-9a-f]{1,2500}))?)?\s*", text)):
        message = _("{text!r} is not a size: write it as 30x16, each side from 1 to {most}.")
        raise FioritoError(message.format(text=text[:40], most=MAX_SIDE))
    bits = reversed(f"{int(match[4] or '0', 16):b}")
    holes = (cell for cell, bit in enumerate(bits) if bit == "1")
    return shape_of(match[3] or "square", int(match[1]), int(match[2]), holes)
