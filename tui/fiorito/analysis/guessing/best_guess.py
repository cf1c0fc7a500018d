"""This module picks the best guess when no cell is safe. It is not always the safest cell."""

from contextlib import suppress
from math import exp
from typing import NamedTuple

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.guessing import endgame
from fiorito.analysis.guessing.fifty_fifty import blind_pairs, fifty_fifties
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.solver.analysis import ROUNDING, Analysis, Memory
from fiorito.game import checks
from fiorito.game.size import Cell

_WORK, _WORK_TO_SEARCH = 400_000, 150_000
"""A guess must come while the player waits, and a search that fails must leave work to go on."""
_NEARLY_AS_SAFE = 0.9
"""A cell with less than this share of the best chance of surviving seldom makes up for it."""
_MOST_CANDIDATES, _MOST_INSIDE = 24, 6
"""Looking ahead is costly, and cells that touch no number are much alike, so few are tried."""
_PROGRESS_BONUS = 0.05
"""Between guesses that are about as safe, this favours the one likelier to free a safe cell."""
_TELLS_NOTHING = 0.5
"""A cell that can show only one number leaves the same guess to make, so it is marked down."""
_RISK_DECIMALS, _CLEARLY_BETTER = 9, 1e-12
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
    doubtful = [cell for cell, chance in enumerate(analysis.chances) if chance and chance < 1]
    if not doubtful:
        return None
    budget = (budget or Budget()).beside(_WORK)
    even_cells, cell = fifty_fifties(analysis), None
    with suppress(OutOfBudget):
        cell = endgame.best_opening(analysis, budget.part(_WORK_TO_SEARCH))
    if cell is None:
        forced = even_cells or {cell for pair in blind_pairs(analysis) for cell in pair}
        ahead = Lookahead(analysis, budget, {} if memory is None else memory)
        cell = _by_looking_ahead(
            analysis, ahead, _candidates(analysis, ahead, sorted(forced) or doubtful)
        )
    return Guess(cell, analysis.risk(cell), cell in even_cells)


def _candidates(analysis: Analysis, ahead: Lookahead, cells: list[Cell]) -> list[Cell]:
    """Lists the safest cells first. Of the interior, it keeps those likeliest to tell something."""
    size, chances = analysis.position.size, analysis.chances
    bar = _NEARLY_AS_SAFE * (1 - min(map(analysis.risk, cells)))
    cells = [cell for cell in cells if 1 - analysis.risk(cell) >= bar]
    frontier = [cell for cell in cells if cell in ahead.region_of]
    inside = set(cells).difference(frontier)
    if inside:
        corners = {0, size.width - 1, size.area - size.width, size.area - 1}
        edge = size.near([*ahead.region_of, *analysis.mines]) | corners

        def openness(cell: Cell) -> tuple[float, Cell]:
            """Ranks a cell by its chance of showing no new mine, which frees its neighbours."""
            clear = 1.0
            for near in size.neighbours(cell):
                if (chance := chances[near]) and chance < 1:
                    clear *= 1 - chance
            return -clear if clear < 1 else 0, cell

        frontier += sorted(inside & edge or inside, key=openness)[:_MOST_INSIDE]
    return sorted(frontier, key=lambda cell: round(analysis.risk(cell), _RISK_DECIMALS))[
        :_MOST_CANDIDATES
    ]


def _by_looking_ahead(analysis: Analysis, ahead: Lookahead, candidates: list[Cell]) -> Cell:
    """Picks the best chance of surviving this guess and the next, with a bonus for progress."""
    best, chosen = 0.0, candidates[0]
    if not analysis.exact or len(candidates) == 1:
        return chosen
    with suppress(OutOfBudget):
        for cell in candidates:
            unseen = 1 - analysis.risk(cell)
            if unseen * (1 + _PROGRESS_BONUS * unseen) <= best:
                break
            survival = progress = 0.0
            for outcome in ahead.outcomes(cell):
                share = exp(outcome.log_layouts - analysis.log_layouts)
                if share > 1 - analysis.risk(cell) - ROUNDING and not outcome.frees_a_cell:
                    share *= _TELLS_NOTHING
                    unseen = share
                unseen -= share
                survival += share * outcome.next_safety
                progress += share * outcome.frees_a_cell
                score = (survival + unseen) * (1 + _PROGRESS_BONUS * (progress + unseen))
                if score <= best + _CLEARLY_BETTER or unseen < ROUNDING:
                    break
            if score > best + _CLEARLY_BETTER:
                best, chosen = score, cell
    return chosen
