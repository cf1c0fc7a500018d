"""One try at a puzzle. A move is made only if it is proven, and every change is stored."""

from time import time_ns

from fiorito.analysis.budget import Budget
from fiorito.analysis.proofs.hints import find_hint
from fiorito.analysis.puzzles import solver
from fiorito.controller.player import Player
from fiorito.controller.puzzles.choosing import Chosen
from fiorito.controller.requests import Intent, targets_of
from fiorito.formats.boards import puzzle_code
from fiorito.game import daily
from fiorito.game.clock import Clock
from fiorito.game.position import Position
from fiorito.game.puzzle import left_to_open
from fiorito.game.shape import Cell
from fiorito.storage import puzzles
from fiorito.storage.puzzles import PENCIL_MINE, PENCIL_SAFE, SETTLED, UNMARKED, Try
from fiorito.wording import reasons
from fiorito.wording.pages import Page

_WORK_A_MOVE = 500_000
"""A move is judged while the player waits."""


def _now_ms() -> int:
    return time_ns() // 1_000_000


class Solving:
    def __init__(self, player: Player, chosen: Chosen) -> None:
        """Takes up the latest try at the puzzle, or begins the first."""
        self._player, self.puzzle, self.grade = player, chosen.puzzle, chosen.grade
        self._database, self.clock = player.history.database, Clock(player.clock.now)
        code, now = puzzle_code.write(self.puzzle), _now_ms()
        tries = puzzles.tries(self._database, "code = ?", code)
        self.first = tries[0] if tries[1:] else None
        """This is the try that counts, once the player is on a later one."""
        state = tries[-1] if tries else Try(code, now, now, hosted=int(bool(player.visitor)))
        if chosen.day and not state.day:
            state = state._replace(day=chosen.day, club_board=int(chosen.is_club_s))
        self._is_stored = bool(tries)
        self._take(state)
        if chosen.day:  # The club's clock runs from the first look.
            self.save()

    def _take(self, state: Try) -> None:
        area = self.puzzle.size.area
        self.state = state._replace(marks=state.marks[:area].ljust(area, UNMARKED))
        self._derive()
        self.clock.stop(state.time_ms)
        self.go_on()

    def _derive(self) -> None:
        marks, cells = self.state.marks, self.puzzle.size.cells
        self.position = self.puzzle.position(cell for cell in cells if marks[cell] == SETTLED)
        self.left = left_to_open(self.position)
        """So many safe cells are still covered."""

    @property
    def is_secret(self) -> bool:
        return bool(self.state.club_board) and self.state.day >= daily.today().isoformat()

    @property
    def counts_in_the_club(self) -> bool:
        return self.is_secret and bool(self.state.hosted) and not self.state.hints

    @property
    def pencilled(self) -> dict[Cell, bool]:
        """Says of each cell with a pencil mark whether it is taken for a mine."""
        return {
            cell: mark == PENCIL_MINE
            for cell, mark in enumerate(self.state.marks)
            if mark in (PENCIL_MINE, PENCIL_SAFE) and self.position.can_open(cell) and self.left
        }

    def go_on(self) -> None:
        if self.left:
            self.clock.start()

    def pause(self) -> None:
        self.clock.stop()
        if self.left and self._is_stored:
            self.save()

    def save(self) -> None:
        now, self._is_stored = _now_ms(), True
        solved = self.state.solved or now * (not self.left)
        self.state = self.state._replace(played=now, solved=solved, time_ms=self.clock.ms)
        puzzles.store(self._database, self.state)

    def _mark(self, cells: list[Cell], mark: str) -> None:
        marks = (mark if cell in cells else old for cell, old in enumerate(self.state.marks))
        self.state = self.state._replace(marks="".join(marks))
        self._derive()
        if not self.left:
            self.clock.stop()
        self.save()
        if not self.left and self.state.club_board and self._player.visitor:
            self._player.visitor.note_result()

    def play(self, intent: Intent, cell: Cell) -> bool:
        """Returns False for a slip. A flag is proven, so it stays, and a chord is always right."""
        cells = list(filter(self.position.can_open, targets_of(self.position, intent, cell)))
        if cells == [cell] and not self._is_proven(cell, as_mine=intent == Intent.FLAG):
            self.state = self.state._replace(slips=self.state.slips + 1)
            self.save()
            return False
        if cells:
            self._mark(cells, SETTLED)
        return True

    def _is_proven(self, cell: Cell, as_mine: bool) -> bool:
        is_right = as_mine == (cell in self.puzzle.board.mines)
        return is_right and solver.is_proven(self.puzzle, self.position, cell, Budget(_WORK_A_MOVE))

    def pencil(self, cell: Cell, as_mine: bool) -> None:
        """The same mark again takes it off."""
        if cell >= 0 and self.position.can_open(cell):
            mark = PENCIL_MINE if as_mine else PENCIL_SAFE
            self._mark([cell], UNMARKED if self.state.marks[cell] == mark else mark)

    def rub_out(self) -> None:
        if cells := list(self.pencilled):
            self._mark(cells, UNMARKED)

    def note_hint(self) -> None:
        self.state = self.state._replace(hints=self.state.hints + 1)
        self.save()

    def hint(self, position: Position, near: Cell, budget: Budget) -> list[Page]:
        analysis = solver.analyse(self.puzzle, position, budget)
        hint = find_hint(analysis, near, budget)
        return [*reasons.where_to_look(hint), *reasons.explanation(hint)] if hint else []

    def start_again(self) -> None:
        old, now = self.state, max(_now_ms(), self.state.started + 1)
        self.first = self.first or old
        self._take(Try(old.code, now, now, day=old.day, club_board=old.club_board))
