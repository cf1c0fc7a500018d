"""This module finds what the coach's guess has over a safer cell.

Choosing a guess drops each rival as early as it can, so it never learns their figures. They are
worked out here in full, for two cells, and play no part in the choice.
"""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.guessing import endgame
from fiorito.analysis.guessing.fifty_fifty import blind_pairs, fifty_fifties
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.guessing.twins import credit, find_twins
from fiorito.analysis.solver.analysis import ROUNDING, Analysis
from fiorito.game.shape import Cell

_WORK = 400_000
_VISIBLE = 0.001
"""Chances are shown to a tenth of a percent, so a smaller lead would read as a tie."""


class Advantage(Enum):
    WINS_MORE = auto()
    WINS_AS_OFTEN = auto()
    FIFTY_FIFTY = auto()
    BLIND_PAIR = auto()
    """No number can tell the cell from its neighbour, so the two may turn into a 50/50."""
    SAFE_OR_EVEN = auto()
    """Every layout with a mine in the cell has a twin that no number can tell from it."""
    FIFTY_FIFTY_MAY_FORM = auto()
    FREES_A_CELL = auto()
    SURVIVES_TWO = auto()
    OTHER_TELLS_NOTHING = auto()
    BETTER_CHOICE_NEXT = auto()
    SETTLES_MORE = auto()
    NONE_FOUND = auto()


class Comparison(NamedTuple):
    other: Cell
    advantage: Advantage
    chance: float = 0.0
    """This is the figure that the advantage is about, for the coach's cell, if it has one."""
    other_chance: float = 0.0


class _Prospects(NamedTuple):
    frees_a_cell: float
    survives_two: float
    next_guesses: float
    gains: float
    """This and `next_guesses` are means over the games that survive the guess."""
    worth: float
    tells_nothing: bool


def passed_over(analysis: Analysis, cell: Cell, budget: Budget) -> Comparison | None:
    """If the coach's cell is not the safest, this gives one that is, and why it lost."""
    other = safer_cell(analysis, cell)
    return None if other is None else compare(analysis, cell, other, budget)


def safer_cell(analysis: Analysis, cell: Cell) -> Cell | None:
    """Of the safest cells, gives the nearest without a flag. Gives None if this is one of them."""
    least = min(filter(None, analysis.chances))
    if analysis.risk(cell) < least + ROUNDING:
        return None
    position, chances = analysis.position, enumerate(analysis.chances)
    safest = [other for other, chance in chances if chance and chance < least + ROUNDING]
    unflagged = [other for other in safest if not position.is_flagged(other)]
    return position.size.nearest(unflagged or safest, cell)


def compare(analysis: Analysis, cell: Cell, other: Cell, budget: Budget) -> Comparison:
    """Tries the coach's grounds for choosing `cell`, in the order in which the coach does."""
    wins = None
    with suppress(OutOfBudget):
        wins = endgame.chances_of_winning(analysis, (cell, other), budget.beside(_WORK))
    if wins and wins[0] > wins[1]:
        return Comparison(other, Advantage.WINS_MORE, *wins)
    if wins and wins[0] < wins[1]:
        return Comparison(other, Advantage.NONE_FOUND)
    even_cells = fifty_fifties(analysis)
    if cell in even_cells and other not in even_cells:
        return Comparison(other, Advantage.FIFTY_FIFTY)
    if wins:
        return Comparison(other, Advantage.WINS_AS_OFTEN, *wins)
    blind = {one for pair in blind_pairs(analysis) for one in pair}
    if cell in blind and other not in blind:
        return Comparison(other, Advantage.BLIND_PAIR)
    with suppress(OutOfBudget):
        if analysis.exact:
            return _by_looking_ahead(analysis, cell, other, budget.beside(_WORK))
    return Comparison(other, Advantage.NONE_FOUND)


def _by_looking_ahead(analysis: Analysis, cell: Cell, other: Cell, budget: Budget) -> Comparison:
    ahead = Lookahead(analysis, budget, {})
    twins = find_twins(analysis, ahead, budget)
    if cell in twins.safe_or_even and other not in twins.safe_or_even:
        return Comparison(other, Advantage.SAFE_OR_EVEN)
    ours, theirs = (_prospects(analysis, ahead, one) for one in (cell, other))
    if 0 <= theirs.worth - ours.worth < credit(twins, cell) - credit(twins, other):
        return Comparison(other, Advantage.FIFTY_FIFTY_MAY_FORM)
    if ours.frees_a_cell > theirs.frees_a_cell + _VISIBLE:
        return Comparison(other, Advantage.FREES_A_CELL, ours.frees_a_cell, theirs.frees_a_cell)
    if ours.survives_two > theirs.survives_two + _VISIBLE:
        return Comparison(other, Advantage.SURVIVES_TWO, ours.survives_two, theirs.survives_two)
    if theirs.tells_nothing and not ours.tells_nothing:
        return Comparison(other, Advantage.OTHER_TELLS_NOTHING)
    leads = {
        Advantage.BETTER_CHOICE_NEXT: theirs.next_guesses - ours.next_guesses,
        Advantage.SETTLES_MORE: ours.gains - theirs.gains,
        Advantage.FIFTY_FIFTY_MAY_FORM: credit(twins, cell) - credit(twins, other),
    }
    greatest = max(leads, key=leads.__getitem__)
    return Comparison(other, greatest if leads[greatest] > ROUNDING else Advantage.NONE_FOUND)


def _prospects(analysis: Analysis, ahead: Lookahead, cell: Cell) -> _Prospects:
    outcomes, safety = list(ahead.outcomes(cell)), 1 - analysis.risk(cell)
    frees_a_cell = sum(share for share, one in outcomes if one.frees_a_cell)
    return _Prospects(
        frees_a_cell,
        sum(share * (1 - one.next_risk) for share, one in outcomes),
        sum(share * one.next_guesses for share, one in outcomes) / safety,
        sum(share * one.gains for share, one in outcomes) / safety,
        sum(share * one.worth for share, one in outcomes),
        len(outcomes) == 1 and not frees_a_cell,
    )
