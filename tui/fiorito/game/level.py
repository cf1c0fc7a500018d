"""What to deal, and how its size and its mines are typed."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from fiorito.game import checks
from fiorito.game.errors import FioritoError
from fiorito.game.options import check, option, options_of
from fiorito.game.shape import MAX_SIDE, Shape, require_shape
from fiorito.game.size import Size
from fiorito.language import N_, _, ngettext

USUAL_DENSITY = "10%"
STANDARD_LEVELS: dict[tuple[Shape, int], str] = {
    (Size(9, 9), 10): "beginner",
    (Size(16, 16), 40): "intermediate",
    (Size(30, 16), 99): "expert",
}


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
        elif self.mines >= self.size.area:
            message = ngettext(
                "{mines} flower leaves no safe cell in {size}: choose from 0 to {most}.",
                "{mines} flowers leave no safe cell in {size}: choose from 0 to {most}.",
                self.mines,
            )
        else:
            return
        most = self.size.area - 1
        raise FioritoError(message.format(mines=self.mines, size=self.size, most=most))

    @property
    def safe_cells(self) -> int:
        return self.size.area - self.mines

    def ordinary(self) -> "Level":
        """Returns the same field, dealt with no promise about guesses."""
        return replace(self, no_guess=False, grade=None)


DEALING_RULES = options_of(Level)


def parse_size(text: str) -> Shape:
    match = re.fullmatch(r"\s*(-?\d{1,12})\s*[xX×*]\s*(-?\d{1,12})\s*", text)
    if not match:
        message = _("{text!r} is not a size: write it as 30x16, each side from 1 to {most}.")
        raise FioritoError(message.format(text=text[:40], most=MAX_SIDE))
    return Size(int(match[1]), int(match[2]))


def parse_mines(text: str, size: Shape) -> int:
    """Reads a count, or a percentage of the cells rounded to the nearest mine."""
    if re.fullmatch(r"\s*[-+]?\d{1,12}\s*", text):
        return int(text)
    if match := re.fullmatch(r"\s*(-?\d{1,6})(?:[.,](\d{1,9}))?\s*%\s*", text):
        decimals = match[2] or ""
        whole: int = 100 * 10 ** len(decimals)
        return (size.area * int(match[1] + decimals) + whole // 2) // whole
    message = _("{text!r} is not a number of flowers: write a count like 40, or a share like 15%.")
    raise FioritoError(message.format(text=text[:40]))
