"""These options are shared by the commands that read a board or a position."""

import re

import click

from fiorito.formats.grids.legend import MEANINGS, Marks
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell, Shape
from fiorito.language import _


def _parse_marks(_context: object, _option: object, given: tuple[str, ...]) -> Marks:
    marks: dict[str, str] = {}
    for text in given:
        meaning, equals, mark = text.partition("=")
        if (meaning := meaning.strip().lower()) not in MEANINGS or not equals:
            message = _(
                "--marks cannot be {text!r}: write covered, flag, mine or blank, = and a mark."
            )
            raise FioritoError(message.format(text=text[:40]))
        if marks.setdefault(mark, meaning) != meaning:
            raise FioritoError(_("--marks gives {mark!r} two meanings.").format(mark=mark[:40]))
    return marks


marks_option = click.option(
    "--marks",
    multiple=True,
    metavar="MEANING=MARK",
    callback=_parse_marks,
    help=_("Say what a mark of a grid means: covered, flag, mine or blank. Repeat it for others."),
)
mines_option = click.option(
    "--mines",
    type=click.IntRange(min=0),
    metavar="N",
    help=_("The position's total, flags included."),
)


def parse_cell(text: str, size: Shape) -> Cell:
    match = re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", text)
    if not match:
        message = _("{text!r} is not a cell: write its column and row, such as 3,4.")
        raise FioritoError(message.format(text=text[:40]))
    return size.cell(int(match[1]), int(match[2]))
