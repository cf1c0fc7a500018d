from dataclasses import dataclass
from enum import StrEnum

from fiorito.game import checks

RULES_VERSION = 1
"""Raise this when the same moves would give another game.

A game keeps the version that it was begun under, and is saved with it. So make the change in
`Game` only where `self.rules_version` is the new one or later, and old logs play as they did.
"""


class Guesses(StrEnum):
    """This says what decides how a guess turns out. The values are written to players' files."""

    CHANCE = "chance"
    FORGIVING = "forgiving"
    """A forced guess is always safe."""
    FAIR = "fair"
    """A forced guess is always safe, and a needless one is always a mine."""

    @property
    def moves_mines(self) -> bool:
        return self != Guesses.CHANCE


@dataclass(frozen=True)
class Rules:
    question_marks: bool = False
    win_needs_flags: bool = False
    guesses: Guesses = Guesses.CHANCE
    """`Game` never moves a mine. It is given a new board that agrees with all it has shown."""

    def __post_init__(self) -> None:
        checks.store(
            self,
            question_marks=checks.switch("question_marks", self.question_marks),
            win_needs_flags=checks.switch("win_needs_flags", self.win_needs_flags),
            guesses=checks.choice("guesses", self.guesses, Guesses),
        )


def latest_version() -> int:
    return RULES_VERSION


def is_known_version(version: object) -> bool:
    """Every earlier version can still be played. Only a later program knows a later one."""
    return type(version) is int and 1 <= version <= RULES_VERSION
