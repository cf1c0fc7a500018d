"""Why a move was a mistake or a guess, as pages drawn on the position before it."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.comparing import compare, safer_cell
from fiorito.analysis.judging import Judgement, Verdict
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.game.board import Board
from fiorito.game.position import Position
from fiorito.game.rules import Guesses
from fiorito.game.shape import Cell
from fiorito.language import _, ngettext
from fiorito.wording import chance, guesses
from fiorito.wording.pages import Page, Role, fill, sentences, the_cells, the_numbers
from fiorito.wording.reasons import explanation
from fiorito.wording.verdicts import is_punished


def about_move(
    position: Position,
    cell: Cell,
    judged: Judgement,
    board: Board,
    budget: Budget,
    rule: Guesses = Guesses.CHANCE,
) -> list[Page]:
    """The move opened or chorded this cell. The board only serves to name a wrong flag."""
    analysis = analyse(position, budget)
    opened = position.size.neighbours(cell) if position.is_open(cell) else [cell]
    hit = [other for other in opened if other in analysis.mines and position.can_open(other)]
    pages = []
    if position.is_open(cell) and is_punished(judged, rule):
        pages = _unproven_flags(analysis, cell)
    elif position.is_open(cell):
        pages = _wrong_flags(position, cell, board)
    if hit:
        pages += _certain_mine(analysis, hit, cell, budget)
    elif judged.missed_cell in analysis.safe:
        pages += missed(analysis, analysis.safe, cell, budget)
    elif judged.verdict == Verdict.FORCED_GUESS:
        pages += forced_guess(analysis, cell, judged, budget)
    return pages


def _certain_mine(analysis: Analysis, mines: list[Cell], near: Cell, budget: Budget) -> list[Page]:
    undone = analysis.position.undone
    if again := undone.hit.intersection(mines):
        cell, message = min(again), _("You had already stepped on the flower at {cell}.")
    else:
        hint = explain(analysis, mines, near, budget)
        if hint.steps or not undone.numbers:
            return explanation(hint)
        cell, message = hint.cell, _("With the numbers that you undid, {cell} had to be a flower.")
    return [Page(fill(message, cell=the_cells(Role.MINE, [cell])), {cell: Role.MINE}, cell)]


def seen_before(position: Position, near: Cell) -> Page:
    """Such cells come before any other hint, so that no reason rests on a number out of sight."""
    cell = position.size.nearest(position.undone.numbers, near)
    assert cell is not None
    message = _("{cell} is safe: it was open before you took a move back.")
    flag = _("Take your flag off it first.") if position.is_flagged(cell) else ""
    words = sentences(fill(message, cell=the_cells(Role.SAFE, [cell])), flag)
    return Page(words, {cell: Role.SAFE}, cell, point=True)


def missed(analysis: Analysis, safe: frozenset[Cell], near: Cell, budget: Budget) -> list[Page]:
    """Proves a safe cell that was there, and shows it from the first page on."""
    if analysis.position.undone.numbers:
        return [seen_before(analysis.position, near)]
    hint = explain(analysis, safe, near, budget)
    pages = explanation(hint)
    if pages[1:]:
        message = _("{cell} was certainly safe. Here is why.")
        words = sentences(fill(message, cell=the_cells(Role.SAFE, [hint.cell])))
        pages.insert(0, Page(words, {hint.cell: Role.SAFE}, hint.cell))
    return pages


def _unproven_flags(analysis: Analysis, number: Cell) -> list[Page]:
    """The board cannot say whether they were right, since the rule may have moved their mines."""
    around = analysis.position.size.neighbours(number)
    flags = [c for c in around if analysis.position.is_flagged(c) and c not in analysis.mines]
    message = ngettext(
        "The flag on {cells} was not proven, so your chord on {number} was a guess.",
        "The flags on {cells} were not proven, so your chord on {number} was a guess.",
        len(flags),
    )
    return [_about_flags(message, flags, Role.SUPPOSED_MINE, number)]


def _wrong_flags(position: Position, number: Cell, board: Board) -> list[Page]:
    around = position.size.neighbours(number)
    wrong = [cell for cell in around if position.is_flagged(cell) and cell not in board.mines]
    if not wrong:
        return []
    message = ngettext(
        "The flag on {cells} was wrong. Your chord on {number} therefore opened a flower.",
        "The flags on {cells} were wrong. Your chord on {number} therefore opened a flower.",
        len(wrong),
    )
    return [_about_flags(message, wrong, Role.WRONG_FLAG, number)]


def _about_flags(message: str, flags: list[Cell], role: Role, number: Cell) -> Page:
    cells, name = the_cells(role, flags), the_numbers(Role.NEEDING, [number])
    roles = dict.fromkeys(flags, role) | {number: Role.NEEDING}
    return Page(fill(message, cells=cells, number=name), roles, number)


def forced_guess(analysis: Analysis, cell: Cell, judged: Judgement, budget: Budget) -> list[Page]:
    """Sets the guess that opened or chorded this cell beside the coach's."""
    position, coach = analysis.position, judged.coach_cell
    assert coach is not None
    around = position.size.neighbours(cell) if position.is_open(cell) else [cell]
    tried = [one for one in around if position.can_open(one) and analysis.risk(one)]
    risk, coach_risk = chance(judged.risk or 0), chance(judged.coach_risk)
    yours, roles = the_cells(Role.OTHER_GUESS, tried), dict.fromkeys(tried, Role.OTHER_GUESS)
    if judged.fifty_fifty:
        words = fill(
            _("Your guess, {yours}, was a 50/50: two layouts fitted the numbers."), yours=yours
        )
        return [Page(words, roles, coach), *guesses.two_layouts(analysis, coach, budget)]
    named, pages = the_cells(Role.GUESS, [coach]), list[Page]()
    if len(tried) > 1:
        chord = fill(
            _("No cell was safe. Your guess, {yours}, had a risk of {risk}."),
            yours=yours,
            risk=risk,
        )
        pages, roles = [Page(chord, roles, cell)], {}
        message = _("The coach would have tried only {cell}, at a risk of {coach}.")
    elif tried == [coach]:
        message = _("No cell was safe. The coach would have tried {cell} too, at a risk of {risk}.")
    elif risk == coach_risk:
        message = _("Your guess, {yours}, was as safe as the coach's, {cell}: a risk of {risk}.")
    elif (judged.risk or 0) > judged.coach_risk:
        message = _("Your guess, {yours}, had a risk of {risk}. The coach's, {cell}, had {coach}.")
    else:
        safer = compare(analysis, coach, tried[0], budget)
        return guesses.why_not_safer(analysis, coach, safer, played=True)
    words = fill(message, yours=yours, cell=named, risk=risk, coach=coach_risk)
    pages.append(Page(words, roles | {coach: Role.GUESS}, coach))
    if (other := safer_cell(analysis, coach)) is not None:
        pages += guesses.why_not_safer(analysis, coach, compare(analysis, coach, other, budget))
    return pages
