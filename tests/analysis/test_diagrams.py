"""Positions that say less than a game does, checked against every layout that fits them."""

from itertools import product

import pytest

from fiorito import FioritoError, Size
from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.solver.analysis import analyse_diagram
from fiorito.game.diagram import Diagram, Edge
from tests.support.fields import touching
from tests.support.positions import diagram, scattered


def solved(drawn):
    return analyse_diagram(drawn, Budget(), {})


def fitting(shown):
    covered = [cell for cell in range(shown.size.area) if not shown.is_open(cell)]
    numbers = [cell for cell in range(shown.size.area) if shown.is_open(cell)]
    for choice in product((False, True), repeat=len(covered)):
        mines = {cell for cell, is_mine in zip(covered, choice, strict=True) if is_mine}
        if all(
            len(mines.intersection(touching(shown.size, n))) == shown.number(n) for n in numbers
        ):
            yield mines


def test_with_no_total_a_cell_is_certain_only_if_every_number_of_mines_agrees():
    small = (shown for shown in map(scattered, range(300)) if shown.faces.count(b"H") < 9)
    for shown in small:
        every = list(fitting(shown))
        covered = {cell for cell in range(shown.size.area) if not shown.is_open(cell)}
        analysis = solved(Diagram(shown.size, shown.faces))
        assert analysis.safe == covered - set.union(*every), shown
        assert analysis.mines == set.intersection(*every), shown
        assert best_guess(analysis) is None


def test_nothing_is_concluded_from_an_edge_where_the_field_goes_on():
    assert solved(diagram("HHHH", "111H")).safe == {2}
    assert solved(diagram("HHHHH", "H111H", goes_on=Edge.LEFT)).safe == set()


def test_a_trusted_flag_is_a_mine_and_any_other_is_an_opinion():
    assert solved(diagram("FH", "1H", trusts_flags=True)).safe == {1, 3}
    assert solved(diagram("FH", "1H")).safe == set()


@pytest.mark.parametrize(("faces", "mines"), [(b"1HHH", None), (b"HHH1", 1)])
def test_a_field_that_goes_on_has_a_covered_edge_and_no_total(faces, mines):
    with pytest.raises(FioritoError, match="goes on"):
        Diagram(Size(2, 2), faces, mines, Edge.LEFT)
