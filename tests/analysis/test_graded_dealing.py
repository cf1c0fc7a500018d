from hashlib import sha256

import pytest

from fiorito import Grade, Level, Size, Start, Unreachable, deal, grade
from fiorito.analysis.budget import Cancelled
from fiorito.analysis.dealing import graded
from tests.support.grading import counted


@pytest.mark.parametrize("wanted", Grade)
@pytest.mark.parametrize(
    ("width", "height", "mines", "first", "start"),
    [
        (9, 9, 10, 4, Start.OPENING),
        (16, 16, 40, 0, Start.SAFE),
        (30, 16, 99, 255, Start.OPENING),
        (36, 30, 60, 1079, Start.OPENING),
    ],
)
@pytest.mark.long(keep=4)
def test_a_board_has_exactly_its_grade(width, height, mines, first, start, wanted):
    size = Size(width, height)
    board = deal(Level(size, mines, start, grade=wanted), first, 1)
    found, knots, _opened = counted(board, first)
    assert found == wanted
    assert len(board.mines) == mines
    assert start == Start.SAFE or board.mines.isdisjoint(size.neighbours(first))
    assert len(knots) >= 5 or (wanted, mines) != (Grade.EVIL, 99)


@pytest.mark.parametrize("wanted", [Grade.EASY, Grade.MEDIUM, Grade.HARD])
@pytest.mark.parametrize(("size", "mines"), [(Size(100, 100), 2000), (Size(30, 16), 150)])
def test_large_and_dense_fields_have_grades_too(size, mines, wanted):
    board = deal(Level(size, mines, grade=wanted), size.centre, 1)
    assert grade(board, size.centre).grade == wanted
    assert len(board.mines) == mines


@pytest.mark.parametrize(
    ("side", "mines", "wanted", "fingerprint"),
    [
        (16, 40, Grade.EASY, "60773869ae24"),
        (16, 40, Grade.MEDIUM, "c7a368650030"),
        (16, 40, Grade.HARD, "1534920ba2a1"),
        (16, 40, Grade.EVIL, "339899e14efd"),
        (40, 300, Grade.EASY, "738a1ab7d43c"),
        (40, 300, Grade.MEDIUM, "7af34b9c891e"),
        (40, 300, Grade.HARD, "eb0e3177415a"),
    ],
)
def test_a_seed_gives_the_same_board_everywhere(side, mines, wanted, fingerprint):
    board = deal(Level(Size(side, side), mines, grade=wanted), 100, 7)
    assert sha256(board.bitmap()).hexdigest()[:12] == fingerprint


@pytest.mark.parametrize(
    ("width", "height", "mines", "wanted"),
    [
        (9, 9, 0, Grade.MEDIUM),
        (3, 3, 1, Grade.EVIL),
        (1, 1, 0, Grade.HARD),
        (3, 3, 8, Grade.EVIL),
        (1, 40, 5, Grade.EVIL),
        (30, 16, 400, Grade.EASY),
        (30, 16, 475, Grade.HARD),
    ],
)
def test_a_grade_out_of_reach_is_refused(monkeypatch, width, height, mines, wanted):
    monkeypatch.setattr(graded, "_ALLOWANCES", 0.3)
    with pytest.raises(Unreachable, match="has this grade"):
        deal(Level(Size(width, height), mines, grade=wanted), 0, 1)


def test_progress_only_rises_and_can_end_the_dealing():
    told = []

    def progress(done):
        told.append(done)
        if len(told) == 200:
            raise Cancelled

    with pytest.raises(Cancelled):
        deal(Level(Size(30, 16), 99, grade=Grade.EVIL), 0, 1, progress)
    assert told == sorted(told)
    assert 0 < told[-1] < 1
