"""Where the mines of a field are."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.game.level import Level
from fiorito.game.shape import Cell, Shape, require_shape
from fiorito.language import _

MINE = ord("*")
_FACES = b"012345678".ljust(256, b"*")


@dataclass(frozen=True)
class Board:
    """A board says where the mines are, which the player must not see."""

    size: Shape
    mines: frozenset[Cell]

    def __post_init__(self) -> None:
        if not isinstance(self.mines, Collection):
            raise checks.wrong_type("mines", self.mines, "frozenset[int]")
        if type(self.mines) is not frozenset or set(map(type, self.mines)) - {int}:
            mines = frozenset(checks.whole_number("mines", mine) for mine in self.mines)
            checks.store(self, mines=mines)
        Level(self.size, len(self.mines))  # A board obeys a level's limits.
        is_inside = not self.mines or 0 <= min(self.mines) <= max(self.mines) < self.size.area
        if not (is_inside and self.size.holes.isdisjoint(self.mines)):
            raise FioritoError(_("A mine lies outside the {size} field.").format(size=self.size))

    def __str__(self) -> str:
        return b"\n".join(self.size.rows(self.faces)).decode()

    @cached_property
    def faces(self) -> bytes:
        """Each cell has the face that it shows once open: its digit, or * for a mine."""
        marked = bytearray(self.size.area)
        for mine in self.mines:
            marked[mine] = 1
        faces = bytearray(self.size.count_around(bytes(marked)).translate(_FACES))
        for mine in self.mines:
            faces[mine] = MINE
        return self.size.with_holes(bytes(faces))

    def bitmap(self) -> bytes:
        """Returns a bit for each cell, from the top bit of the first byte; 1 is a mine."""
        bits = bytearray((self.size.area + 7) // 8)
        for mine in self.mines:
            bits[mine >> 3] |= 0x80 >> (mine & 7)
        return bytes(bits)

    @classmethod
    def from_bitmap(cls, size: Shape, bitmap: bytes) -> "Board":
        require_shape(size)
        if not isinstance(bitmap, bytes | bytearray):
            raise checks.wrong_type("bitmap", bitmap, "bytes")
        if len(bitmap) != (wanted := (size.area + 7) // 8):
            message = _("The bitmap of a {size} field must be {wanted} long, not {length}.")
            raise FioritoError(message.format(size=size, wanted=wanted, length=len(bitmap)))
        bits = format(int.from_bytes(bitmap, "big"), f"0{8 * len(bitmap)}b")[: size.area]
        return cls(size, frozenset(cell for cell, bit in enumerate(bits) if bit == "1"))
