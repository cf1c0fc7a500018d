"""This module says which games are compared with which, and how each one counts."""

from dataclasses import dataclass
from enum import StrEnum

from fiorito.game.game import Game, State
from fiorito.game.level import Grade, Level, Start, parse_size
from fiorito.game.rules import Guesses
from fiorito.game.setup import Origin, Setup


@dataclass(frozen=True)
class Category:
    """A category is a level with the rules that change how hard it is. Question marks do not."""

    level: Level
    win_needs_flags: bool = False
    daily: bool = False
    guesses: Guesses = Guesses.CHANCE

    @classmethod
    def of(cls, setup: Setup) -> "Category":
        rules = setup.rules
        return cls(setup.level, rules.win_needs_flags, setup.origin == Origin.DAILY, rules.guesses)

    @classmethod
    def parse(cls, text: str) -> "Category":
        size, mines, start, *words = text.split()
        grade = next((grade for grade in Grade if grade in words), None)
        guesses = next((rule for rule in Guesses if rule in words), Guesses.CHANCE)
        level = Level(parse_size(size), int(mines), Start(start), "no-guess" in words, grade)
        return cls(level, "flags" in words, "daily" in words, guesses)

    def __str__(self) -> str:
        level = self.level
        words = {
            "no-guess": level.no_guess,
            "flags": self.win_needs_flags,
            "daily": self.daily,
            str(level.grade): level.grade is not None,
            str(self.guesses): self.guesses.moves_mines,
        }
        return " ".join([f"{level.size} {level.mines} {level.start}", *filter(words.get, words)])


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"
    UNFINISHED = "unfinished"

    @classmethod
    def of(cls, game: Game, abandoned: bool = False) -> "Result":
        if game.over:
            return cls(game.state.value)
        return cls.ABANDONED if abandoned else cls.UNFINISHED


class Cause(StrEnum):
    """This says why a game was first lost."""

    MISTAKE = "mistake"
    POOR_GUESS = "poor_guess"
    """A guess was needed, but this one was far riskier than the coach's."""
    LUCK = "luck"
    UNKNOWN = "unknown"


class Standing(StrEnum):
    """This is what a game does to the records. It is one letter, so a streak is a run of text."""

    NONE = ""
    WIN = "W"
    LOSS = "L"
    ABANDONED = "A"
    ASSISTED = "H"
    """This ends a streak, and is left out of the win rate unless the game is lost or abandoned."""

    @classmethod
    def of(cls, setup: Setup, game: Game, abandoned: bool) -> "Standing":
        if setup.practice:
            return cls.NONE
        if setup.coach_lost:
            return cls.ASSISTED
        if game.losses:
            return cls.LOSS
        if abandoned:
            return cls.ABANDONED
        if game.assisted:
            return cls.ASSISTED
        return cls.WIN if game.state == State.WON else cls.NONE
