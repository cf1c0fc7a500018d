from collections import defaultdict
from functools import cache

from fiorito import analyse, best_guess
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
    assert analysis.position.size.xy(guess.cell) == (6, 6)
    assert guess.risk > min(filter(None, analysis.chances)) + 0.01
