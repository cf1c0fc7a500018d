"""ZiNi is the community's estimate of the clicks that a board needs, with flags and chords.

Each number has a premium: the 3BV that opening and chording it would solve, less the clicks that
this takes. ZiNi chords the highest premium while one is 0 or more, and otherwise opens the first
covered blank or lone cell. Human ZiNi first opens every opening, and chords only open numbers.
Ties, and "first", go column by column. Both figures equal ms_toollib's.
"""

from heapq import heappop, heappush

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.units import units_of
from fiorito.game.board import MINE, Board
from fiorito.game.position import BLANK
from fiorito.game.shape import Cell


def zini(board: Board, budget: Budget | None = None) -> int:
    """The budget is only asked whether the work was cancelled."""
    return Greedy(board, human=False, budget=budget).clicks


def human_zini(board: Board, budget: Budget | None = None) -> int:
    return Greedy(board, human=True, budget=budget).clicks


class Greedy:
    """This clears a board by premiums, and keeps its count of clicks and the numbers it chorded.

    A click changes only the premiums near it, and a heap finds the highest, so the cost follows
    the board's area and not its square.
    """

    def __init__(self, board: Board, human: bool, budget: Budget | None = None) -> None:
        size, budget = board.size, budget or Budget()
        self.clicks = 0
        self.chords: list[Cell] = []
        self._size, self._faces, self._human = size, board.faces, human
        self._units = units = units_of(board)
        self._neighbours = size.neighbour_table
        # A mine is done once it is flagged, and any other cell once it is open.
        self._done = bytearray(size.area)
        self._heap: list[tuple[int, int, Cell]] = []
        self._premiums = [
            lone - (face - BLANK) - 2
            for lone, face in zip(size.count_around(units.lone), board.faces, strict=True)
        ]
        for cell, openings in units.openings_beside.items():
            self._premiums[cell] += len(openings)

        by_column = [cell for x in range(size.width) for cell in range(x, size.area, size.width)]
        starts = [cell for cell in by_column if units.lone[cell] or board.faces[cell] == BLANK]
        if human:
            for cell in starts:
                if board.faces[cell] == BLANK:
                    self._open(cell)
        else:
            for cell in by_column:
                self._change(cell, 0)
        for cell in starts:
            while (best := self._best()) is not None:
                budget.poll()
                self._chord(best)
            self._open(cell)

    def _change(self, cell: Cell, by: int) -> None:
        premium = self._premiums[cell] = self._premiums[cell] + by
        if premium >= 0 and self._faces[cell] > BLANK and (self._done[cell] or not self._human):
            heappush(self._heap, (-premium, cell % self._size.width, cell))

    def _best(self) -> Cell | None:
        while self._heap:
            negated, _column, cell = heappop(self._heap)
            # An entry whose premium has since changed is passed over: a later one stands for it.
            if self._premiums[cell] == -negated:
                return cell
        return None

    def _open(self, cell: Cell) -> None:
        if not self._done[cell]:
            self.clicks += 1
            self._uncover(cell)

    def _chord(self, cell: Cell) -> None:
        self._open(cell)
        self.clicks += 1
        self.chords.append(cell)
        for other in self._neighbours[cell]:
            if self._done[other]:
                continue
            if self._faces[other] != MINE:
                self._uncover(other)
                continue
            self.clicks += 1
            self._done[other] = True
            for number in self._neighbours[other]:
                self._change(number, +1)

    def _uncover(self, cell: Cell) -> None:
        """An open number saves a click, and a solved unit is no longer a gain for any chord."""
        done, units = self._done, self._units
        if self._faces[cell] == BLANK:
            opening = units.openings[units.opening_of[cell]]
            for blank in opening.blanks:
                done[blank] = True
            for number in opening.edge:
                was_open, done[number] = done[number], True
                self._change(number, -was_open)
            return
        done[cell] = True
        if units.lone[cell]:
            for other in (cell, *self._neighbours[cell]):
                self._change(other, 0 if other == cell else -1)
        else:
            self._change(cell, +1)
