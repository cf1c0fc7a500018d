"""The pages that explain a position on the analysis board."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import Analysis
from fiorito.game.shape import Cell
from fiorito.wording import analysis_board, guesses, reasons
from fiorito.wording.pages import Page


def pages_for(cell: Cell, analysis: Analysis, budget: Budget) -> list[Page]:
    """Explains this cell if it is certain, or else the simplest safe cell, or the best guess."""
    to_flag = {mine for mine in analysis.mines if not analysis.position.is_flagged(mine)}
    wanted = {cell} & (analysis.safe | to_flag) or analysis.safe
    if wanted:
        return reasons.explanation(explain(analysis, wanted, cell, budget))
    opening = Page((analysis_board.no_safe_cell(analysis),))
    if guess := best_guess(analysis, budget):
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
