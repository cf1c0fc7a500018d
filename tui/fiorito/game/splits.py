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
    def of(cls, whole: Game) -> "Splits":
        game, splits = whole.until(0), cls([], [])
        for move in whole.moves:
            game.play(move)
            splits.note(game)
        return splits

    def note(self, game: Game) -> None:
        """Adds the game's last move, if that took it further than it has ever been."""
        if game.opened > (self.opened[-1] if self.opened else 0) and not game.fatal:
            self.opened.append(game.opened)
            self.ms.append(game.time_ms)

    def opened_by(self, ms: float) -> int:
        moves = bisect_right(self.ms, ms)
        return self.opened[moves - 1] if moves else 0

    def ms_to_reach(self, opened: float) -> float:
        """Between two moves, the cells are taken to have opened at an even pace."""
        after = min(bisect_left(self.opened, opened), len(self.ms) - 1)
        if not after or opened >= self.opened[after]:
            return self.ms[after]
        share = (opened - self.opened[after - 1]) / (self.opened[after] - self.opened[after - 1])
        return self.ms[after - 1] + share * (self.ms[after] - self.ms[after - 1])

    def thinned(self, most: int) -> "Splits":
        """Keeps the first and the last move, and others that are evenly spread between them."""
        last = len(self.ms) - 1
        kept = sorted({round(step * last / (most - 1)) for step in range(most)})
        return Splits([self.opened[at] for at in kept], [self.ms[at] for at in kept])

    def seconds_behind(self, opened: int, ms: int) -> int:
        """How much later than this game another is, with so many cells open at that time.

        This game stood at that count from one move until its next, and any time between the two
        is level with it. The seconds are the clock's own, so the two change together.
        """
        last = len(self.ms) - 1
        reached = self.ms[min(bisect_left(self.opened, opened), last)]
        passed = self.ms[min(bisect_right(self.opened, opened), last)]
        return ms // 1000 - min(max(ms, reached), passed) // 1000
