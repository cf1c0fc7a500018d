"""The rules of the game: what each move does to the field."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from fiorito.game import checks
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.flood import Patch, uncover
from fiorito.game.level import Level
from fiorito.game.move import ASSISTS, Action, Move
from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION, Position, Undone
from fiorito.game.rules import Rules
from fiorito.game.shape import Cell
from fiorito.language import _


class State(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class _Step(NamedTuple):
    """A step is a move that changed the field, with what it takes to undo it."""

    move: Move
    patches: list[Patch]
    opened: int
    flags: int


class Game:
    """A game is its rules, a board and an append-only log of moves. All the rest follows.

    The board may be left out until the first open, since it is dealt around that cell.
    """

    def __init__(self, level: Level, rules: Rules | None = None, board: Board | None = None):
        checks.require("level", level, Level)
        checks.require("rules", rules, Rules, optional=True)
        self.level = level
        self.rules = rules or Rules()
        self.board = board
        self.moves: list[Move] = []
        self.first_cell: Cell | None = None
        self.fatal: tuple[Cell, ...] = ()
        self.opened = 0
        self.flags = 0
        self.clicks: Counter[Action] = Counter()
        self.assisted = False
        self.losses = 0
        self.given = 0
        """So many moves lay out a given position. They are not judged, counted or undone."""
        self.changed: list[Patch] | None = None
        """This is what the latest move replaced, or None if it had no effect on the field."""
        self._question_marks = self.rules.question_marks
        self._faces = bytearray(level.size.all_covered)
        self._steps: list[_Step] = []
        self._covered_again: dict[Cell, int] = {}
        self._hit = frozenset[Cell]()

    @classmethod
    def replayed(
        cls, level: Level, rules: Rules, board: Board | None, moves: Iterable[Move]
    ) -> "Game":
        checks.require("moves", moves, Iterable)
        game = cls(level, rules, board)
        for move in moves:
            game.play(move)
        return game

    def until(self, moves: int) -> "Game":
        """Returns another game on the same board, with only the first so many moves played."""
        played = self.moves[: checks.whole_number("moves", moves)]
        return Game.replayed(self.level, self.rules, self.board, played)

    def as_given(self) -> "Game | None":
        """Returns the game at the position that it was played on from, if there was one."""
        return self.until(self.given) if self.given else None

    @property
    def board(self) -> Board | None:
        return self._board

    @board.setter
    def board(self, board: Board | None) -> None:
        checks.require("board", board, Board, optional=True)
        if board and (board.size, len(board.mines)) != (self.level.size, self.level.mines):
            message = _("The board is {board}, but the level is {level}.")
            raise FioritoError(
                message.format(
                    board=f"{board.size}/{len(board.mines)}",
                    level=f"{self.level.size}/{self.level.mines}",
                )
            )
        self._board = board

    @property
    def position(self) -> Position:
        undone = Undone(self._covered_again.copy(), self._hit)
        return Position.unchecked(self.level.size, self.level.mines, bytes(self._faces), undone)

    def faces(self, start: Cell, stop: Cell) -> bytes:
        return bytes(self._faces[start:stop])

    @property
    def state(self) -> State:
        if self.fatal:
            return State.LOST
        if self.first_cell is None:
            return State.READY
        flags_missing = self.rules.win_needs_flags and self.mines_left > 0
        return State.WON if self.progress == 1 and not flags_missing else State.PLAYING

    @property
    def over(self) -> bool:
        return self.state in (State.WON, State.LOST)

    @property
    def mines_left(self) -> int:
        return self.level.mines - self.flags

    @property
    def progress(self) -> float:
        return self.opened / self.level.safe_cells

    @property
    def time_ms(self) -> int:
        return self.moves[-1].ms if self.moves else 0

    @property
    def undoable(self) -> Move | None:
        """This is the move that an undo would take back. A win stands."""
        return self._steps[-1].move if self._steps and self.state != State.WON else None

    def accepts(self, action: Action) -> bool:
        return self.undoable is not None if action == Action.UNDO else not self.over

    def targets(self, action: Action, cell: Cell) -> list[Cell]:
        """Lists the cells that an open, a chord or flagging around would act on, floods aside."""
        faces, cell = self._faces, self.level.size.checked(cell)
        if action == Action.OPEN:
            return [cell] if faces[cell] in (COVERED, QUESTION) else []
        if action not in (Action.CHORD, Action.FLAG_AROUND) or faces[cell] not in DIGITS:
            return []
        neighbours = self.level.size.neighbours(cell)
        loose = [other for other in neighbours if faces[other] in (COVERED, QUESTION)]
        missing = faces[cell] - BLANK - sum(faces[other] == FLAG for other in neighbours)
        return loose if missing == (0 if action == Action.CHORD else len(loose)) else []

    def play(self, move: Move) -> None:
        """Logs the move, even a wasted one. Once the game is over, only an undo counts."""
        if not isinstance(move, Move):
            raise checks.wrong_type("move", move, "Move")
        if move.cell is not None and not 0 <= move.cell < len(self._faces):
            raise FioritoError(_("A move lies outside the field."))
        if not self.accepts(move.action):
            return
        if self.moves and move.ms < self.moves[-1].ms:
            message = _("A move at {ms} ms cannot follow one at {last} ms.")
            raise FioritoError(message.format(ms=move.ms, last=self.time_ms))
        clicks, self.changed = 1, None
        if move.action == Action.UNDO:
            self._undo()
        elif move.action == Action.MARKS:
            self._question_marks = not self._question_marks
        elif move.action == Action.GIVEN:
            self.given = len(self.moves) + 1
            self._steps.clear()
            self.clicks.clear()
        elif move.cell is not None:
            opened, flags = self.opened, self.flags
            patches = self._apply(move.action, move.cell)
            if patches or self.fatal:
                self._steps.append(_Step(move, patches, opened, flags))
                self.changed = patches
            if move.action == Action.FLAG_AROUND:
                clicks = max(1, len(patches))
        self.moves.append(move)
        self.clicks[move.action] += clicks
        self.assisted |= move.action in ASSISTS

    def _apply(self, action: Action, cell: Cell) -> list[Patch]:
        if action == Action.FLAG:
            after_flag = QUESTION if self._question_marks else COVERED
            face = {COVERED: FLAG, FLAG: after_flag, QUESTION: COVERED}.get(self._faces[cell])
            return [self._mark(cell, face)] if face else []
        targets = self.targets(action, cell)
        if action == Action.FLAG_AROUND:
            return [self._mark(target, FLAG) for target in targets]
        return self._open(targets) if targets else []

    def _mark(self, cell: Cell, face: int) -> Patch:
        before = self._faces[cell]
        self.flags += (face == FLAG) - (before == FLAG)
        self._faces[cell] = face
        return cell, bytes([before])

    def _open(self, cells: list[Cell]) -> list[Patch]:
        if (board := self._board) is None:
            raise FioritoError(_("The board must be dealt before a cell is opened."))
        if self.first_cell is None:
            self.first_cell = cells[0]
        self.fatal = tuple(cell for cell in cells if cell in board.mines)
        self.losses += bool(self.fatal)
        patches = []
        for cell in cells:
            if cell not in self.fatal and self._faces[cell] not in DIGITS:
                patches += uncover(board, self._faces, cell)
        self.opened += sum(len(before) for _start, before in patches)
        if self._covered_again:
            for start, before in patches:
                for cell in range(start, start + len(before)):
                    self._covered_again.pop(cell, None)
        return patches

    def _undo(self) -> None:
        step = self._steps.pop()
        self.changed = [(start, self.faces(start, start + len(old))) for start, old in step.patches]
        if step.opened < self.opened:
            for start, numbers in self.changed:
                self._covered_again.update(enumerate(numbers, start))
        if self.fatal:
            self._hit = self._hit.union(self.fatal)
        for start, before in step.patches:
            self._faces[start : start + len(before)] = before
        self.opened, self.flags, self.fatal = step.opened, step.flags, ()
