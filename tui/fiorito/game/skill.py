"""The skills that the trainer teaches."""

from enum import StrEnum


class Skill(StrEnum):
    """A skill is a way to the next cell to open. They are listed in the order of the course."""

    ONE_NUMBER = "one-number"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCTION = "reduction"
    TWO_NUMBERS = "two-numbers"
    THREE_NUMBERS = "three-numbers"
    CHAIN = "chain"
    COUNTING = "counting"
    SUPPOSE = "suppose"
    FIFTY_FIFTY = "fifty-fifty"
    BEST_GUESS = "best-guess"

    @property
    def is_guess(self) -> bool:
        return self in (Skill.FIFTY_FIFTY, Skill.BEST_GUESS)
