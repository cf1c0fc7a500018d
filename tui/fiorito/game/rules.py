from dataclasses import dataclass

from fiorito.game import checks

RULES_VERSION = 1
"""Raise this when the same moves would give another game.

A game keeps the version that it was begun under, and is saved with it. So make the change in
`Game` only where `self.rules_version` is the new one or later, and old logs play as they did.
"""


@dataclass(frozen=True)
class Rules:
    question_marks: bool = False
    win_needs_flags: bool = False

    def __post_init__(self) -> None:
        checks.store(
            self,
            question_marks=checks.switch("question_marks", self.question_marks),
            win_needs_flags=checks.switch("win_needs_flags", self.win_needs_flags),
        )


def latest_version() -> int:
    return RULES_VERSION


def is_known_version(version: object) -> bool:
    """Every earlier version can still be played. Only a later program knows a later one."""
    return type(version) is int and 1 <= version <= RULES_VERSION
