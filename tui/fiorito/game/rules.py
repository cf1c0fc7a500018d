from dataclasses import dataclass

RULES_VERSION = 1
"""Raise this when the same moves would give another game.

A game keeps the version that it was begun under, and is saved with it. So make the change in
`Game` only where `self.rules_version` is the new one or later, and old logs play as they did.
"""


@dataclass(frozen=True)
class Rules:
    question_marks: bool = False
    win_needs_flags: bool = False


def latest_version() -> int:
    return RULES_VERSION


def is_known_version(version: object) -> bool:
    """Every earlier version can still be played. Only a later program knows a later one."""
    return type(version) is int and 1 <= version <= RULES_VERSION
