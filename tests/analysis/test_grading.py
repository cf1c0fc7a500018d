from collections import Counter

import pytest

from fiorito import FioritoError, Level, Size, Start, analyse, deal, grade
from fiorito.analysis.budget import Budget, Cancelled
from fiorito.analysis.grading import grade as grading
from tests.support.fields import board
from tests.support.grading import counted

HARD = Level(Size(9, 9), 10, grade="hard")


def agreed_grade(dealt, first):
    expected, knots, opened = counted(dealt, first)
    found = grade(dealt, first)
    assert found.grade == expected
    assert found.needs_guess == (expected is None)
    assert [knot.safe for knot in found.knots] == knots
    if found.needs_guess:
        assert set(filter(found.end.is_open, range(dealt.size.area))) == opened
        flagged = set(filter(found.end.is_flagged, range(dealt.size.area)))
        assert flagged == analyse(found.end).mines
    return expected


def test_grades_agree_with_an_independent_count():
    level = Level(Size(8, 7), 10)
    seen = Counter(agreed_grade(deal(level, seed % 56, seed), seed % 56) for seed in range(250))
    assert seen.keys() >= {None, "easy", "medium", "hard"}


@pytest.mark.parametrize(
    ("width", "height", "mines"), [(1, 9, 2), (9, 1, 2), (2, 9, 4), (3, 7, 5), (5, 5, 9), (2, 2, 0)]
)
def test_narrow_and_crowded_fields_agree_too(width, height, mines):
    level = Level(Size(width, height), mines, Start.SAFE)
    for seed in range(60):
        first = seed % level.size.area
        agreed_grade(deal(level, first, seed), first)


def test_a_first_cell_on_a_mine_is_refused():
    with pytest.raises(FioritoError, match="cannot be 1,0"):
        grade(board(".*."), 1)


def test_grading_can_be_cancelled():
    with pytest.raises(Cancelled):
        grade(deal(HARD, 0, 1), 0, Budget(cancelled=lambda: True))


def test_a_board_that_is_too_tangled_is_not_said_to_need_a_guess(monkeypatch):
    dealt = deal(HARD, 0, 1)
    monkeypatch.setattr(grading, "USUAL_WORK", 0)
    found = grade(dealt, 0)
    assert not found.needs_guess
    assert found.grade is None
