"""This module says which games are compared with which, and how each one counts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from fiorito.game.game import Game, State
from fiorito.game.level import Level, Start
from fiorito.game.rules import Rules
from fiorito.game.setup import RULES, Origin, Setup
from fiorito.game.shapes import parse_shape


@dataclass(frozen=True)
class Category:
    """A category is a level with the rules that change how hard it is. Question marks do not."""

    level: Level
    rules: Rules = Rules()
    daily: bool = False

    @classmethod
    def of(cls, setup: Setup) -> "Category":
        usual = {name: rule.default for name, rule in RULES.items() if not rule.record_word}
        return cls(setup.level, setup.with_rules(**usual).rules, setup.origin == Origin.DAILY)

    @classmethod
    def parse(cls, text: str) -> "Category":
        size, mines, start, *words = text.split()
        setup = Setup(Level(parse_shape(size), int(mines), Start(start)))
        for name, rule in RULES.items():
            if found := [value for value in rule.values if rule.word_for(value) in words]:
                setup = setup.with_rules(**{name: found[0]})
        return cls(setup.level, setup.rules, "daily" in words)

    @property
    def rule_values(self) -> dict[str, Any]:
        """Only the rules that have records of their own are given."""
        values = Setup(self.level, self.rules).rule_values
        return {name: value for name, value in values.items() if RULES[name].record_word}

    def __str__(self) -> str:
        """The history is searched by this text, so its order must stay: switches before choices."""
        switches, choices = list[str](), list[str]()
        for name, value in self.rule_values.items():
            if name != "start":
                (switches if RULES[name].is_switch else choices).append(RULES[name].word_for(value))
        words = filter(None, [self.level.start, *switches, "daily" * self.daily, *choices])
        return " ".join([self.level.size.text, str(self.level.mines), *words])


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


class RecordEffect(StrEnum):
    """This is what a game does to the records. It is one letter, so a streak is a run of text."""

    NONE = ""
    WIN = "W"
    LOSS = "L"
    ABANDONED = "A"
    ASSISTED = "H"
    """This ends a streak, and is left out of the win rate unless the game is lost or abandoned."""

    @classmethod
    def of(cls, setup: Setup, game: Game, abandoned: bool) -> "RecordEffect":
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
