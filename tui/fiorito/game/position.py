"""What the player sees of a field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell, Shape, require_shape
from fiorito.language import _

COVERED, FLAG, QUESTION, BLANK = b"HF?0"
DIGITS = b"012345678"


def marking(faces: bytes) -> bytes:
    """Makes a table for bytes.translate that turns these faces into 1 and all others into 0."""
    return bytes(face in faces for face in range(256))


IS_OPEN = marking(DIGITS)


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
        if unknown := self.faces.translate(None, DIGITS + b"HF?")[:1]:
            message = _("The face at {x},{y} is {face!r}: write a digit from 0 to 8, H, F or ?.")
            x, y = self.size.xy(self.faces.index(unknown))
            raise FioritoError(message.format(x=x, y=y, face=unknown))
        if self.mines > self.size.area:
            message = _("The flowers cannot number {mines}: {size} takes from 0 to {most}.")
            raise FioritoError(
                message.format(mines=self.mines, size=self.size, most=self.size.area)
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

    def __str__(self) -> str:
        return b"\n".join(self.size.rows(self.faces)).decode()

    def is_open(self, cell: Cell) -> bool:
        return self.faces[self.size.checked(cell)] in DIGITS

    def is_flagged(self, cell: Cell) -> bool:
        return self.faces[self.size.checked(cell)] == FLAG

    def can_open(self, cell: Cell) -> bool:
        return self.faces[self.size.checked(cell)] in (COVERED, QUESTION)

    def number(self, cell: Cell) -> int:
        return self.faces[self.size.checked(cell)] - BLANK

    def covered_around(self, cell: Cell) -> list[Cell]:
        """Lists the neighbours that are not open, flagged ones included."""
        return [other for other in self.size.neighbours(cell) if self.faces[other] not in DIGITS]
