"""A board's 3BV counts its units: the openings, and the lone cells that no opening reaches."""

from functools import lru_cache
from typing import NamedTuple

from fiorito.game.board import Board
from fiorito.game.position import BLANK, DIGITS, marking
from fiorito.game.shape import Cell


class Opening(NamedTuple):
    blanks: list[Cell]
    edge: list[Cell]
    """These are the numbers that open with the blanks."""


class Units:
    """This lists the units cell by cell, where `BoardMetrics` only counts them."""

    def __init__(self, board: Board) -> None:
        size, faces = board.size, board.faces
        self.openings: list[Opening] = []
        self.opening_of: dict[Cell, int] = {}
        """Each blank has the place of its opening in the list."""
        self.openings_beside: dict[Cell, list[int]] = {}
        """Each number on an edge has the places of the openings that it touches."""
        lone = bytearray(faces.translate(marking(DIGITS[1:])))
        for place, spans in enumerate(size.groups(faces.translate(marking(b"0")))):
            blanks = [cell for span in spans for cell in range(*span)]
            around = (range(*near) for span in spans for near in size.around(*span))
            edge = sorted({cell for cells in around for cell in cells if faces[cell] != BLANK})
            self.openings.append(Opening(blanks, edge))
            self.opening_of.update(dict.fromkeys(blanks, place))
            for number in edge:
                self.openings_beside.setdefault(number, []).append(place)
                lone[number] = False
        self.lone = bytes(lone)
        """Each lone cell is marked with a 1."""


@lru_cache(maxsize=2)
def units_of(board: Board) -> Units:
    return Units(board)
