"""What the player sees of a field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.game.shape import HOLE, Cell, Shape, require_shape
from fiorito.language import _

COVERED, FLAG, QUESTION, BLANK = b"HF?0"
DIGITS = b"012345678"
SILENT = ord(".")
"""In a puzzle, an open cell may show no number."""
_NOT_COVERED = DIGITS + bytes([HOLE, SILENT])


def marking(faces: bytes) -> bytes:
    """Makes a table for bytes.translate that turns these faces into 1 and all others into 0."""
    return bytes(face in faces for face in range(256))


IS_OPEN = marking(_NOT_COVERED)
"""A hole passes for an open cell that touches nothing, so the solver need not know of holes."""
IS_NUMBER = marking(DIGITS)
FIRST_COUNT = -2
"""A puzzle's counts take part in proofs as numbers do, in the places from this one downwards."""


class Count(NamedTuple):
    """A puzzle says how many mines lie in a row, in a column or in a bed."""

    name: str
    """This is ROW, COLUMN, or a bed's letter."""
    need: int
    cells: tuple[Cell, ...]


ROW, COLUMN = "←", "↑"


class Undone(NamedTuple):
    """An undo covers cells again, but the player has seen what they hold."""

    numbers: Mapping[Cell, int] = MappingProxyType({})
    """These covered cells were once open, and showed these faces."""
    hit: frozenset[Cell] = frozenset()
    """These mines were stepped on."""


_NOTHING = Undone()


@dataclass(frozen=True)
class Position:
    """A position is what the player sees, and has seen in moves that were undone."""

    size: Shape
    mines: int
    faces: bytes
    """Each cell is its digit if open, or else H (covered), F (flag) or ? (question mark)."""
    undone: Undone = field(default=_NOTHING, init=False, repr=False, compare=False)
    counts: tuple[Count, ...] = field(default=(), init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        require_shape(self.size)
        if not isinstance(self.faces, bytes | bytearray):
            raise checks.wrong_type("faces", self.faces, "bytes")
        checks.store(self, mines=checks.count("mines", self.mines), faces=bytes(self.faces))
        if len(self.faces) != self.size.area:
            message = _("The faces of a {size} field must be {area} long, not {length}.")
            raise FioritoError(
                message.format(size=self.size, area=self.size.area, length=len(self.faces))
            )
        checks.store(self, faces=self.size.with_holes(self.faces))
        own = bytes(map(self.faces.__getitem__, self.size.cells)) if self.size.holes else self.faces
        if unknown := own.translate(None, DIGITS + b"HF?")[:1]:
            message = _("The face at {x},{y} is {face!r}: write a digit from 0 to 8, H, F or ?.")
            x, y = self.size.xy(self.faces.index(unknown))
            raise FioritoError(message.format(x=x, y=y, face=unknown))
        if self.mines > len(self.size.cells):
            message = _("The flowers cannot number {mines}: {size} takes from 0 to {most}.")
            raise FioritoError(
                message.format(mines=self.mines, size=self.size, most=len(self.size.cells))
            )

    @classmethod
    def unchecked(
        cls, size: Shape, mines: int, faces: bytes, undone: Undone = _NOTHING
    ) -> "Position":
        """Skips the checks, which read every cell, for faces that a game made itself."""
        position = cls.__new__(cls)
        vars(position).update(size=size, mines=mines, faces=faces, undone=undone)
        return position

    @cached_property
    def seen(self) -> bytes:
        """These are the faces, with the numbers that an undo has covered again put back."""
        if not self.undone.numbers:
            return self.faces
        faces = bytearray(self.faces)
        for cell, face in self.undone.numbers.items():
            faces[cell] = face
        return bytes(faces)

    def with_counts(self, counts: tuple[Count, ...]) -> "Position":
        position = Position.unchecked(self.size, self.mines, self.faces, self.undone)
        vars(position).update(counts=counts)
        return position

    def silenced(self, cells: frozenset[Cell]) -> "Position":
        """Those of the cells that are open stay so, and show no number."""
        faces = (SILENT if at in cells and f in DIGITS else f for at, f in enumerate(self.faces))
        return Position.unchecked(self.size, self.mines, bytes(faces))

    def __str__(self) -> str:
        return b"\n".join(self.size.rows(self.faces)).decode()

    def is_open(self, cell: Cell) -> bool:
        return self.faces[self.size.checked(cell)] in _NOT_COVERED

    def is_flagged(self, cell: Cell) -> bool:
        return self.faces[self.size.checked(cell)] == FLAG

    def can_open(self, cell: Cell) -> bool:
        return self.faces[self.size.checked(cell)] in (COVERED, QUESTION)

    def count_at(self, place: Cell) -> Count | None:
        return self.counts[FIRST_COUNT - place] if self.counts and place <= FIRST_COUNT else None

    def counted_by(self, *numbers: Cell) -> set[Cell]:
        """Returns every cell that one of these numbers or counts is about."""
        each = (c.cells if (c := self.count_at(n)) else self.size.neighbours(n) for n in numbers)
        return set().union(*each)

    def number(self, cell: Cell) -> int:
        if self.counts and (count := self.count_at(cell)):
            return count.need
        return self.faces[self.size.checked(cell)] - BLANK

    def covered_around(self, cell: Cell) -> list[Cell]:
        """Lists the neighbours that are not open, flagged ones included."""
        around = count.cells if (count := self.count_at(cell)) else self.size.neighbours(cell)
        return [other for other in around if self.faces[other] not in _NOT_COVERED]
