"""What to deal, and how its size and its mines are typed."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.game.options import check, option, options_of
from fiorito.game.shape import Shape, require_shape
from fiorito.game.shapes import shape_of
from fiorito.game.size import Size
from fiorito.language import N_, _, ngettext

USUAL_DENSITY = "10%"
STANDARD_LEVELS: dict[tuple[Shape, int], str] = {
    (Size(9, 9), 10): "beginner",
    (Size(16, 16), 40): "intermediate",
    (Size(30, 16), 99): "expert",
}


_MINES_IN_SHAPE = {"hex": (12, 39, 97), "wrap": (8, 57, 129), "knight": (17, 60, 146)}
"""With these, the coach wins about as often as on the classic levels of the same sizes."""


def usual_mines(size: Shape) -> int | None:
    """Other programs' Beginner is 8x8, and a phone shows Expert upright."""
    usual = {(s.width, s.height): mines for s, mines in STANDARD_LEVELS} | {
        (8, 8): 10,
        (16, 30): 99,
    }
    return usual.get((size.width, size.height))


@cache
def standard_levels(kind: str) -> dict[tuple[Shape, int], str]:
    if kind == "square":
        return STANDARD_LEVELS
    levels = zip(STANDARD_LEVELS.items(), _MINES_IN_SHAPE.get(kind, ()), strict=False)
    return {(shape_of(kind, s.width, s.height), mines): name for ((s, _m), name), mines in levels}


class Start(StrEnum):
    OPENING = "opening"
    SAFE = "safe"


class Grade(StrEnum):
    """A grade names the hardest reasoning that a board needs. They run from the easiest."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EVIL = "evil"


GRADES = dict(zip(Grade, (N_("easy"), N_("medium"), N_("hard"), N_("evil")), strict=True))


@dataclass(frozen=True)
class Level:
    """A level says what to deal."""

    size: Shape
    mines: int
    start: Start = option(
        Start.OPENING,
        N_("First cell"),
        {Start.OPENING: N_("starts an opening"), Start.SAFE: N_("is only safe")},
        short_label=N_("Start with an opening"),
        help=N_("Keep the first cell's neighbours clear too (the default), or only the cell."),
        record_word="*",
        tag=N_("safe start"),
    )
    no_guess: bool = option(
        False,
        N_("Boards that need no guess"),
        help=N_("Logic alone can clear the board."),
        record_word="no-guess",
    )
    grade: Grade | None = option(
        None,
        N_("Grade, for no-guess boards"),
        {None: N_("any"), **GRADES},
        help=N_("Logic alone can clear the board, and it needs reasoning this hard."),
        record_word="*",
    )
    """A level with a grade needs no guess, whatever `no_guess` was given as."""

    def __post_init__(self) -> None:
        require_shape(self.size)
        check(self, DEALING_RULES)
        mines = checks.whole_number("mines", self.mines)
        checks.store(self, mines=mines, no_guess=self.no_guess or self.grade is not None)
        if self.mines < 0:
            message = _("The flowers cannot number {mines}: {size} takes from 0 to {most}.")
        elif self.mines >= len(self.size.cells):
            message = ngettext(
                "{mines} flower leaves no safe cell in {size}: choose from 0 to {most}.",
                "{mines} flowers leave no safe cell in {size}: choose from 0 to {most}.",
                self.mines,
            )
        else:
            return
        most = len(self.size.cells) - 1
        raise FioritoError(message.format(mines=self.mines, size=self.size, most=most))

    @property
    def safe_cells(self) -> int:
        return len(self.size.cells) - self.mines

    @property
    def standard_name(self) -> str:
        return standard_levels(self.size.kind).get((self.size, self.mines), "")

    def in_shape(self, kind: str) -> "Level":
        """A standard level becomes that shape's own. Any other keeps its outline and its mines."""
        size = shape_of(kind, self.size.width, self.size.height, self.size.holes)
        same = (
            m for (_size, m), name in standard_levels(kind).items() if name == self.standard_name
        )
        return replace(self, size=size, mines=next(same, self.mines))

    def ordinary(self) -> "Level":
        """Returns the same field, dealt with no promise about guesses."""
        return replace(self, no_guess=False, grade=None)


DEALING_RULES = options_of(Level)


def parse_mines(text: str, size: Shape) -> int:
    """Reads a count, or a percentage of the cells rounded to the nearest mine."""
    if re.fullmatch(r"\s*[-+]?\d{1,12}\s*", text):
        return int(text)
    if match := re.fullmatch(r"\s*(-?\d{1,6})(?:[.,](\d{1,9}))?\s*%\s*", text):
        decimals = match[2] or ""
        whole: int = 100 * 10 ** len(decimals)
        return (len(size.cells) * int(match[1] + decimals) + whole // 2) // whole
    message = _("{text!r} is not a number of flowers: write a count like 40, or a share like 15%.")
    raise FioritoError(message.format(text=text[:40]))
