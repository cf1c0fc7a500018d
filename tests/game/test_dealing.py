from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fiorito import FioritoError, Level, Size, Start, deal
from fiorito.game.level import parse_mines
from fiorito.game.shapes import parse_shape
from tests.support.fields import touching


def test_a_seed_and_a_first_cell_always_give_this_board():
    assert sorted(deal(Level(Size(9, 9), 10), 40, seed=1).mines) == [
        4,
        5,
        6,
        10,
        21,
        23,
        37,
        47,
        71,
        80,
    ]


@given(st.integers(1, 10), st.integers(1, 10), st.sampled_from(Start), st.data())
def test_the_first_cell_is_safe_with_as_many_neighbours_as_can_be(width, height, start, data):
    size = Size(width, height)
    below_area = st.integers(0, size.area - 1)
    mines, first = data.draw(below_area), data.draw(below_area)
    dealt = deal(Level(size, mines, start), first, data.draw(st.integers()))
    assert len(dealt.mines) == mines
    assert first not in dealt.mines
    if start == Start.OPENING:
        near = touching(size, first)
        assert len(dealt.mines & set(near)) == max(0, mines - (size.area - 1 - len(near)))


@pytest.mark.parametrize("mines", range(73, 81))
def test_a_crowded_field_is_dealt(mines):
    assert deal(Level(Size(9, 9), mines), 40, 0).faces[40:41] == str(mines - 72).encode()


def test_every_layout_is_equally_likely():
    level = Level(Size(3, 2), 2, Start.SAFE)
    counts = Counter(deal(level, 0, seed).mines for seed in range(10_000))
    assert len(counts) == 10
    # Chi-squared with nine degrees of freedom passes 27.9 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 27.9


@pytest.mark.parametrize(
    ("size", "mines", "told"),
    [
        ("9x9", "81", "from 0 to 80"),
        ("9x9", "100%", "from 0 to 80"),
        ("9x9", "-1", "from 0 to 80"),
        ("0x5", "1", "from 1 to 500"),
        ("100000x100000", "1", "from 1 to 500"),
        ("nine", "1", "30x16"),
        ("9x9", "some", "15%"),
    ],
)
def test_an_impossible_level_is_refused_with_the_range(size, mines, told):
    with pytest.raises(FioritoError, match=told):
        Level(parse_shape(size), parse_mines(mines, parse_shape(size)))


@pytest.mark.parametrize(("text", "count"), [("10%", 20), ("12,5 %", 25), ("0.3%", 1), (" 7 ", 7)])
def test_mines_are_a_count_or_a_share(text, count):
    assert parse_mines(text, Size(20, 10)) == count
