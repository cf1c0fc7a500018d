"""How far a game had got at each moment, so that another can be timed against it."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from fiorito.game.game import Game


class Splits(NamedTuple):
    """Progress is counted in open cells, which the player can see. 3BV would give a board away."""

    opened: list[int]
    """The number of open cells after each move that opened any."""
    ms: list[int]

    @classmethod
    def of(cls, won: Game) -> "Splits":
        """Plays a win without undos through again."""
        game, splits = won.until(0), cls([], [])
        for move in won.moves:
            before = game.opened
            game.play(move)
            if game.opened > before:
                splits.opened.append(game.opened)
                splits.ms.append(move.ms)
        return splits

    def seconds_behind(self, opened: int, ms: int) -> int:
        """How much later than this game another is, with so many cells open at that time.

        This game stood at that count from one move until its next, and any time between the two
        is level with it. The seconds are the clock's own, so the two change together.
        """
        last = len(self.ms) - 1
        reached = self.ms[min(bisect_left(self.opened, opened), last)]
        passed = self.ms[min(bisect_right(self.opened, opened), last)]
        return ms // 1000 - min(max(ms, reached), passed) // 1000
