"""This module judges the position that a guess would leave, without playing on from it.

The weights are a least-squares fit to games that were played on from rival guesses on the same
board. docs/methods.md gives the method. A worth of 1 stands for a position that has a safe move.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from fiorito.analysis.solver.analysis import ROUNDING
from fiorito.analysis.solver.probabilities import Probabilities
from fiorito.game.shape import Cell, Shape

_NEXT_RISK, _SECOND_RISK = 0.48, 0.38
"""With no safe cell that tells anything, the two best guesses count almost alike."""
_RISK_AFTER_ONE_CELL = 0.31
"""A single safe cell often leads nowhere, so the best guess still matters."""
_MANY_CELLS, _FOR_MANY_CELLS = 3, 0.014
_FOR_A_CLEARING = 0.035
"""This is for a safe cell that shows no new mine, and so frees all its neighbours."""
_FOR_DOUBT_REMOVED = 0.057
_MOST_MINES, _FOR_A_MINE_FOUND = 4, -0.009
"""Doubt that ends in a proven mine helps less than doubt that ends in a safe cell."""
_EVEN = 0.5
"""A position that has no telling guess left is judged as if it had a 50/50."""


class Outlook(NamedTuple):
    frees_a_cell: bool
    next_risk: float
    """This is the risk of the safest next move, whether or not it tells anything."""
    next_guesses: float
    """This is what the risks of the next guesses take from the position's worth."""
    gains: float
    """This is what the cells that are settled, or nearer to it, add to its worth."""

    @property
    def worth(self) -> float:
        return 1 - self.next_guesses + self.gains


class Before(NamedTuple):
    """These are figures from before the guess, for the cells that touch a number after it."""

    doubt: float
    mines: int


def doubt(risk: float) -> float:
    """Returns the variance of a cell, which is greatest at even odds and 0 once it is proven."""
    return risk * (1 - risk)


def outlook(
    size: Shape,
    chances: Sequence[float | None],
    guess: Cell,
    after: Probabilities,
    interior: int,
    before: Before,
) -> Outlook:
    """`chances` are from before the guess, and `interior` counts the cells far from any number."""
    groups = sorted(after.chances, key=itemgetter(1))
    risks = {cell: risk for cells, risk in groups for cell in cells}
    guesses = [after.interior] * min(interior, 2) if after.interior < 1 else []
    safest = min(groups[0][1] if groups else 1, 1, *guesses)
    if safest == 1 or 0 in guesses:
        return Outlook(True, 0, 0, _FOR_MANY_CELLS + _FOR_A_CLEARING)

    table, safe_cells, no_clearing = size.neighbour_table, 0, 1.0
    for cell, risk in risks.items():
        if risk == 1 or (len(guesses) > 1 and risk >= sorted(guesses)[1]):
            break
        clear, expected = 1.0, risk
        for near in table[cell]:
            was_doubtful = near != guess and chances[near] not in (None, 0, 1)
            if was_doubtful and (its := risks.get(near, after.interior)) < 1:
                clear *= 1 - its
                expected += its
        # Where the expected mines are a whole number, the cell's number is nearly always known.
        if clear < 1 and abs(expected - round(expected)) > ROUNDING:
            if risk:
                guesses.append(risk)
            else:
                safe_cells += 1
                no_clearing *= 1 - clear

    best, second = sorted([*guesses, _EVEN, _EVEN])[:2]
    if safe_cells:
        next_guesses = _RISK_AFTER_ONE_CELL * best * (safe_cells == 1)
    else:
        next_guesses = _NEXT_RISK * best + _SECOND_RISK * second
    doubt_left = sum([len(cells) * risk * (1 - risk) for cells, risk in groups])
    mines = sum([len(cells) for cells, risk in groups if risk == 1]) - before.mines
    gains = (
        _FOR_MANY_CELLS * (safe_cells >= _MANY_CELLS)
        + _FOR_A_CLEARING * (1 - no_clearing)
        + _FOR_DOUBT_REMOVED * (before.doubt - doubt_left)
        + _FOR_A_MINE_FOUND * min(mines, _MOST_MINES)
    )
    return Outlook(not safest, safest, next_guesses, gains)
