from dataclasses import replace
from itertools import product

import pytest

from fiorito.formats.replays import saved_setup
from fiorito.game.board import Board
from fiorito.game.category import Category
from fiorito.game.daily import daily
from fiorito.game.game import Game
from fiorito.game.level import Grade, Level
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from fiorito.game.size import Size

LEVEL = Level(Size(9, 9), 10)
FAIR = Setup(LEVEL, Rules(guesses=Guesses.FAIR))
SETUPS = [
    *(Setup(replace(LEVEL, grade=grade)) for grade in Grade),
    *(Setup(LEVEL, Rules(guesses=guesses)) for guesses in Guesses),
    Setup(replace(LEVEL, no_guess=True)),
]


def test_a_grade_implies_no_guess():
    level = replace(LEVEL, grade="hard")
    assert (level.no_guess, level.grade, level.ordinary()) == (True, Grade.HARD, LEVEL)


def test_each_grade_and_each_rule_has_its_own_records():
    assert len({str(Category.of(setup)) for setup in SETUPS}) == len(SETUPS)


@pytest.mark.parametrize("setup", SETUPS)
def test_a_setup_and_its_category_are_read_as_they_were_written(setup):
    assert saved_setup.read(saved_setup.write(setup)) == setup
    assert Category.parse(str(Category.of(setup))) == Category.of(setup)


def test_no_mine_moves_on_a_board_that_is_given_or_needs_no_guess():
    board = Board(LEVEL.size, frozenset(range(10)))
    setups = [
        FAIR.again(Game(LEVEL, FAIR.rules, board)),
        daily(FAIR, "2026-01-01"),
        Setup.of_layout(board).under(guesses=Guesses.FAIR),
        FAIR.under(no_guess=True),
    ]
    assert {setup.rules.guesses for setup in setups} == {Guesses.CHANCE}


@pytest.mark.parametrize(("own", "preferred"), list(product(Guesses, repeat=2)))
def test_a_seed_keeps_its_rule_whatever_the_player_prefers(own, preferred):
    seeded = Setup(LEVEL, Rules(guesses=own), seed=1)
    assert seeded.under(guesses=preferred).rules.guesses == own
