"""From a position alone, the solver finds every certainty and each cell's chance of a mine."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress
from typing import TypeAlias

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.solver import clues, estimating
from fiorito.analysis.solver.clues import (
    MINE,
    OPEN,
    SAFE,
    UNKNOWN,
    Clue,
    Impossible,
    Reading,
    cells_of,
    where,
)
from fiorito.analysis.solver.counting import Contradiction, Tally, sweep, tally
from fiorito.analysis.solver.probabilities import Probabilities, combine
from fiorito.analysis.solver.regions import Region, narrowest_order, split
from fiorito.game import checks
from fiorito.game.diagram import NO_EDGE, Diagram, Edge, cells_along
from fiorito.game.position import Position, marking
from fiorito.game.shape import Cell
from fiorito.language import _

Memory: TypeAlias = dict[Region, Tally]
"""Regions are remembered once counted, because most stay the same from one move to the next."""

ROUNDING = 1e-9
"""Chances that differ by less than this are equal, but for the rounding of floats."""

_IS_MINE = marking(bytes([MINE]))
_EASY_WORK, _EASY_WORK_A_CLUE = 2000, 150
"""A region that takes more than this is tangled, and waits until the easy ones are counted."""
_WORK_TO_ESTIMATE = _WORK_TO_BLAME = 200_000
"""These come on top of the budget, which may already be spent when they are needed."""
_MOST_REMEMBERED = 3000
"""The memory is emptied at this many regions, so that a long game does not grow without end."""
_MOST_BLAMED = 12
"""An error names at most this many numbers, so that it stays readable."""
_IN_DOUBT = 0.5
"""With no total, this stands for the chance of any cell that is not proven."""


@dataclass(frozen=True)
class Analysis:
    position: Position
    exact: bool
    """If this is false, chances are estimates and certainties may be missing, but none is wrong."""
    chances: Sequence[float | None]
    """Each cell has a chance, or None if it is open. Only a proven cell has 0 or 1."""
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    regions: dict[Region, Tally] = field(repr=False, compare=False)
    log_layouts: float = field(repr=False, compare=False)
    kinds: bytes = field(repr=False, compare=False)
    """This is what single numbers say of each cell, which is far quicker to search than chances."""
    has_total: bool = field(default=True, repr=False)
    """Without a total there are no odds: a chance between 0 and 1 only says "not proven"."""

    @cached_property
    def doubtful(self) -> list[Cell]:
        """These covered cells are proven neither way."""
        return [cell for cell in where(self.kinds, UNKNOWN) if self.chances[cell] not in (0, 1)]

    def risk(self, cell: Cell) -> float:
        # Guessing asks for a great many risks, so a good cell is let through without a call.
        if type(cell) is not int or not 0 <= cell < len(self.chances):
            cell = self.position.size.checked(cell)
        return self.chances[cell] or 0.0


def analyse(
    position: Position, budget: Budget | None = None, memory: Memory | None = None
) -> Analysis:
    """Flags are opinions, and are ignored. Raises FioritoError if no layout fits."""
    checks.require("position", position, Position)
    checks.require("budget", budget, Budget, optional=True)
    checks.require("memory", memory, dict, optional=True)
    return analyse_given(position, {}, True, budget or Budget(), {} if memory is None else memory)


def analyse_diagram(
    diagram: Diagram, budget: Budget, memory: Memory, cut: Edge = NO_EDGE
) -> Analysis:
    """What lies beyond the diagram's edges, or is in doubt, is not listed as safe or as a mine.

    The numbers along a `cut` edge lack some of their neighbours, and so are not used.
    """
    has_total, sure = diagram.mines is not None, diagram.without_doubts
    position = sure.position.silenced(cells_along(cut, sure.size)) if cut else sure.position
    found = analyse_given(position, sure.known, has_total, budget, memory)
    unlisted = diagram.beyond | diagram.doubtful
    return replace(found, safe=found.safe - unlisted, mines=found.mines - unlisted)


def analyse_given(
    position: Position,
    facts: Mapping[Cell, bool],
    has_total: bool,
    budget: Budget,
    memory: Memory,
    reading: Reading | None = None,
) -> Analysis:
    """`facts` say which covered cells are known to be mines (True), or to be safe (False).

    A caller that has read the numbers already may pass its `reading`, with any further clues.
    """
    if len(memory) > _MOST_REMEMBERED:
        memory.clear()
    reading = reading or clues.read(position, budget, facts)
    reading, counted, tangled = _count_all(position, reading, dict(facts), budget, memory)
    kinds = reading.kinds
    mines = list(compress(range(len(kinds)), kinds.translate(_IS_MINE)))
    safe = list(where(kinds, SAFE))
    left, tallies = position.mines - len(mines), list(counted.values())
    # A tangled region's cells count as interior. That allows more layouts, so proofs still hold.
    interior = kinds.count(UNKNOWN) - sum(
        len(cells) for t in tallies for cells, _shares in t.groups
    )
    probabilities = combine(tallies, interior, left) if has_total else _certainties(tallies)
    if probabilities is None:
        raise _wrong_total(position, tallies, interior, left)
    if tangled and has_total and 0 < probabilities.interior < 1:
        probabilities = _estimated(probabilities, tangled, interior, budget)

    by_kind = (None, probabilities.interior, 0.0, 1.0)
    usual = max((OPEN, UNKNOWN), key=kinds.count)  # Only the other kinds need a visit to each cell.
    chances = [by_kind[usual]] * len(kinds)
    for cell in chain(mines, safe, where(kinds, UNKNOWN if usual == OPEN else OPEN)):
        chances[cell] = by_kind[kinds[cell]]
    for cells, chance in probabilities.chances:
        for cell in cells:
            chances[cell] = chance
        if chance in (0, 1):
            (mines if chance else safe).extend(cells)
    if interior and probabilities.interior in (0, 1):
        certain = (
            cell for cell in where(kinds, UNKNOWN) if chances[cell] == probabilities.interior
        )
        (mines if probabilities.interior else safe).extend(certain)
    return Analysis(
        position,
        not tangled,
        chances,
        frozenset(safe),
        frozenset(mines),
        counted,
        probabilities.log_layouts,
        kinds,
        has_total,
    )


def _certainties(tallies: list[Tally]) -> Probabilities:
    """With no total, a cell is certain only if it is the same for any number of mines."""
    chances = []
    for some in tallies:
        for cells, shares in some.groups:
            seen = {share for share, layouts in zip(shares, some.counts, strict=True) if layouts}
            chances.append((cells, seen.pop() if seen in ({0}, {1}) else _IN_DOUBT))
    return Probabilities(chances, _IN_DOUBT, 0.0)


def count(region: Region, budget: Budget, memory: Memory, patient: bool = False) -> Tally:
    if (counted := memory.get(region)) is None:
        if patient:
            swept = sweep(region, budget, narrowest_order(region, budget))
        else:
            swept = sweep(region, budget.part(_EASY_WORK + _EASY_WORK_A_CLUE * len(region)))
        if not swept.total:
            raise Contradiction(region)
        counted = memory[region] = tally(swept, budget)
    return counted


def _count_all(
    position: Position, reading: Reading, facts: dict[Cell, bool], budget: Budget, memory: Memory
) -> tuple[Reading, dict[Region, Tally], list[Region]]:
    """Counts easy regions first. A tangled one often falls apart once its local facts are out."""
    while True:
        known = len(facts)
        try:
            counted, tangled = _count_some(split(reading.clues.values()), budget, memory, False)
            for region in tangled:
                facts |= estimating.local_facts(region, budget)
            if len(facts) == known:
                hard, tangled = _count_some(sorted(tangled, key=len), budget, memory, True)
                return reading, counted | hard, tangled
        except Contradiction as error:
            raise _blame(position, reading, error.region, budget) from None
        reading = clues.read(position, budget, facts, reading.counts)


def _count_some(
    regions: list[Region], budget: Budget, memory: Memory, patient: bool
) -> tuple[dict[Region, Tally], list[Region]]:
    counted, tangled = {}, []
    for region in regions:
        try:
            counted[region] = count(region, budget, memory, patient)
        except OutOfBudget:
            tangled.append(region)
    return counted, tangled


def _estimated(
    relaxed: Probabilities, tangled: list[Region], loose: int, budget: Budget
) -> Probabilities:
    theirs = [clue for region in tangled for clue in region]
    interior = loose - len(cells_of(theirs))
    believed, inside = estimating.believe(
        theirs, interior, relaxed.interior * loose, budget.beside(_WORK_TO_ESTIMATE)
    )
    chances = relaxed.chances + [([cell], chance) for cell, chance in believed.items()]
    return Probabilities(chances, inside, relaxed.log_layouts)


def _blame(position: Position, reading: Reading, region: Region, budget: Budget) -> Impossible:
    """Names the numbers that conflict, leaving out those that it can do without."""
    guilty: list[Clue] = list(region)
    spare = budget.beside(_WORK_TO_BLAME)
    with suppress(OutOfBudget):
        for clue in region:
            if not sweep(others := [other for other in guilty if other != clue], spare).total:
                guilty = others
    numbers = {clue: cell for cell, clue in reading.clues.items()}
    cells = sorted(numbers[clue] for clue in guilty)[:_MOST_BLAMED]
    if cells[0] < 0:
        return Impossible(_("A count of flowers cannot be met."))
    places = "; ".join("{},{}".format(*position.size.xy(cell)) for cell in cells)
    message = _("These numbers cannot all be right: {places}.")
    return Impossible(message.format(places=places), cells[0])


def _wrong_total(position: Position, tallies: list[Tally], interior: int, left: int) -> Impossible:
    least = position.mines - left + sum(some.fewest for some in tallies)
    most = least + interior + sum(len(some.counts) - 1 for some in tallies)
    if position.mines < least:
        message = _("The total of flowers is {total}, but the numbers need at least {least}.")
    elif position.mines > most:
        message = _("The total of flowers is {total}, but the numbers leave room for only {most}.")
    else:
        message = _("No layout that fits the numbers has a total of exactly {total}.")
    return Impossible(message.format(total=position.mines, least=least, most=most))
