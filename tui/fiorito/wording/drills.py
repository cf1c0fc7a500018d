"""What the coach says in a drill: the way to an answer, and what is wrong with another cell."""

from collections.abc import Collection

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.guessing.best_guess import Guess
from fiorito.analysis.guessing.fifty_fifty import fifty_fifties
from fiorito.analysis.proofs.hints import Hint, explain
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.wording import chance, guesses, reasons
from fiorito.wording.pages import Page, Role, fill, sentences, the_cells


def way_to_target(drill: Drill, budget: Budget) -> list[Page]:
    analysis, target = analyse(drill.position, budget), drill.target
    if drill.skill.is_guess:
        guess = Guess(target, analysis.risk(target), target in fifty_fifties(analysis))
        return [guesses.opening(analysis), *guesses.explanation(analysis, guess, budget)]
    return _pages(explain(analysis, [target], target, budget))


def way_to_one_of(analysis: Analysis, cells: Collection[Cell], budget: Budget) -> list[Page]:
    return _pages(explain(analysis, cells, min(cells), budget))


def _pages(hint: Hint) -> list[Page]:
    return [*reasons.where_to_look(hint), *reasons.explanation(hint)]


def way_to_chord(number: Cell) -> list[Page]:
    words = _("This number has all its flags. Open it, and the cells around it open too.")
    return [Page((words,), {number: Role.NEEDING}, number, point=True)]


def objection(analysis: Analysis, cell: Cell, flagging: bool, budget: Budget) -> list[Page]:
    """Says why this cell may not be opened or flagged. No page moves the cursor."""
    if cell not in (analysis.safe if flagging else analysis.mines):
        message = _("That would be a guess: {cell} hides a flower {risk} of the time.")
        return [_about_risk(message, analysis, cell)]
    opening = _("No: that cell is safe.") if flagging else _("No: that cell is a flower.")
    first, *rest = reasons.explanation(explain(analysis, [cell], cell, budget))
    pages = [first._replace(words=sentences(opening, first.words)), *rest]
    return [page._replace(point=False) for page in pages]


def poor_guess(analysis: Analysis, drill: Drill, cell: Cell, budget: Budget) -> list[Page]:
    if cell in analysis.mines:
        return objection(analysis, cell, False, budget)
    if drill.skill == Skill.FIFTY_FIFTY and cell not in fifty_fifties(analysis):
        message = _("No: {cell} has a risk of {risk}, but the 50/50 is elsewhere. Face it first.")
    else:
        message = _("No: {cell} has a risk of {risk}, and the coach's guess has only {best}.")
        message = message.replace("{best}", chance(analysis.risk(drill.target)))
    return [_about_risk(message, analysis, cell)]


def _about_risk(message: str, analysis: Analysis, cell: Cell) -> Page:
    named, risk = the_cells(Role.OTHER_GUESS, [cell]), chance(analysis.risk(cell))
    return Page(fill(message, cell=named, risk=risk), {cell: Role.OTHER_GUESS}, cell)
