"""The pages that explain a position on the analysis board."""

from typing import NamedTuple

from fiorito.analysis.budget import USUAL_WORK, Budget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import Analysis, Memory, analyse_diagram
from fiorito.analysis.solver.clues import Impossible
from fiorito.analysis.solver.conflicts import fewest_in_conflict
from fiorito.game.diagram import Diagram
from fiorito.game.shape import Cell
from fiorito.wording import analysis_board, guesses, reasons
from fiorito.wording.pages import Page


class Conflict(NamedTuple):
    numbers: list[Cell]
    with_total: bool
    reason: str
    """These are the solver's own words, which name the total or the place of a number."""


def examine(diagram: Diagram, budget: Budget, memory: Memory) -> Analysis | Conflict:
    try:
        return analyse_diagram(diagram, budget, memory)
    except Impossible as error:
        numbers = fewest_in_conflict(diagram.without_doubts, error.near, budget.beside(USUAL_WORK))
        return Conflict(numbers, error.near is None, str(error))


def pages_for(cell: Cell, analysis: Analysis, budget: Budget, may_guess: bool = True) -> list[Page]:
    """Explains this cell if it is certain, or else the simplest safe cell, or the best guess."""
    to_flag = {mine for mine in analysis.mines if not analysis.position.is_flagged(mine)}
    wanted = {cell} & (analysis.safe | to_flag) or analysis.safe
    if wanted:
        return reasons.explanation(explain(analysis, wanted, cell, budget))
    opening = Page((analysis_board.no_safe_cell(analysis),))
    if may_guess and (guess := best_guess(analysis, budget)):
        return [opening, *guesses.explanation(analysis, guess, budget)]
    if to_flag:
        return [opening, *reasons.explanation(explain(analysis, to_flag, cell, budget))]
    return [opening]


def pages_for_answer(cell: Cell, flagging: bool, analysis: Analysis, budget: Budget) -> list[Page]:
    """A guess where a cell is safe gets no explanation, so that the player can try again."""
    verdict = Page((analysis_board.verdict(analysis, cell, flagging),))
    if cell in analysis.safe or (cell in analysis.mines and not analysis.position.is_flagged(cell)):
        return [verdict, *pages_for(cell, analysis, budget)]
    if cell not in analysis.mines and (guess := best_guess(analysis, budget)):
        return [verdict, *guesses.explanation(analysis, guess, budget)]
    return [verdict]
