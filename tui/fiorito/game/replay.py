"""A game to look back on."""

from dataclasses import dataclass
from typing import NamedTuple

from fiorito.game.game import Game
from fiorito.game.rules import Guesses
from fiorito.game.setup import Setup

POINTS_A_CELL = 16


class Point(NamedTuple):
    """This is where the pointer was, in sixteenths of a cell from the field's top left corner."""

    ms: int
    x: int
    y: int


@dataclass(frozen=True)
class Replay:
    """A replay is a game to look back on, played here or elsewhere."""

    setup: Setup
    game: Game
    time_ms: int
    """In an unfinished game, this runs on past the last move."""
    path: tuple[Point, ...] = ()
    player: str = ""
    program: str = ""
    abandoned: bool = False
    started_ms: int | None = None
    """This is when the game began, in milliseconds since 1970, if that is known."""

    @property
    def guesses(self) -> Guesses:
        """If mines moved during the game, its board holds them where they ended up."""
        return self.setup.rules.guesses

    @classmethod
    def of(cls, setup: Setup, game: Game, started_ms: int | None = None) -> "Replay":
        return cls(setup, game, game.time_ms, started_ms=started_ms)
