"""A position as people type it or bring it in."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import cached_property

from fiorito.game.errors import FioritoError
from fiorito.game.position import COVERED, FLAG, Position
from fiorito.game.shape import Cell, Shape
from fiorito.game.size import Size
from fiorito.language import _


class Edge(Flag):
    LEFT = auto()
    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()


NO_EDGE = Edge(0)


def cells_along(edges: Edge, size: Shape) -> frozenset[Cell]:
    width, area = size.width, size.area
    lines = {
        Edge.LEFT: range(0, area, width),
        Edge.TOP: range(width),
        Edge.RIGHT: range(width - 1, area, width),
        Edge.BOTTOM: range(area - width, area),
    }
    return frozenset(cell for edge in edges for cell in lines[edge])


@dataclass(frozen=True)
class Diagram:
    """A diagram is a position that was typed or brought in, and may say less than a game does."""

    size: Shape
    faces: bytes
    """Each cell is written as in a Position."""
    mines: int | None = None
    goes_on: Edge = NO_EDGE
    """The field goes on at these edges. The outermost line of cells there is always covered, and
    stands for whatever lies beyond. Such a field has no total."""
    trusts_flags: bool = False
    """Its flags are known mines. Otherwise they are opinions, as in a game."""
    supposed: frozenset[Cell] = frozenset()
    """Among flags that are opinions, the player has placed these to ask what would follow."""
    doubts: tuple[frozenset[Cell], ...] = ()
    """These cells may have been misread from a picture. Those of one group looked alike."""

    def __post_init__(self) -> None:
        faces = self.position.faces  # Making the position checks the faces and the total.
        if self.goes_on and not isinstance(self.size, Size):
            raise FioritoError(_("Only a plain rectangle can go on past an edge."))
        if self.goes_on and self.mines is not None:
            raise FioritoError(_("A field that goes on cannot have a total of flowers."))
        if not (self.columns and self.rows) or any(faces[c] != COVERED for c in self.beyond):
            raise FioritoError(
                _("A field that goes on needs a line of covered cells at that edge.")
            )

    @classmethod
    def of(cls, position: Position) -> "Diagram":
        return cls(position.size, position.faces, position.mines)

    @cached_property
    def position(self) -> Position:
        """With no total, the position's count of mines means nothing."""
        return Position(self.size, self.mines or 0, self.faces)

    @cached_property
    def doubtful(self) -> frozenset[Cell]:
        return frozenset[Cell]().union(*self.doubts)

    @property
    def without_doubts(self) -> "Diagram":
        """Each doubtful cell is covered. What is then proven holds whatever that cell really is."""
        return replace(self.covering(self.doubtful), doubts=()) if self.doubts else self

    def covering(self, cells: Collection[Cell]) -> "Diagram":
        faces = (COVERED if at in cells else face for at, face in enumerate(self.faces))
        return replace(self, faces=bytes(faces)) if cells else self

    @property
    def columns(self) -> range:
        """These columns and `rows` are the diagram itself, without what lies beyond it."""
        return range(Edge.LEFT in self.goes_on, self.size.width - (Edge.RIGHT in self.goes_on))

    @property
    def rows(self) -> range:
        return range(Edge.TOP in self.goes_on, self.size.height - (Edge.BOTTOM in self.goes_on))

    @cached_property
    def beyond(self) -> frozenset[Cell]:
        return cells_along(self.goes_on, self.size)

    @property
    def mines_left(self) -> int | None:
        return None if self.mines is None else self.mines - self.faces.count(FLAG)

    @property
    def known(self) -> dict[Cell, bool]:
        """These covered cells are taken to be mines without proof."""
        flags = enumerate(self.faces) if self.trusts_flags else ((c, FLAG) for c in self.supposed)
        return {cell: True for cell, face in flags if face == FLAG}
