"""What the coach says when no cell is safe."""

from fiorito.analysis.guessing.best_guess import Guess
from fiorito.analysis.solver.analysis import Analysis
from fiorito.language import _
from fiorito.wording import chance
from fiorito.wording.pages import Page, Role, fill, the_cells


def opening(analysis: Analysis) -> Page:
    if analysis.exact:
        return Page((_("No cell is certainly safe: you have to guess."),))
    return Page(
        (_("This position is too tangled to work out in full, and no safe cell was found."),)
    )


def explanation(analysis: Analysis, guess: Guess) -> list[Page]:
    if guess.fifty_fifty:
        message = _("This is a 50/50 that no later move can settle: try {cell} now.")
    elif analysis.exact:
        message = _("The best guess is {cell}, with a risk of {risk}.")
    else:
        message = _("The best guess found is {cell}, with an estimated risk of {risk}.")
    words = fill(message, cell=the_cells(Role.GUESS, [guess.cell]), risk=chance(guess.risk))
    return [Page(words, {guess.cell: Role.GUESS}, guess.cell, point=True)]
