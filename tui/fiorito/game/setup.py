"""All that is decided before a game's first move."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.level import DEALING_RULES, Level
from fiorito.game.options import values_of
from fiorito.game.race import Ghost
from fiorito.game.rules import PLAYING_RULES, Guesses, Rules
from fiorito.game.shape import Cell

RULES = DEALING_RULES | PLAYING_RULES
"""Every rule of play, by its name."""


class Origin(StrEnum):
    """This says where a board comes from. The values are written to players' files."""

    FRESH = "fresh"
    SEED = "seed"
    LAYOUT = "layout"
    RETRY = "retry"
    DAILY = "daily"
    IMPORTED = "imported"
    RACE = "race"
    GHOST = "ghost"

    @property
    def practice(self) -> bool:
        """A game is practice, and sets no record, if it is a race or its layout could be known."""
        return self not in (Origin.FRESH, Origin.DAILY)

    @property
    def is_race(self) -> bool:
        return self in (Origin.RACE, Origin.GHOST)


@dataclass(frozen=True)
class Drawing:
    """This text surrounds a field, whose top left cell is at column x of line y, both from 0."""

    lines: tuple[str, ...]
    x: int
    y: int


@dataclass(frozen=True)
class Setup:
    """A setup holds everything that is decided before a game's first move."""

    level: Level
    rules: Rules = field(default_factory=Rules)
    name: str = ""
    drawing: Drawing | None = None
    origin: Origin = Origin.FRESH
    seed: int | None = None
    board: Board | None = None
    first: Cell | None = None
    """This is the cell to begin with, on a daily board or one that is already dealt."""
    day: str = ""
    """Only a daily board has a date."""
    club: bool = False
    """It is a club's daily board, which only the club's members are dealt."""
    coach_lost: bool = False
    """This is set, during play, if it was the coach who first stepped on a mine."""
    ghost: Ghost | None = None
    """A challenge brings a recorded game to race against. It is not stored with the game."""

    @classmethod
    def of_layout(cls, board: Board, first: Cell | None = None) -> "Setup":
        level = Level(board.size, len(board.mines))
        return cls(level, origin=Origin.LAYOUT, board=board, first=first)

    @property
    def practice(self) -> bool:
        return self.origin.practice

    def fresh(self) -> "Setup":
        name = "" if self.origin == Origin.LAYOUT else self.name
        return Setup(self.level, self.rules, name, self.drawing)

    def again(self, game: Game) -> "Setup":
        """Sets up the game's board from the start, as practice."""
        if game.board is None:
            return self
        first = game.first_cell if self.first is None else self.first
        first = None if first in game.board.mines else first
        again = replace(self, origin=Origin.RETRY, seed=None, coach_lost=False, ghost=None)
        return replace(again, board=game.board, first=first).with_guesses(Guesses.CHANCE)

    def continued(self, game: Game) -> "Setup":
        """Sets up playing on from one of the game's positions, under its rules, as practice."""
        return replace(self.again(game), rules=self.rules)

    def with_guesses(self, guesses: Guesses) -> "Setup":
        """No mine may move on a board that is given, or that promises to need no guess."""
        fixed = self.board or self.level.no_guess
        return replace(
            self, rules=replace(self.rules, guesses=Guesses.CHANCE if fixed else guesses)
        )

    @property
    def rule_values(self) -> dict[str, Any]:
        return values_of(self.level, DEALING_RULES) | values_of(self.rules, PLAYING_RULES)

    def with_rules(self, **values: Any) -> "Setup":
        level = replace(self.level, **{n: v for n, v in values.items() if n in DEALING_RULES})
        rules = replace(self.rules, **{n: v for n, v in values.items() if n in PLAYING_RULES})
        return replace(self, level=level, rules=rules)

    def under(self, **preferences: Any) -> "Setup":
        """A board that is dealt or seeded is the same for everyone, whatever their preferences."""
        if self.board or self.seed is not None:
            preferences |= values_of(self.level, DEALING_RULES) | {"guesses": self.rules.guesses}
        setup = self.with_rules(**preferences)
        return setup.with_guesses(setup.rules.guesses)
