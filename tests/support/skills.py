"""Slow, plain ways to tell what each skill gives in a position. They share no code with ours."""

from collections import Counter
from itertools import combinations, product

from tests.support.fields import touching


def clues_of(shown, mines):
    """For each number, what it needs beyond these mines, and of which cells."""
    clues = {}
    for number in filter(shown.is_open, range(shown.size.area)):
        covered = {cell for cell in touching(shown.size, number) if not shown.is_open(cell)}
        if covered - mines:
            clues[number] = shown.number(number) - len(covered & mines), covered - mines
    return clues


def groups(clues, most):
    """Every set of up to so many numbers that hang together by shared cells."""
    linked = {a: {b for b in clues if clues[a][1] & clues[b][1]} for a in clues}
    found = layer = {frozenset([number]) for number in clues}
    for _size in range(most - 1):
        layer = {group | {b} for group in layer for a in group for b in linked[a] - group}
        found = found | layer
    return found


def summed(equations):
    """The cells that adding and subtracting all these equations decides, as safe ones and mines."""
    safe, mines = set(), set()
    for signs in product((1, -1), repeat=len(equations)):
        weights, right = Counter(), 0
        for sign, (need, cells) in zip(signs, equations, strict=True):
            right += sign * need
            for cell in cells:
                weights[cell] += sign
        if right == sum((+weights).values()):
            safe |= set(-weights)
            mines |= set(+weights)
    return safe, mines


def safe_by_sums(shown, most, allowed=lambda group, clues: True):
    """Flags whatever sums of up to so many numbers prove, until they give safe cells or nothing."""
    mines = set(filter(shown.is_flagged, range(shown.size.area)))
    while True:
        clues = clues_of(shown, mines)
        usable = (group for group in groups(clues, most) if allowed(group, clues))
        results = [summed([clues[number] for number in group]) for group in usable]
        safe, proven = (set().union(*(result[side] for result in results)) for side in (0, 1))
        if safe or not proven:
            return safe
        mines |= proven


def side_by_side(shown, group):
    return any(shown.size.distance(a, b) == 1 for a, b in combinations(group, 2))


def rows_reading(shown, digits):
    """Every run of cells, across or down and either way round, that shows these digits."""
    size = shown.size
    across = [list(range(y * size.width, (y + 1) * size.width)) for y in range(size.height)]
    for line in [*across, *map(list, zip(*across, strict=True))]:
        for start in range(len(line)):
            run = line[start : start + len(digits)]
            if bytes(shown.faces[cell] for cell in run) in (digits, digits[::-1]):
                yield run
