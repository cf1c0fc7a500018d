"""A page of an explanation: its words, and the part that each cell plays in it.

The words hold chips, each of which stands for the cells of one role. On a screen a chip is drawn
as those cells are. In plain text it is replaced by their places.
"""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from string import Formatter
from typing import NamedTuple, TypeAlias

from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext

_MOST_NAMED = 8


class Role(Enum):
    NEEDING = auto()
    """This number is on the side of a sum that needs mines."""
    LIMITING = auto()
    """This number is on the side that limits them."""
    AT_LEAST = auto()
    AT_MOST = auto()
    GROUP = auto()
    """An earlier page said how many mines this cell's group holds, and a later one uses that."""
    SPARE = auto()
    """This cell could take a mine that a number needs."""
    SAFE = auto()
    MINE = auto()
    KNOWN_SAFE = auto()
    KNOWN_MINE = auto()
    SUPPOSED_SAFE = auto()
    SUPPOSED_MINE = auto()
    THEN_SAFE = auto()
    """This follows from a supposition, on this page."""
    THEN_MINE = auto()
    EARLIER_SAFE = auto()
    """This followed from a supposition on an earlier page."""
    EARLIER_MINE = auto()
    BROKEN = auto()
    WRONG_FLAG = auto()
    GUESS = auto()
    """The coach would guess here."""
    OTHER_GUESS = auto()
    """This guess is compared with the coach's."""


class Chip(NamedTuple):
    role: Role
    cells: tuple[Cell, ...]
    is_number: bool = False


Phrase: TypeAlias = tuple[str | Chip, ...]


class Page(NamedTuple):
    words: Phrase
    roles: Mapping[Cell, Role] = {}
    look_at: Cell | None = None
    point: bool = False
    """The cursor goes to `look_at` too."""


def fill(message: str, **values: Phrase | str | int) -> Phrase:
    """Formats a message whose blanks may hold chips."""
    words: list[str | Chip] = []
    for text, name, _form, _conversion in Formatter().parse(message):
        value = values[name] if name else ()
        words += [text, *(value if isinstance(value, tuple) else [str(value)])]
    return tuple(word for word in words if word)


def sentences(*phrases: Phrase | str) -> Phrase:
    """Joins sentences, and gives each its capital letter."""
    words: list[str | Chip] = []
    for phrase in filter(None, phrases):
        first, *rest = (phrase,) if isinstance(phrase, str) else phrase
        words += [" "] * bool(words)
        words += [first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest]
    return tuple(words)


def labelled(label: Phrase, words: Phrase) -> Phrase:
    first, *rest = words
    lowered = first[:1].lower() + first[1:] if isinstance(first, str) else first
    return sentences((*label, ": ", lowered, *rest))


def the_cells(role: Role, cells: Collection[Cell]) -> Phrase:
    message = ngettext("the {marked} cell", "the {marked} cells", len(cells))
    return fill(message, marked=(Chip(role, tuple(sorted(cells))),))


def the_numbers(role: Role, numbers: Iterable[Cell]) -> Phrase:
    numbers = tuple(numbers)
    if len(numbers) > _MOST_NAMED:
        return fill(_("the numbers marked {marked}"), marked=(Chip(role, numbers),))
    *others, last = (Chip(role, (number,), is_number=True) for number in numbers)
    if not others:
        return fill(_("the {number}"), number=(last,))
    listed = tuple(word for chip in others for word in (chip, ", "))[:-1]
    return fill(_("the {numbers} and {last}"), numbers=listed, last=(last,))


def the_other_number(role: Role, number: Cell) -> Phrase:
    return fill(_("the other {number}"), number=(Chip(role, (number,), is_number=True),))


def in_plain_text(words: Phrase, position: Position) -> str:
    """With no field to look at, cells go by their places."""

    def named(cell: Cell) -> str:
        count = position.count_at(cell)
        return f"{count.name}{count.need}" if count else "({},{})".format(*position.size.xy(cell))

    def spelled(chip: Chip) -> str:
        places = list(map(named, chip.cells[:_MOST_NAMED]))
        if more := len(chip.cells) - len(places):
            places.append(_("and {count} more").format(count=more))
        if chip.is_number and chip.cells[0] >= 0:
            digit = position.number(chip.cells[0])
            return _("{number} at {place}").format(number=digit, place=places[0])
        return " ".join(places)

    return "".join(word if isinstance(word, str) else spelled(word) for word in words)
