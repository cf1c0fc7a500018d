from collections import defaultdict
from functools import cache
from random import Random

import pytest

from fiorito import analyse, best_guess
from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.endgame import every_layout
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.guessing.twins import find_twins
from fiorito.analysis.solver.analysis import analyse_given
from tests.support.fields import touching
from tests.support.positions import layouts, position, scattered


def wins_by_cell(shown):
    """In how many layouts perfect play wins after opening each cell, by trying every game."""

    def after(cell, possible):
        by_number = defaultdict(set)
        for mines in possible:
            if cell not in mines:
                by_number[len(mines.intersection(touching(shown.size, cell)))].add(mines)
        return [frozenset(same) for same in by_number.values()]

    @cache
    def wins(possible):
        splits = (after(cell, possible) for cell in covered)
        telling = (parts for parts in splits if parts and parts != [possible])
        return max((sum(map(wins, parts)) for parts in telling), default=1)

    covered = [cell for cell in range(shown.size.area) if not shown.is_open(cell)]
    every = frozenset(map(frozenset, layouts(shown)))
    return {
        cell: sum(map(wins, parts)) for cell in covered if (parts := after(cell, every)) != [every]
    }


@pytest.mark.long
def test_in_an_endgame_the_guess_wins_most_often_even_where_it_is_not_the_safest():
    bolder = 0
    for shown in map(scattered, range(1500)):
        analysis = analyse(shown)
        if (guess := best_guess(analysis)) and len(layouts(shown)) <= 40:
            wins = wins_by_cell(shown)
            assert wins[guess.cell] == max(wins.values()), str(shown)
            bolder += guess.risk > min(filter(None, analysis.chances)) + 1e-9
    assert bolder > 0


def test_early_on_a_little_more_risk_is_taken_for_a_cell_that_tells_more():
    covered, shown = "H" * 16, ["HHHHHHH" + row + "HHHHHH" for row in ("112", "101", "101", "211")]
    analysis = analyse(position(50, *[covered] * 6, *shown, *[covered] * 6))
    guess = best_guess(analysis)
    assert analysis.position.size.xy(guess.cell) == (10, 6)
    assert guess.risk > min(filter(None, analysis.chances)) + 0.01


def doubtful_cells(analysis):
    return [cell for cell, chance in enumerate(analysis.chances) if chance and chance < 1]


def test_the_endgame_lists_exactly_the_layouts_that_fit_even_where_only_the_total_proves_a_mine():
    proven_by_total = 0
    for shown in map(scattered, range(1500)):
        analysis = analyse(shown)
        if not analysis.safe and (cells := doubtful_cells(analysis)):
            fitting = (
                sum(1 << cells.index(c) for c in one if c in cells) for one in layouts(shown)
            )
            assert sorted(every_layout(analysis, cells, Budget())) == sorted(fitting), str(shown)
            proven_by_total += any(
                group[0] in analysis.mines and min(shares) < 1
                for tally in analysis.regions.values()
                for group, shares in tally.groups
            )
    assert proven_by_total > 0


@pytest.mark.parametrize("searches", [True, False])
def test_a_guess_respects_flags_that_are_trusted(searches, monkeypatch):
    if not searches:
        monkeypatch.setattr("fiorito.analysis.guessing.endgame._FEW_CELLS", 0)
    guesses = 0
    for seed, shown in enumerate(map(scattered, range(500))):
        every = layouts(shown)
        flags = set(sorted(Random(seed).choice(every))[::2])
        analysis = analyse_given(shown, dict.fromkeys(flags, True), True, Budget(), {})
        if guess := best_guess(analysis):
            fitting = [mines for mines in every if flags <= mines]
            assert 0 < guess.risk < 1
            assert guess.risk * len(fitting) == pytest.approx(sum(guess.cell in m for m in fitting))
            guesses += bool(flags)
    assert guesses > 20


def twins_of(analysis):
    budget = Budget()
    return find_twins(analysis, Lookahead(analysis, budget, {}), budget)


def test_a_pair_s_share_counts_the_layouts_that_wall_it_in():
    # Cells 0 and 1 are twins if cell 2 is a mine. One of the ten layouts has each side of that.
    shares = twins_of(analyse(position(2, "HHHHH"))).shares
    assert shares[0] == pytest.approx(0.1)
    assert shares[2] == pytest.approx(0.2)  # It is also the wall of cells 3 and 4.


def test_a_cell_that_is_safe_or_in_a_fifty_fifty_wins_as_often_as_any():
    found = 0
    for shown in map(scattered, range(1500)):
        analysis = analyse(shown)
        cells = not analysis.safe and twins_of(analysis).safe_or_even
        if cells and len(layouts(shown)) <= 40:
            wins = wins_by_cell(shown)
            assert {wins[cell] for cell in cells} == {max(wins.values())}, str(shown)
            found += 1
    assert found > 10
