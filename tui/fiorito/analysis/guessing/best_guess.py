"""This module picks the best guess when no cell is safe. It is not always the safest cell."""

from contextlib import suppress
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.guessing import endgame
from fiorito.analysis.guessing.fifty_fifty import blind_pairs, fifty_fifties
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.guessing.twins import Twins, credit, find_twins
from fiorito.analysis.solver.analysis import ROUNDING, Analysis, Memory
from fiorito.game import checks
from fiorito.game.shape import Cell

_WORK, _WORK_TO_SEARCH = 400_000, 250_000
"""A guess must come while the player waits, and a search that fails must leave work to go on."""
_NEARLY_AS_SAFE = 0.84
"""A cell with less than this share of the best chance of surviving seldom makes up for it."""
_MOST_CANDIDATES, _MOST_INSIDE = 16, 8
"""Looking ahead is costly, and cells that touch no number are much alike, so few are tried."""
_FOR_CLEARING = 0.08
"""This favours, as candidates, the cells that may show no new mine and free their neighbours."""
_HIGH_WORTH, _HIGH_MEAN_WORTH = 1.13, 1.1
"""Few positions are worth more than the first, and few guesses average more than the second."""
_TELLS_NOTHING = 0.5
"""A cell that can show only one number leaves the same guess to make, so it is marked down."""
_DECIMALS, _CLEARLY_BETTER = 9, 1e-9
"""Smaller differences are rounding, which must not choose between cells that are equal."""


class Guess(NamedTuple):
    cell: Cell
    risk: float
    fifty_fifty: bool


def best_guess(
    analysis: Analysis, budget: Budget | None = None, memory: Memory | None = None
) -> Guess | None:
    """Returns None while a cell is safe, when only mines are left, or with no total."""
    checks.require("analysis", analysis, Analysis)
    checks.require("budget", budget, Budget, optional=True)
    checks.require("memory", memory, dict, optional=True)
    if analysis.safe or not analysis.has_total:
        return None
    if not (doubtful := analysis.doubtful):
        return None
    budget = (budget or Budget()).beside(_WORK)
    even_cells, cell = fifty_fifties(analysis), None
    if not even_cells:
        with suppress(OutOfBudget):
            cell = endgame.best_opening(analysis, budget.part(_WORK_TO_SEARCH))
    if cell is None:
        ahead = Lookahead(analysis, budget, {} if memory is None else memory)
        twins = Twins({}, even_cells) if even_cells else find_twins(analysis, ahead, budget)
        forced = even_cells or set(chain(*blind_pairs(analysis))) or twins.safe_or_even
        candidates = _candidates(analysis, ahead, twins, sorted(forced) or doubtful)
        cell = _by_looking_ahead(analysis, ahead, twins, candidates)
    return Guess(cell, analysis.risk(cell), cell in even_cells)


def _candidates(
    analysis: Analysis, ahead: Lookahead, twins: Twins, cells: list[Cell]
) -> list[Cell]:
    """Lists the most promising cells first: the safest, and those likeliest to show no new mine."""
    table, chances = analysis.position.size.neighbour_table, analysis.chances

    def safety(cell: Cell) -> float:
        return 1 - analysis.risk(cell) + credit(twins, cell)

    def promise(cell: Cell) -> float:
        clear = 1.0
        for near in table[cell]:
            if (chance := chances[near]) and chance < 1:
                clear *= 1 - chance
        return round(safety(cell) * (1 + _FOR_CLEARING * clear * (clear < 1)), _DECIMALS)

    frontier = [cell for cell in cells if cell in ahead.region_of]
    inside = sorted(ahead.rim.intersection(cells)) or sorted(set(cells).difference(frontier))
    cells = frontier + nlargest(_MOST_INSIDE, inside, key=promise)
    bar = _NEARLY_AS_SAFE * max(map(safety, cells))
    # Estimates are too rough to trade safety for anything, and no looking ahead can follow.
    order = promise if analysis.exact else safety
    return nlargest(_MOST_CANDIDATES, [cell for cell in cells if safety(cell) >= bar], key=order)


def _by_looking_ahead(
    analysis: Analysis, ahead: Lookahead, twins: Twins, candidates: list[Cell]
) -> Cell:
    """Picks the cell whose numbers leave the best positions, and drops a rival once it trails."""
    best, chosen = 0.0, candidates[0]
    if not analysis.exact or len(candidates) == 1:
        return chosen
    with suppress(OutOfBudget):
        for cell in candidates:
            score = credit(twins, cell)
            unseen = safety = 1 - analysis.risk(cell)
            if score + unseen * _HIGH_MEAN_WORTH <= best:
                continue
            for share, outlook in ahead.outcomes(cell):
                tells_nothing = share > safety - ROUNDING and not outlook.frees_a_cell
                score += share * outlook.worth * (_TELLS_NOTHING if tells_nothing else 1)
                unseen -= share
                if score + unseen * _HIGH_WORTH <= best or unseen < ROUNDING:
                    break
            if score > best + _CLEARLY_BETTER:
                best, chosen = score, cell
    return chosen
