from dataclasses import replace

import pytest

from fiorito import Level, Rules, Size, Start
from fiorito.game.category import Category
from fiorito.game.setup import Origin, Setup

BEGINNER = Setup(Level(Size(9, 9), 10))


@pytest.mark.parametrize(
    ("changes", "stored"),
    [
        ({}, "9x9 10 opening"),
        ({"rules": Rules(question_marks=True)}, "9x9 10 opening"),
        ({"rules": Rules(win_needs_flags=True)}, "9x9 10 opening flags"),
        ({"origin": Origin.DAILY}, "9x9 10 opening daily"),
        ({"level": Level(Size(9, 9), 10, Start.SAFE, no_guess=True)}, "9x9 10 safe no-guess"),
    ],
)
def test_only_what_makes_a_game_harder_or_easier_sets_it_apart(changes, stored):
    category = Category.of(replace(BEGINNER, **changes))
    assert str(category) == stored
    assert Category.parse(stored) == category
