from itertools import combinations
from random import Random

import pytest

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import Analysis
from fiorito.controller.analysis_board.explaining import examine
from fiorito.game.diagram import Diagram
from tests.support.fields import touching
from tests.support.positions import EXPERT, diagram, played, scattered


def with_typos(position, chance, count):
    faces = bytearray(position.faces)
    opened = [cell for cell in range(len(faces)) if position.is_open(cell)]
    for cell in chance.sample(opened, min(count, len(opened))):
        faces[cell] = ord("0") + min(abs(position.number(cell) + chance.choice([-1, 1])), 8)
    return bytes(faces)


def broken_by_each_layout(shown, with_total):
    """For every way to fill the covered cells, the numbers that it gets wrong."""
    position, known = shown.position, set(shown.known)
    cells = range(shown.size.area)
    loose = [cell for cell in cells if not position.is_open(cell) and cell not in known]
    numbers = {cell: set(touching(shown.size, cell)) for cell in cells if position.is_open(cell)}
    counts = [n for n in range(len(loose) + 1) if not with_total or n + len(known) == shown.mines]
    layouts = (known.union(mines) for count in counts for mines in combinations(loose, count))
    return {
        frozenset(n for n, near in numbers.items() if len(near & mines) != position.number(n))
        for mines in layouts
    }


def test_the_marked_numbers_conflict_and_no_fewer_do():
    sizes = set()
    for seed in range(900):
        position, chance = scattered(seed), Random(seed)
        faces = with_typos(position, chance, chance.randint(1, 2))
        shown = Diagram(position.size, faces, position.mines, trusts_flags=seed % 3 == 0)
        found = examine(shown, Budget(), {})
        if isinstance(found, Analysis) or faces.count(b"H") + faces.count(b"F") > 11:
            continue
        broken = broken_by_each_layout(shown, found.with_total)
        assert all(wrong & set(found.numbers) for wrong in broken), shown
        if found.numbers:
            for fewer in combinations(set().union(*broken), len(found.numbers) - 1):
                assert not all(wrong & set(fewer) for wrong in broken), shown
        sizes.add((len(found.numbers), found.with_total))
    assert sizes >= {(1, False), (2, False), (3, False), (1, True), (2, True)}


def test_a_small_conflict_is_preferred_to_the_one_that_is_noticed_first():
    found = examine(diagram("1H1H1H0HHHHH", "HHHHHHHHHH8H"), Budget(), {})
    assert found.numbers == [22]


@pytest.mark.parametrize("seed", range(5))
def test_a_typo_on_expert_marks_a_few_numbers_and_is_among_them(seed):
    *_early, position = (
        game.position for game, _ in zip(played(EXPERT, seed), range(120), strict=False)
    )
    for attempt in range(8):
        faces = with_typos(position, Random(attempt), 1)
        found = examine(Diagram(position.size, faces), Budget(), {})
        if not isinstance(found, Analysis):
            (typo,) = (cell for cell, face in enumerate(faces) if face != position.faces[cell])
            assert typo in found.numbers
            assert len(found.numbers) <= 12
            return
    raise AssertionError("No typo made the position impossible.")
