"""The legend says what each mark of a grid means, and splits a line into such marks."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from fiorito.formats.limits import too_many_lines
from fiorito.game.shape import MAX_SIDE


class Meaning(NamedTuple):
    in_a_board: str
    """This is * for a mine, a digit, a dot for any safe cell, or nothing if no board has it."""
    in_a_position: str
    """This is a face of a Position."""
    or_else: str = ""
    """The mark may stand for this face instead, in a position where no other mark does."""


MEANINGS = {
    "covered": Meaning("", "H"),
    "flag": Meaning("", "F"),
    "mine": Meaning("*", "F"),
    "blank": Meaning(".", "0"),
}
Marks: TypeAlias = Mapping[str, str]
"""The player has said which of the MEANINGS these marks have."""

NO_MARKS: Marks = MappingProxyType({})

_USUAL = {
    **{digit: Meaning(digit, digit) for digit in "012345678"},
    **dict.fromkeys("oO", Meaning("0", "0")),
    **dict.fromkeys([*"*Mm9✿❀💣💥", "-1", "−1"], MEANINGS["mine"]),
    **dict.fromkeys([*"?❓HhU", "10", "12"], MEANINGS["covered"]),
    **dict.fromkeys("Ff⚑⚐🚩", MEANINGS["flag"]),
    "11": Meaning("", "F", or_else="H"),
    " ": MEANINGS["blank"],
    **dict.fromkeys("xX#", Meaning("*", "H")),
    **dict.fromkeys("_⬜⬛🟦🟩🟫🟨◻◼□■☐▢🔲🔳", Meaning(".", "H", or_else="0")),
    **dict.fromkeys([*".-·", ""], Meaning(".", "0", or_else="H")),
}
_OPINIONS = frozenset(["11", "🚩"])
"""A game's own view has these flags, which may be wrong. A flag that is typed is trusted."""

_SEPARATORS, _WRAPPING = ";,|\t", "[]\"'`“”‘’\\"
_FRAMED = re.compile(r"\s*\|([^|]*)\|\s*")
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:[.,]0+)?(?:[eE]\+?0+)?$")
_LONGEST_LINE = 20 * MAX_SIDE


class Row(NamedTuple):
    line: int
    cells: list[str]
    unknown: list[str] = []
    """The legend does not have these of its cells."""
    text: str = ""
    """This is the line as it was written, inside its frame if it has one."""
    framed: bool = False

    @property
    def is_cells(self) -> bool:
        return any(self.cells) and not self.unknown

    @property
    def is_separated(self) -> bool:
        return len(self.text.strip()) > len(self.cells)


class Legend(dict[str, Meaning]):
    def __init__(self, marks: Marks = NO_MARKS) -> None:
        super().__init__(_USUAL | {mark: MEANINGS[meaning] for mark, meaning in marks.items()})
        self.given = marks
        self.opinions = _OPINIONS - marks.keys()
        self._separators = [mark for mark in _SEPARATORS if mark not in marks]
        self._unwrap = {ord(mark): None for mark in _WRAPPING if mark not in marks}

    def row(self, line: int, text: str) -> Row:
        """A blank line has no cells. Two bars, one at each end, are a frame."""
        if len(text) > _LONGEST_LINE:
            raise too_many_lines()
        if "|" in self._separators and (framed := _FRAMED.fullmatch(text)):
            return self.of(line, self._split(framed[1]) or [" "], framed[1])._replace(framed=True)
        return self.of(line, self._split(text), text)

    def of(self, line: int, cells: list[str], text: str = "") -> Row:
        return Row(line, cells, [cell for cell in cells if cell not in self], text)

    def _split(self, text: str) -> list[str]:
        text = text.translate(self._unwrap)
        separator = next((mark for mark in self._separators if mark in text), None)
        cells = [cell.strip() for cell in text.split(separator)] if text.strip() else []
        if len(cells) == 1 and cells[0] not in ("-1", "−1", *self.given):
            return list(cells[0])
        return [_ZERO_DECIMALS.sub("", cell) if len(cell) > 2 else cell for cell in cells]
