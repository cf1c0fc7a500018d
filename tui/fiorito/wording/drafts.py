"""A page while it is being written. Naming a cell marks it, so words and field always agree."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from fiorito.analysis.proofs.steps import TOTAL, Step
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.wording import clauses
from fiorito.wording.pages import (
    Page,
    Phrase,
    Role,
    labelled,
    sentences,
    the_cells,
    the_numbers,
    the_other_number,
)


@dataclass
class Knowledge:
    """This is what the reader has been told so far."""

    position: Position
    facts: dict[Cell, bool]
    roles: dict[Cell, Role] = field(default_factory=dict)
    """Whatever earlier pages settled keeps a mark."""
    supposition: Phrase = ()
    """Under a supposition, every page begins with this label."""

    def learn(self, cells: Iterable[Cell], mines: bool) -> None:
        real, supposed = (Role.KNOWN_SAFE, Role.KNOWN_MINE), (Role.EARLIER_SAFE, Role.EARLIER_MINE)
        for cell in cells:
            self.facts[cell], self.roles[cell] = (
                mines,
                (supposed if self.supposition else real)[mines],
            )

    def keep_group(self, cells: Iterable[Cell]) -> None:
        self.roles |= dict.fromkeys(cells, Role.GROUP)

    def forget_group(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self.roles.pop(cell, None)

    def supposing(self, cell: Cell, is_mine: bool, label: Phrase) -> "Knowledge":
        outer = {Role.SUPPOSED_SAFE: Role.EARLIER_SAFE, Role.SUPPOSED_MINE: Role.EARLIER_MINE}
        roles = {other: outer.get(role, role) for other, role in self.roles.items()}
        roles[cell] = Role.SUPPOSED_MINE if is_mine else Role.SUPPOSED_SAFE
        return replace(self, facts=self.facts | {cell: is_mine}, roles=roles, supposition=label)


class Draft:
    def __init__(self, known: Knowledge, step: Step) -> None:
        self.known, self._step = known, step
        self._roles = dict(known.roles)
        self._look_at: Cell | None = None
        self._first_with_digit: dict[object, Cell] = {}

    def numbers(self, numbers: Iterable[Cell], role: Role | None = None) -> Phrase:
        on_field = [number for number in numbers if number != TOTAL]
        if not on_field:
            return (_("the whole field"),)
        role = role or (Role.NEEDING if on_field[0] in self._step.plus else Role.LIMITING)
        self._roles |= dict.fromkeys(on_field, role)
        self._look_at = on_field[0]
        position = self.known.position
        looks = [(position.count_at(n) or ("", position.number(n)))[:2] for n in on_field]
        firsts = list(map(self._first_with_digit.setdefault, looks, on_field))
        if len(on_field) == 1 and firsts != on_field:
            return the_other_number(role, on_field[0])
        return the_numbers(role, on_field)

    def left(self, count: int) -> str:
        return clauses.left(count, self.known.position.mines)

    def terms(self, numbers: Sequence[Cell]) -> list[int]:
        return [self._step.clues[number][0] for number in numbers]

    def is_reduced(self, numbers: Sequence[Cell]) -> bool:
        """Says whether any of the numbers already has some known flowers."""
        shown = [-1 if n == TOTAL else self.known.position.number(n) for n in numbers]
        return shown != self.terms(numbers)

    def needs(
        self, numbers: Sequence[Cell], role: Role | None = None, with_noun: bool = False
    ) -> Phrase:
        name, terms, still = (
            self.numbers(numbers, role),
            self.terms(numbers),
            self.is_reduced(numbers),
        )
        if with_noun:
            return clauses.needs(name, len(numbers), clauses.flowers(terms), still)
        return clauses.needs_so_many(name, terms, still)

    def cells(self, cells: Collection[Cell], role: Role) -> Phrase:
        self._roles |= dict.fromkeys(cells, role)
        return the_cells(role, cells)

    def conclude(self, cells: Collection[Cell], mines: bool) -> Phrase:
        real, supposed = (Role.SAFE, Role.MINE), (Role.THEN_SAFE, Role.THEN_MINE)
        name = self.cells(cells, (supposed if self.known.supposition else real)[mines])
        self.known.learn(cells, mines)
        return clauses.are(name, cells, mines)

    def page(self, *phrases: Phrase | str) -> Page:
        words = sentences(*phrases)
        if self.known.supposition:
            words = labelled(self.known.supposition, words)
        return Page(words, dict(self._roles), self._look_at)
