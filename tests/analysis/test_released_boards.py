"""Boards as they were released. Players share seeds and race on dailies, so none may change."""

import subprocess
import sys
from hashlib import sha256

import pytest

from fiorito import Level, Start, deal
from fiorito.game.daily import daily
from fiorito.game.dealing import nth_seed
from fiorito.game.setup import Setup
from fiorito.game.shapes import parse_shape

COLUMNS = ("size", "mines", "start", "first", "seed", "expected")
PLAIN = [
    ("9x9", 10, "safe", 0, 1, "225f15109cab"),
    ("9x9", 10, "opening", 40, 1, "54c12bf52286"),
    ("16x16", 40, "opening", 0, 0, "b39f21fa2c1d"),
    ("30x16", 99, "safe", 479, -7, "888dcf48087e"),
    ("30x16", 99, "opening", 255, 281474976710655, "a8429964ebee"),
    ("1x12", 3, "opening", 5, 2, "32444d1ca231"),
    ("200x150", 6000, "opening", 15100, 3, "0c3531cb223d"),
]
# Too full to spare all the neighbours of the first cell.
CROWDED = [
    ("9x9", 75, "opening", 40, 1, "9e1efcb6f632"),
    ("9x9", 78, "opening", 0, 2, "921571e070ac"),
    ("9x9", 80, "safe", 40, 3, "ff2922f7b06a"),
    ("4x4", 9, "opening", 5, 4, "fc89ed58d879"),
]
# Standard levels, and small or sparse fields, are drawn until one needs no guess.
REJECTION = [
    ("9x9", 10, "opening", 40, 1, "52f21ca182f4"),
    ("9x9", 10, "safe", 0, 2, "c4b8f2ff3122"),
    ("16x16", 40, "opening", 136, 3, "d6282bc31ba5"),
    ("16x16", 40, "safe", 17, 4, "b9ffe2f97732"),
    ("30x16", 99, "opening", 255, 5, "a3b9cec610fa"),
    ("30x16", 99, "safe", 0, 6, "ed44865db8c9"),
    ("20x20", 60, "opening", 210, 7, "4aa81b4b7044"),
    ("6x6", 8, "opening", 0, 8, "34a2ce895fb4"),
    ("3x3", 8, "opening", 4, 9, "f19b0bf3b951"),
    ("20x10", 42, "opening", 110, 1, "bb9d596f8030"),
]
# Every draw needed a guess, so repair goes on from the same random numbers.
REJECTION_THEN_REPAIR = [
    ("6x6", 16, "opening", 0, 1, "54995ad1ac5f"),
    ("6x6", 14, "safe", 14, 1, "57d8bf74579a"),
    ("40x25", 210, "safe", 0, 27, "7cb365688c61"),
]
# Too large or too dense for any draw to be tried.
REPAIR = [
    ("9x9", 30, "opening", 40, 1, "31f10c1bad7f"),
    ("20x10", 43, "opening", 110, 1, "7797d2a0d119"),
    ("30x16", 130, "safe", 0, 2, "098b9a80f2c6"),
    ("30x16", 170, "opening", 255, 3, "7b691184901b"),
    ("40x26", 150, "opening", 500, 4, "49dfc4b21d4e"),
    ("40x40", 340, "opening", 820, 5, "591689f91e0f"),
    ("100x100", 2000, "opening", 5050, 6, "9c53832b1eec"),
    ("120x100", 2400, "opening", 0, 7, "28dc64df17ec"),
]
DAILY = [
    ("9x9", 10, "2026-02-28", "900c90741d0e"),
    ("9x9", 10, "2028-02-29", "f561037fca18"),
    ("16x16", 40, "2026-02-28", "b8703fe35167"),
    ("16x16", 40, "2028-02-29", "f8878a6dd0a4"),
    ("30x16", 99, "2026-02-28", "7df3584783c6"),
    ("30x16", 99, "2028-02-29", "f64b0f2aea57"),
    ("24x20", 130, "2026-02-28", "a58386091118"),
    ("24x20", 130, "2028-02-29", "3405281b38bf"),
]
SERIES = [
    (1, 0, 1, "c52ab8462857"),
    (1, 1, 139259176784902, "a34f213fc5c0"),
    (1, 2, 24887531586632, "ddf29370bb89"),
    (2, 1, 169174499357183, "8cac9f9139e9"),
    (-1, 1, 8663371770778, "85fc9fd19873"),
    (0, 1000, 246812081438280, "5ca516dd5339"),
]


def fingerprint(board):
    return sha256(board.bitmap()).hexdigest()[:12]


@pytest.mark.parametrize(COLUMNS, PLAIN + CROWDED)
def test_a_seeded_board(size, mines, start, first, seed, expected):
    level = Level(parse_shape(size), mines, Start(start))
    assert fingerprint(deal(level, first, seed)) == expected


@pytest.mark.parametrize(COLUMNS, REJECTION + REJECTION_THEN_REPAIR + REPAIR)
def test_a_seeded_board_that_needs_no_guess(size, mines, start, first, seed, expected):
    level = Level(parse_shape(size), mines, Start(start), no_guess=True)
    assert fingerprint(deal(level, first, seed)) == expected


@pytest.mark.parametrize(("size", "mines", "day", "expected"), DAILY)
def test_a_daily_board(size, mines, day, expected):
    setup = daily(Setup(Level(parse_shape(size), mines, Start.SAFE)), day)
    assert fingerprint(deal(setup.level, setup.first, setup.seed)) == expected


@pytest.mark.parametrize(("seed", "index", "own_seed", "expected"), SERIES)
def test_a_board_of_a_series(seed, index, own_seed, expected):
    assert nth_seed(seed, index) == own_seed
    assert fingerprint(deal(Level(parse_shape("16x16"), 40), 136, own_seed)) == expected


def test_dealing_and_grading_never_load_the_coach_s_way_of_guessing():
    script = """if True:
        import sys
        from fiorito import Grade, Level, Size, deal, grade
        from fiorito.game import daily
        for rules in ({}, {"no_guess": True}, {"no_guess": True, "grade": Grade.HARD}):
            grade(deal(Level(Size(9, 9), 10, **rules), 40, 1), 40)
        print(*sys.modules)
    """
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "fiorito.analysis.grading" in loaded
    assert "fiorito.analysis.guessing" not in loaded
