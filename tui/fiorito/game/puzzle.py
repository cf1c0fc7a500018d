"""A puzzle: a board with some cells open, some silent, and counts, which logic alone finishes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from fiorito.game.board import Board
from fiorito.game.position import BLANK, COLUMN, FLAG, ROW, SILENT, Count, Position
from fiorito.game.shape import Cell, Shape

MAX_SIDE, BED_NAMES = 12, "abcd"


def count_of(board: Board, name: str, cells: Iterable[Cell]) -> Count:
    cells = tuple(sorted(cells))
    return Count(name, len(board.mines.intersection(cells)), cells)


def line_of(board: Board, name: str, index: int) -> Count:
    size = board.size
    return count_of(board, name, (c for c in size.cells if size.xy(c)[name == ROW] == index))


def index_of_line(size: Shape, count: Count) -> int:
    return size.xy(count.cells[0])[count.name == ROW]


def in_order(counts: Iterable[Count]) -> tuple[Count, ...]:
    return tuple(sorted(counts, key=lambda count: (count.name, count.cells)))


def is_bed(count: Count) -> bool:
    return count.name not in (ROW, COLUMN)


@dataclass(frozen=True)
class Puzzle:
    board: Board
    open: frozenset[Cell]
    silent: frozenset[Cell] = frozenset()
    """These safe cells show no number once they are open."""
    counts: tuple[Count, ...] = ()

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

    def position(self, settled: Iterable[Cell] = ()) -> Position:
        """Gives the start, with these cells opened or flagged. As in a game, a blank opens more."""
        size, faces, cells = self.size, bytearray(self.size.all_covered), [*settled]
        for cell in self.open:
            faces[cell] = self.faces[cell]
        for cell in cells:
            if faces[cell] != self.faces[cell]:
                faces[cell] = FLAG if cell in self.board.mines else self.faces[cell]
                cells += size.neighbours(cell) if faces[cell] == BLANK else ()
        shown = Position.unchecked(size, len(self.board.mines), bytes(faces))
        return shown.with_counts(self.counts)
