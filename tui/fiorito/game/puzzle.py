from dataclasses import dataclass

from fiorito.game.game import Game
from fiorito.game.size import Cell


@dataclass(frozen=True)
class Puzzle:
    """A puzzle is a position with something to find: a lesson, or a mistake to put right."""

    title: str
    text: str
    game: Game
    to_open: frozenset[Cell] = frozenset()
    to_flag: frozenset[Cell] = frozenset()
    """With nothing to open or flag, any cell that is provably safe will do."""
    by_chord: bool = False

    def solved_by(self, game: Game) -> bool:
        if not (self.to_open or self.to_flag):
            return game.opened > self.game.opened
        position = game.position
        return all(map(position.is_open, self.to_open)) and all(
            map(position.is_flagged, self.to_flag)
        )
