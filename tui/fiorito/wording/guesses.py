"""What the coach says when no cell is safe."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.best_guess import Guess
from fiorito.analysis.guessing.comparing import Advantage, Comparison, passed_over
from fiorito.analysis.guessing.fifty_fifty import sides_of
from fiorito.analysis.guessing.lookahead import Lookahead
from fiorito.analysis.solver.analysis import Analysis
from fiorito.game.rules import Guesses
from fiorito.game.shape import Cell
from fiorito.language import N_, _, ngettext
from fiorito.wording import chance
from fiorito.wording.pages import Page, Role, fill, sentences, the_cells

_ADVANTAGES = {
    Advantage.WINS_MORE: N_("But {cell} wins the game more often: {ours} against {theirs}."),
    Advantage.WINS_AS_OFTEN: N_("But {cell} wins the game just as often: {ours} of the time."),
    Advantage.FIFTY_FIFTY: N_("But {cell} is a 50/50 that must be faced anyway."),
    Advantage.BLIND_PAIR: N_("But no number can tell {cell} from its neighbour, now or later."),
    Advantage.SAFE_OR_EVEN: N_(
        "But {cell} is either safe or in a 50/50 that must be faced anyway."
    ),
    Advantage.FIFTY_FIFTY_MAY_FORM: N_(
        "But a 50/50 may form at or near {cell}, so part of its risk must be faced anyway."
    ),
    Advantage.FREES_A_CELL: N_(
        "But {cell} is likelier to lead to a safe move: {ours} against {theirs}."
    ),
    Advantage.SURVIVES_TWO: N_(
        "But {cell} is likelier to get you through two moves: {ours} against {theirs}."
    ),
    Advantage.OTHER_TELLS_NOTHING: N_(
        "But {cell} tells more: the number under {other} is known already."
    ),
    Advantage.BETTER_CHOICE_NEXT: N_("But {cell} leaves better guesses for the next move."),
    Advantage.SETTLES_MORE: N_("But {cell} is likely to tell you more about the other cells."),
    Advantage.NONE_FOUND: N_("The coach can show no clear gain from its own choice, {cell}."),
}


def opening(analysis: Analysis, rule: Guesses = Guesses.CHANCE) -> Page:
    if rule.moves_mines:
        return Page(
            (_("No safe cell was found, so your guess will be forgiven, whatever its risk."),)
        )
    if analysis.exact:
        return Page((_("No cell is certainly safe: you have to guess."),))
    return Page(
        (_("This position is too tangled to work out in full, and no safe cell was found."),)
    )


def explanation(analysis: Analysis, guess: Guess, budget: Budget | None = None) -> list[Page]:
    """The cursor stays on the guess throughout, so that it can be opened from any page."""
    if guess.fifty_fifty:
        message = _("This is a 50/50 that no later move can settle: try {cell} now.")
    elif analysis.exact:
        message = _("The best guess is {cell}, with a risk of {risk}.")
    else:
        message = _("The best guess found is {cell}, with an estimated risk of {risk}.")
    advice = fill(message, cell=the_cells(Role.GUESS, [guess.cell]), risk=chance(guess.risk))
    flag = _("Take your flag off it first.") if analysis.position.is_flagged(guess.cell) else ""
    pages = [Page(sentences(advice, flag), {guess.cell: Role.GUESS})]
    if guess.fifty_fifty:
        pages += two_layouts(analysis, guess.cell, Budget())
    if safer := passed_over(analysis, guess.cell, budget or Budget()):
        pages += why_not_safer(analysis, guess.cell, safer)
    return [page._replace(look_at=guess.cell, point=True) for page in pages]


def why_not_safer(
    analysis: Analysis, cell: Cell, safer: Comparison, played: bool = False
) -> list[Page]:
    """`played` says that the safer cell was the player's. Risks that read alike get no page."""
    risk, less = chance(analysis.risk(cell)), chance(analysis.risk(safer.other))
    if risk == less:
        return []
    if played:
        message = _(
            "The coach's guess, {cell}, is riskier than yours, {other}: {risk} against {less}."
        )
    else:
        message = _("{cell} is riskier than {other}: {risk} against {less}.")
    # Both sentences give the coach's cell first, so that their figures come in one order.
    named, other = the_cells(Role.GUESS, [cell]), the_cells(Role.OTHER_GUESS, [safer.other])
    words = sentences(
        fill(message, cell=named, other=other, less=less, risk=risk),
        fill(
            _(_ADVANTAGES[safer.advantage]),
            cell=named,
            other=other,
            ours=chance(safer.chance),
            theirs=chance(safer.other_chance),
        ),
    )
    return [Page(words, {cell: Role.GUESS, safer.other: Role.OTHER_GUESS}, cell)]


def two_layouts(analysis: Analysis, cell: Cell, budget: Budget) -> list[Page]:
    """Draws each of the two ways in which this cell's 50/50 can lie."""
    sides = sides_of(analysis, Lookahead(analysis, budget, {}), cell)
    half = len(sides) // 2
    either = ngettext(
        "Either {mines} is a flower and {safe} is safe, as drawn here.",
        "Either {mines} are flowers and {safe} are safe, as drawn here.",
        half,
    )
    otherwise = _("Or it is the other way round. No number can ever tell which.")

    def layout(message: str, side: int) -> Page:
        mines = {one for one in sides if sides[one] == side}
        safe = sides.keys() - mines
        roles = dict.fromkeys(mines, Role.THEN_MINE) | dict.fromkeys(safe, Role.THEN_SAFE)
        named = {"mines": the_cells(Role.THEN_MINE, mines), "safe": the_cells(Role.THEN_SAFE, safe)}
        return Page(fill(message, **named), roles, cell)

    return [layout(either, sides[cell]), layout(otherwise, -sides[cell])] if sides else []
