"""The names that players give to numbers in a row, and the two longer patterns as whole steps."""

from fiorito.analysis.proofs.steps import Clues, Kind, Step, by_one, sum_of
from fiorito.analysis.solver.clues import cells_of, given
from fiorito.game.shape import Cell, Shape


def named(size: Shape, clues: Clues, pair: Step) -> Step:
    """Gives a sum of two numbers its name, or the 1-2-1 or 1-2-2-1 that it is one end of."""
    (large,), (small,) = pair.plus, pair.minus
    if size.kind != "square" or min(small, large) < 0 or size.distance(small, large) != 1:
        return pair
    (x, y), (next_x, next_y) = size.xy(small), size.xy(large)
    places = ((x + n * (next_x - x), y + n * (next_y - y)) for n in range(4))
    row = [size.cell(*place) for place in places if size.holds(*place)]
    needs = [clues[number][0] if number in clues else 0 for number in row]
    for length, pattern in ((3, [1, 2, 1]), (4, [1, 2, 2, 1])):
        if needs[:length] == pattern and (whole := _both_ends(size, clues, row[:length])):
            return whole._replace(pattern="-".join(map(str, pattern)))
    return pair._replace(pattern=f"1-{needs[1]}") if needs[:2] in ([1, 1], [1, 2]) else pair


def _both_ends(size: Shape, clues: Clues, row: list[Cell]) -> Step | None:
    """Each end is a 1-2 that proves one mine. The two mines must fill every number in the row."""
    twos, ones = {n: clues[n] for n in row[1:-1]}, {n: clues[n] for n in (row[0], row[-1])}
    if any(len(cells) != 3 for _need, cells in twos.values()):
        return None
    columns, rows = zip(*map(size.xy, cells_of(twos.values())), strict=True)
    if len(set(columns)) > 1 and len(set(rows)) > 1:  # The pattern lies along one straight wall.
        return None
    steps, facts = [], dict[Cell, bool]()

    def rest() -> Clues:
        return {number: given(clues[number], facts) for number in row}

    for one, two in ((row[0], row[1]), (row[-1], row[-2])):
        alone, step = sum_of(clues, [two], [one]), sum_of(rest(), [two], [one])
        if not (alone and step and len(alone.mines) == 1 and step.mines == alone.mines):
            return None
        steps.append(step)
        facts |= step.facts
    if any(need for need, _cells in rest().values()):
        return None
    while step := next(by_one(rest()), None):
        steps.append(step)
        facts |= step.facts
    safe = tuple(sorted(cell for cell, is_mine in facts.items() if not is_mine))
    mines = tuple(sorted(cell for cell, is_mine in facts.items() if is_mine))
    return Step(Kind.TWO, twos, ones, safe, mines, tuple(steps))
