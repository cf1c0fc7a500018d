from dataclasses import dataclass

from fiorito.game.size import Cell, Size

COVERED, FLAG, QUESTION, BLANK = b"HF?0"
DIGITS = b"012345678"


def marking(faces: bytes) -> bytes:
    """A table for bytes.translate that turns these faces into 1 and all others into 0."""
    return bytes(face in faces for face in range(256))


IS_OPEN = marking(DIGITS)


@dataclass(frozen=True)
class Position:
    """What the player sees."""

    size: Size
    mines: int
    faces: bytes
    """A character a cell: its digit if open, else H (covered), F (flag) or ? (question mark)."""

    def __str__(self) -> str:
        return b"\n".join(self.size.rows(self.faces)).decode()

    def is_open(self, cell: Cell) -> bool:
        return self.faces[cell] in DIGITS

    def is_flagged(self, cell: Cell) -> bool:
        return self.faces[cell] == FLAG

    def can_open(self, cell: Cell) -> bool:
        return self.faces[cell] in (COVERED, QUESTION)

    def number(self, cell: Cell) -> int:
        return self.faces[cell] - BLANK

    def covered_around(self, cell: Cell) -> list[Cell]:
        """The neighbours that are not open, flagged ones included."""
        return [other for other in self.size.neighbours(cell) if not self.is_open(other)]
