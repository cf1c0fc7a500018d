"""The sums of one number and of two, which are found by looking at them all."""

from collections.abc import Iterator

from fiorito.analysis.proofs.steps import Clues, Kind, Step, sum_of
from fiorito.game.shape import Cell


def by_one(clues: Clues) -> Iterator[Step]:
    """A number is full, or needs all its cells. Under a supposition it can also be broken."""
    for number, clue in clues.items():
        need, cells = clue
        if need < 0 or (need == 0 and cells):
            yield Step(Kind.ONE, {}, {number: clue}, cells * (need == 0), ())
        elif need > len(cells) or need == len(cells) > 0:
            yield Step(Kind.ONE, {number: clue}, {}, (), cells * (need == len(cells)))


def by_two(clues: Clues) -> Iterator[Step]:
    """One number needs more than another by at least the cells that it has to itself."""
    users = numbers_by_cell(clues)
    for small, (need, cells) in clues.items():
        for large in sorted({other for cell in cells for other in users[cell]}):
            more, theirs = clues[large]
            if more >= need and large != small:
                own = sum(cell not in cells for cell in theirs)
                if more - need >= own and (step := sum_of(clues, [large], [small])):
                    yield step


def numbers_by_cell(clues: Clues) -> dict[Cell, list[Cell]]:
    users: dict[Cell, list[Cell]] = {}
    for number, (_need, cells) in clues.items():
        for cell in cells:
            users.setdefault(cell, []).append(number)
    return users
