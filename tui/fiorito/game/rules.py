from dataclasses import dataclass

RULES_VERSION = 1
"""Stored with every log. Raise it when the same moves would give another game."""


@dataclass(frozen=True)
class Rules:
    question_marks: bool = False
    win_needs_flags: bool = False
