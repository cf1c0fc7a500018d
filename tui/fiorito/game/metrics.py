"""These are the community's measures of a board and a game, as docs/methods.md defines them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.move import Action
from fiorito.game.position import DIGITS, IS_OPEN, Position, marking

_IS_BLANK, _IS_NUMBER = marking(b"0"), marking(DIGITS[1:])
_IS_NONE = marking(b"\0")


class BoardMetrics:
    """A board is measured by its openings and its lone cells: numbers that no opening reaches."""

    def __init__(self, board: Board) -> None:
        self._size = board.size
        blanks = board.faces.translate(_IS_BLANK)
        unreached = board.size.count_around(blanks).translate(_IS_NONE)
        self._lone = _bits(board.faces.translate(_IS_NUMBER)) & _bits(unreached)
        self._openings = board.size.groups(blanks)
        self.openings = len(self._openings)
        self.bbbv = self.openings + self._lone.bit_count()

    @cached_property
    def islands(self) -> int:
        return len(self._size.groups(self._lone.to_bytes(self._size.area, "big")))

    def solved(self, position: Position) -> int:
        """Counts the 3BV that is done: open lone cells, and openings that are wholly open."""
        shown = position.faces.translate(IS_OPEN)
        whole = sum(all(shown.find(0, *span) < 0 for span in spans) for spans in self._openings)
        return whole + (self._lone & _bits(shown)).bit_count()


@lru_cache(maxsize=2)
def metrics_of(board: Board) -> BoardMetrics:
    return BoardMetrics(board)


@dataclass(frozen=True)
class Score:
    time_ms: int
    bbbv: int
    solved: int
    left: int
    right: int
    chords: int

    @classmethod
    def of(cls, game: Game) -> "Score":
        metrics = metrics_of(game.board) if game.board else None
        given = metrics.solved(game.until(game.given).position) if metrics and game.given else 0
        return cls(
            time_ms=game.time_ms,
            bbbv=metrics.bbbv - given if metrics else 0,
            solved=metrics.solved(game.position) - given if metrics else 0,
            left=game.clicks[Action.OPEN],
            right=game.clicks[Action.FLAG] + game.clicks[Action.FLAG_AROUND],
            chords=game.clicks[Action.CHORD],
        )

    @property
    def speed(self) -> float | None:
        return 1000 * self.solved / self.time_ms if self.time_ms else None

    @property
    def clicks(self) -> int:
        return self.left + self.right + self.chords

    @property
    def efficiency(self) -> float | None:
        return self.solved / self.clicks if self.clicks else None


def _bits(marked: bytes) -> int:
    return int.from_bytes(marked, "big")
