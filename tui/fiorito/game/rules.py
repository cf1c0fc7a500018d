"""The rules of play that do not bear on dealing."""

from dataclasses import dataclass
from enum import StrEnum

from fiorito.game.options import check, option, options_of
from fiorito.language import N_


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


GUESSES = {
    Guesses.CHANCE: N_("chance"),
    Guesses.FORGIVING: N_("forgiving"),
    Guesses.FAIR: N_("fair"),
}


@dataclass(frozen=True)
class Rules:
    question_marks: bool = option(False, N_("Question marks"))
    win_needs_flags: bool = option(
        False,
        N_("Win needs flags"),
        help=N_("Every mine must be flagged too."),
        record_word="flags",
        tag=N_("flags needed"),
    )
    guesses: Guesses = option(
        Guesses.CHANCE,
        N_("Guesses, on other boards"),
        GUESSES,
        help=N_("forgiving makes a forced guess safe. fair also makes a needless one lose."),
        record_word="*",
    )
    """`Game` never moves a mine. It is given a new board that agrees with all it has shown."""

    def __post_init__(self) -> None:
        check(self, PLAYING_RULES)


PLAYING_RULES = options_of(Rules)
