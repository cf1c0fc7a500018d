from collections import Counter
from itertools import combinations
from math import sqrt
from random import Random

import pytest

from fiorito import Board, Level, Position, Size
from fiorito.analysis.budget import Budget
from fiorito.analysis.dealing.moving_mines import made_fatal, made_safe
from fiorito.analysis.guessing import autoplay
from fiorito.analysis.solver.layouts import Layouts
from fiorito.game.position import Undone
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup

SMALL = Size(5, 3)


def scene(seed, size=SMALL, mines=4, shown=3):
    """Gives a board, a position with a few of its numbers, and every layout that fits them."""
    random = Random(seed)
    board = Board(size, frozenset(random.sample(range(size.area), mines)))
    opened = random.sample(sorted(set(range(size.area)) - board.mines), shown)
    faces = bytes(board.faces[cell] if cell in opened else ord("H") for cell in range(size.area))
    covered = [cell for cell in range(size.area) if cell not in opened]
    fitting = [
        frozenset(layout)
        for layout in combinations(covered, mines)
        if all(len({*layout} & {*size.neighbours(n)}) == faces[n] - ord("0") for n in opened)
    ]
    return board, Position(size, mines, faces), covered, fitting


def assert_uniform(drawn, layouts):
    """Pearson's statistic is near its degrees of freedom if every layout is equally likely."""
    assert set(drawn) == set(layouts)
    expected, freedom = drawn.total() / len(layouts), len(layouts) - 1
    statistic = sum((count - expected) ** 2 / expected for count in drawn.values())
    assert statistic <= freedom + 5 * sqrt(2 * freedom)


@pytest.mark.parametrize("seed", range(40))
def test_the_count_of_layouts_agrees_with_brute_force(seed):
    _board, position, covered, fitting = scene(seed, mines=2 + seed % 5, shown=1 + seed % 6)
    random = Random(seed)
    facts = {cell: random.random() < 0.3 for cell in random.sample(covered, seed % 4)}
    agreeing = [m for m in fitting if all((cell in m) == mine for cell, mine in facts.items())]
    assert Layouts(position, facts, Budget()).total == len(agreeing)


@pytest.mark.parametrize("seed", range(8))
def test_every_layout_is_drawn_equally_often(seed):
    _board, position, _covered, fitting = scene(seed, Size(8, 2))
    layouts, chance = Layouts(position, {}, Budget()), Random(seed).random
    assert_uniform(Counter(layouts.draw(chance) for _ in range(40 * len(fitting))), fitting)


@pytest.mark.parametrize("cells_at_once", [1, 3])
@pytest.mark.parametrize(("move_mines", "fatal"), [(made_safe, False), (made_fatal, True)])
def test_a_uniform_board_stays_uniform_among_those_with_the_outcome(
    move_mines, fatal, cells_at_once
):
    board, position, covered, fitting = scene(2, Size(6, 2), mines=3, shown=2)
    doubtful = [cell for cell in covered if 0 < sum(cell in m for m in fitting) < len(fitting) / 2]
    cells, chance = doubtful[:cells_at_once], Random(1).random
    wanted = [mines for mines in fitting if mines.isdisjoint(cells) != fatal]
    assert 1 < len(wanted) < len(fitting)
    after = (
        move_mines(Board(board.size, mines), position, cells, chance).mines
        for mines in fitting * 30
    )
    assert_uniform(Counter(after), wanted)


def test_a_mine_that_was_hit_never_moves():
    board, position, _covered, fitting = scene(2, Size(6, 2), mines=3, shown=2)
    hit, guess = [m for m in board.mines if not all(m in other for other in fitting)][:2]
    shown = Position.unchecked(board.size, 3, position.faces, Undone(hit=frozenset([hit])))
    assert made_safe(board, shown, [hit], Random(0).random) is board
    assert all(hit in made_safe(board, shown, [guess], Random(n).random).mines for n in range(20))


def test_out_of_budget_a_guess_is_still_made_safe_and_never_made_fatal():
    board = Board(Size(30, 2), frozenset(range(31, 60, 3)))
    position = Position(board.size, 10, b"HHH1111H11" + b"H" * 50)
    guess, chance = 58, Random(0).random
    moved = made_safe(board, position, [guess], chance, work=-1)
    assert guess not in moved.mines
    assert moved.faces[3:7] + moved.faces[8:10] == b"111111"
    assert made_fatal(board, position, [57], chance, work=-1) is board


@pytest.mark.parametrize("rule", [Guesses.FORGIVING, Guesses.FAIR])
def test_the_coach_wins_every_expert_game_when_forced_guesses_are_safe(rule):
    level = Level(Size(30, 16), 99)
    assert not all(autoplay.wins(Setup(level), seed) for seed in range(10))
    assert all(autoplay.wins(Setup(level, Rules(guesses=rule)), seed) for seed in range(10))
