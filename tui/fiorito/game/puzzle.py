"""A puzzle: a board with some cells open, some silent, and counts, which logic alone finishes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.level import Grade
from fiorito.game.position import BLANK, COLUMN, FLAG, IS_OPEN, ROW, SILENT, Count, Position
from fiorito.game.shape import Cell, Shape
from fiorito.language import _

MAX_SIDE, BED_NAMES = 12, "abcd"


def count_of(board: Board, name: str, cells: Iterable[Cell]) -> Count:
    cells = tuple(sorted(cells))
    return Count(name, len(board.mines.intersection(cells)), cells)


def line_of(board: Board, name: str, index: int) -> Count:
    size = board.size
    if name == COLUMN and size.is_staggered:
        raise FioritoError(_("Hexagons lie in rows but not in columns, so only rows have counts."))
    if not (cells := [cell for cell in size.cells if size.xy(cell)[name == ROW] == index]):
        message = (
            _("The field has no row {index}.")
            if name == ROW
            else _("The field has no column {index}.")
        )
        raise FioritoError(message.format(index=index) + " " + _("They are counted from 0."))
    return count_of(board, name, cells)


def index_of_line(size: Shape, count: Count) -> int:
    return size.xy(count.cells[0])[count.name == ROW]


def in_order(counts: Iterable[Count]) -> tuple[Count, ...]:
    return tuple(sorted(counts, key=lambda count: (count.name, count.cells)))


def is_bed(count: Count) -> bool:
    return count.name not in (ROW, COLUMN)


def check_sides(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise FioritoError(_("A puzzle has at most {most} cells on a side.").format(most=MAX_SIDE))


def left_to_open(position: Position) -> int:
    return len(position.faces) - sum(position.faces.translate(IS_OPEN)) - position.mines


class Endless(NamedTuple):
    """This asks for a puzzle to be dealt."""

    grade: Grade
    kind: str = "square"
    seed: int | None = None


@dataclass(frozen=True)
class Puzzle:
    board: Board
    open: frozenset[Cell]
    silent: frozenset[Cell] = frozenset()
    """These safe cells show no number once they are open."""
    counts: tuple[Count, ...] = ()

    def __post_init__(self) -> None:
        check_sides(self.size.width, self.size.height)

    @property
    def size(self) -> Shape:
        return self.board.size

    @cached_property
    def faces(self) -> bytes:
        """Each cell has the face that it shows once open."""
        faces = bytearray(self.board.faces)
        for cell in self.silent:
            faces[cell] = SILENT
        return bytes(faces)

    def check_unsolved(self) -> None:
        if not left_to_open(self.position()):
            raise FioritoError(_("This puzzle has no safe cell left to open."))

    def position(self, settled: Iterable[Cell] = ()) -> Position:
        """Gives the start, with these cells opened or flagged. As in a game, a blank opens more."""
        size, faces, cells = self.size, bytearray(self.size.all_covered), [*self.open, *settled]
        for cell in cells:
            if faces[cell] != self.faces[cell]:
                faces[cell] = FLAG if cell in self.board.mines else self.faces[cell]
                cells += size.neighbours(cell) if faces[cell] == BLANK else ()
        shown = Position.unchecked(size, len(self.board.mines), bytes(faces))
        return shown.with_counts(self.counts)
