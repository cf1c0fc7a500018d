"""How a page is drawn: its cells on the field, and the same cells as chips in its words.

Each role has a sign as well as a colour, so that none depends on colour alone.
"""

import re
from dataclasses import dataclass

from textual.content import Content

from fiorito.formats.player.theme import Theme
from fiorito.game.position import COLUMN, ROW, Count, Position
from fiorito.game.shape import Cell
from fiorito.ui.field.colours import PARTS
from fiorito.ui.field.view import DIMMED, Mark
from fiorito.wording.pages import Chip, Page, Phrase, Role

MARKS = {
    Role.NEEDING: Mark("clue"),
    Role.LIMITING: Mark("limit"),
    Role.AT_LEAST: Mark("shared", "~"),
    Role.AT_MOST: Mark("limited", "="),
    Role.GROUP: Mark("known-safe", "-"),
    Role.SPARE: Mark("limited", "o"),
    Role.SAFE: Mark("safe", "+"),
    Role.MINE: Mark("mine", "mine"),
    Role.KNOWN_SAFE: Mark("known-safe", "+"),
    Role.KNOWN_MINE: Mark("found", "mine"),
    Role.SUPPOSED_SAFE: Mark("supposed", "+", badge="?"),
    Role.SUPPOSED_MINE: Mark("supposed", "mine", badge="?"),
    Role.THEN_SAFE: Mark("supposed", "+"),
    Role.THEN_MINE: Mark("supposed", "mine"),
    Role.EARLIER_SAFE: Mark("followed", "+"),
    Role.EARLIER_MINE: Mark("followed", "mine"),
    Role.BROKEN: Mark("fatal", badge="!"),
    Role.WRONG_FLAG: Mark("wrong", "flag", badge="!"),
    Role.GUESS: Mark("shared", "?"),
    Role.OTHER_GUESS: Mark("limited", "&"),
}
_SHORT_SUM = re.compile(r"\d+(?: [-+] \d+){1,4} = \d+")
_LETTERS = {Role.NEEDING: "a", Role.LIMITING: "b"}


def mark_of(role: Role, theme: Theme) -> Mark:
    """The two sides of a sum get letters only where there are no colours to tell them apart."""
    if role in _LETTERS and theme.colours == 2:
        return MARKS[role]._replace(badge=_LETTERS[role])
    return MARKS[role]


def label_of(count: Count, theme: Theme) -> str:
    name = {ROW: "<", COLUMN: "^"}.get(count.name, count.name) if theme.ascii else count.name
    return f"{name}{count.need}"


@dataclass(frozen=True, eq=False)
class PageMarks:
    """Whatever the page is not about steps back, and no sign ever hides a flag."""

    marks: dict[Cell, Mark]
    lit: frozenset[Cell]

    @classmethod
    def of(cls, page: Page, position: Position, theme: Theme) -> "PageMarks":
        marks = {cell: mark_of(role, theme) for cell, role in page.roles.items()}
        for cell, mark in marks.items():
            if cell >= 0 and position.is_flagged(cell) and mark.glyph != "flag":
                sign = mark.badge if mark.glyph == "mine" else mark.glyph
                marks[cell] = mark._replace(glyph="flag", badge=sign)
        numbers = [cell for cell in marks if position.count_at(cell) or position.is_open(cell)]
        lit = frozenset(position.counted_by(*(numbers or list(marks)[:9])))
        # A reason takes a flower that was stepped on as known, so it must be there to see.
        hit = filter(position.can_open, position.undone.hit)
        return cls(dict.fromkeys(hit, MARKS[Role.KNOWN_MINE]) | marks, lit)

    def __call__(self, cell: Cell) -> Mark | None:
        return self.marks.get(cell) or (None if cell in self.lit else DIMMED)


def with_chips(words: Phrase, position: Position, theme: Theme) -> Content:
    def drawn(chip: Chip) -> tuple[str, str]:
        mark = mark_of(chip.role, theme)
        sign = theme.glyphs.get(mark.glyph, mark.glyph) or " "
        if chip.is_number:
            count = position.count_at(chip.cells[0])
            sign = label_of(count, theme) if count else str(position.number(chip.cells[0]))
        ground, ink, _bold = PARTS[mark.part]
        # These are no-break spaces, so that a line never ends inside a chip.
        return f"\xa0{sign}{mark.badge}\xa0", f"bold ${ink} on ${ground}"

    def unbroken(text: str) -> str:
        return _SHORT_SUM.sub(lambda found: found[0].replace(" ", "\xa0"), text)

    return Content.assemble(*(unbroken(w) if isinstance(w, str) else drawn(w) for w in words))
