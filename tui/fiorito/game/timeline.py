"""A timeline steps through a game, forwards or back. It keeps only what each move changed."""

from bisect import bisect_right
from typing import NamedTuple

from fiorito.game.game import Game, State
from fiorito.game.move import Action, Move
from fiorito.game.position import DIGITS, Position, Undone
from fiorito.game.shape import Cell


class Frame(NamedTuple):
    """A frame holds a move that changed the field, and the figures just before it."""

    number: int
    """This is the move's place in the log."""
    move: Move
    changes: list[tuple[Cell, bytes, bytes]]
    progress: float
    mines_left: int


class Timeline:
    def __init__(self, whole: Game) -> None:
        self.frames: list[Frame] = []
        self.at = 0
        """This is the frame about to be played, or the number of frames at the end."""
        game = whole.until(whole.given)
        self._level, self._faces = whole.level, bytearray(game.position.faces)
        self._undone_before = game.position.undone
        self._undos: list[tuple[int, tuple[Cell, ...]]] = []
        """Each undo has its frame, and the mines that its move had hit."""
        for number, move in enumerate(whole.moves[whole.given :], whole.given):
            before = game.progress, game.mines_left
            if move.action == Action.UNDO:
                self._undos.append((len(self.frames), game.fatal))
            game.play(move)
            if game.changed is not None:
                changes = [(at, old, game.faces(at, at + len(old))) for at, old in game.changed]
                self.frames.append(Frame(number, move, changes, *before))
        # A win flags whatever is left, as it does in play.
        self._last = game.progress, 0 if game.state == State.WON else game.mines_left

    @property
    def position(self) -> Position:
        shown, hit = dict(self._undone_before.numbers), set(self._undone_before.hit)
        for index, fatal in self._undos:
            if index < self.at:
                hit.update(fatal)
                for start, old, _new in self.frames[index].changes:
                    shown.update(pair for pair in enumerate(old, start) if pair[1] in DIGITS)
        faces = bytes(self._faces)
        numbers = {cell: face for cell, face in shown.items() if faces[cell] not in DIGITS}
        undone = Undone(numbers, frozenset(hit))
        return Position.unchecked(self._level.size, self._level.mines, faces, undone)

    @property
    def frame(self) -> Frame | None:
        return self.frames[self.at] if self.at < len(self.frames) else None

    @property
    def progress(self) -> float:
        return self.frame.progress if self.frame else self._last[0]

    @property
    def mines_left(self) -> int:
        return self.frame.mines_left if self.frame else self._last[1]

    def played_by(self, ms: float) -> int:
        return bisect_right(self.frames, ms, key=lambda frame: frame.move.ms)

    def seek(self, to: int) -> None:
        to = min(max(to, 0), len(self.frames))
        for frame in self.frames[self.at : to]:
            for start, _old, new in frame.changes:
                self._faces[start : start + len(new)] = new
        for frame in reversed(self.frames[to : self.at]):
            for start, old, _new in frame.changes:
                self._faces[start : start + len(old)] = old
        self.at = to
