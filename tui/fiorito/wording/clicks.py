"""Where a game's clicks and time went, as pages drawn on the position of the time."""

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.waits import Wait
from fiorito.analysis.clicks.waste import Kind, Waste
from fiorito.analysis.drills.skills import skill_shown
from fiorito.analysis.guessing.best_guess import best_guess
from fiorito.analysis.guessing.comparing import compare
from fiorito.analysis.solver.analysis import Analysis, analyse
from fiorito.game.game import Game, State
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill
from fiorito.language import N_, _, ngettext
from fiorito.wording import chance, figure, guesses, reasons, skills
from fiorito.wording.pages import Page, Phrase, Role, fill, sentences, the_cells, the_numbers

_KINDS = {
    Kind.UNUSED_FLAG: N_("Unused flags"),
    Kind.EMPTY_CHORD: N_("Empty chords"),
    Kind.MISSED_CHORD: N_("Missed chords"),
    Kind.IDLE_CLICK: N_("Idle clicks"),
}


def name(subject: Kind | Skill | None) -> str:
    if subject is None:
        return _("Not analysed")
    return _(_KINDS[subject]) if isinstance(subject, Kind) else skills.name(subject)


def seconds(ms: float) -> str:
    return figure(ms / 1000, ".1f")


def overview(spare_clicks: int, waited_ms: int) -> str:
    spare = ngettext(
        "You could have saved {count} click.", "You could have saved {count} clicks.", spare_clicks
    )
    waited = _("Long waits took {seconds} s.") if waited_ms else _("There was no long wait.")
    words = [
        spare.format(count=spare_clicks) if spare_clicks else _("We found no click to save."),
        waited.format(seconds=seconds(waited_ms)),
        _("Step through the game to see where.") if spare_clicks or waited_ms else "",
    ]
    return " ".join(filter(None, words))


def beside_par(game: Game, own: int, par: int) -> str:
    """Par starts from nothing and needs no flag, so not every game can be set against it."""
    if game.given:
        result = _("Par clears the whole board in {par}. This game began part of the way in.")
    elif game.state != State.WON:
        result = _("Par clears the whole board in {par}. This game stopped after {own}.")
    elif game.rules.win_needs_flags:
        result = _("Par clears the board in {par}. This game took {own}, but needed every flag.")
    elif own > par:
        result = _("Clicks: {own}, against a par of {par}. That is {over} over.")
    elif own == par:
        result = _("Clicks: {own}, which equals par.")
    else:
        result = _("Clicks: {own}, which beats the par of {par}.")
    return result.format(own=own, par=par, over=own - par)


def about_waste(waste: Waste, position: Position) -> Page:
    cell = waste.cell
    roles: dict[Cell, Role] = {}
    words: Phrase | str
    if cell is None:
        words = _("This click missed the field.")
    elif waste.kind == Kind.MISSED_CHORD:
        words, roles = _missed_chord(waste, cell)
    elif waste.kind == Kind.UNUSED_FLAG:
        roles = {cell: Role.WRONG_FLAG}
        message = _("You flagged {cell}, but no chord ever used that flag. Leave it out.")
        words = fill(message, cell=the_cells(Role.WRONG_FLAG, [cell]))
    elif waste.kind == Kind.EMPTY_CHORD and position.is_open(cell) and position.number(cell):
        words, roles = _empty_chord(cell, position), {cell: Role.NEEDING}
    else:
        roles = {cell: Role.NEEDING if position.is_open(cell) else Role.SPARE}
        words = _("This click changed nothing.")
        if waste.kind == Kind.EMPTY_CHORD:
            words = _("A chord needs an open number, and there was none here.")
    saving = ngettext("Saving: {count} click.", "Saving: {count} clicks.", waste.clicks)
    return Page(sentences(words, saving.format(count=waste.clicks)), roles, cell)


def _missed_chord(waste: Waste, number: Cell) -> tuple[Phrase, dict[Cell, Role]]:
    message = (
        _("You opened {cells} one by one. Instead, flag {mines} and chord {number}.")
        if waste.flags
        else _("You opened {cells} one by one. Instead, chord {number}.")
    )
    words = fill(
        message,
        cells=the_cells(Role.SAFE, waste.opens),
        mines=the_cells(Role.MINE, waste.flags),
        number=the_numbers(Role.NEEDING, [number]),
    )
    roles = dict.fromkeys(waste.opens, Role.SAFE) | dict.fromkeys(waste.flags, Role.MINE)
    return words, roles | {number: Role.NEEDING}


def _empty_chord(number: Cell, position: Position) -> Phrase:
    around = position.size.neighbours(number)
    if not any(map(position.can_open, around)):
        message = _("You chorded {number}, which had nothing left to open.")
    elif sum(map(position.is_flagged, around)) < position.number(number):
        message = _("You chorded {number}, which had too few flags, so nothing opened.")
    else:
        message = _("You chorded {number}, which had too many flags, so nothing opened.")
    return fill(message, number=the_numbers(Role.NEEDING, [number]))


def about_wait(wait: Wait, position: Position, budget: Budget) -> list[Page]:
    """The first page shows the quickest way on, and the others say why."""
    waited = _("You waited {seconds} s.").format(seconds=seconds(wait.ms))
    if wait.skill is None:
        return [Page(sentences(waited))]
    if (hint := wait.hint) is None:
        first, *others = _guessing(wait, analyse(position, budget), budget)
        return [first._replace(words=sentences(waited, first.words)), *others]
    role = Role.MINE if hint.is_mine else Role.SAFE
    if wait.is_own_move:
        message = _("Then you found {cell}.")
    else:
        message = _("The simplest safe move was {cell} ({skill}).")
    way = fill(message, cell=the_cells(role, [hint.cell]), skill=skills.name(skill_shown(hint)))
    proof = reasons.explanation(hint)
    numbers = {
        cell: part
        for page in proof[-1:]
        for cell, part in page.roles.items()
        if part in (Role.NEEDING, Role.LIMITING)
    }
    return [Page(sentences(waited, way), numbers | {hint.cell: role}, hint.cell), *proof]


def _guessing(wait: Wait, analysis: Analysis, budget: Budget) -> list[Page]:
    """Draws the coach's guess beside the player's."""
    none_safe, own = _("No cell was safe."), wait.guessed
    if (guess := best_guess(analysis, budget)) is None:
        return [Page((none_safe,))]
    cell, roles = guess.cell, {guess.cell: Role.GUESS}
    why = guesses.explanation(analysis, guess, budget)
    if not guess.fifty_fifty:
        why = why[1:]  # Its first page would only name the guess again.
    message = _("The coach would try {cell}, with a risk of {risk}.")
    if own == cell:
        message = _("You chose the coach's guess, {cell}, with a risk of {risk}.")
    words = [fill(message, cell=the_cells(Role.GUESS, [cell]), risk=chance(guess.risk))]
    if own is not None and own != cell:
        roles[own], risk = Role.OTHER_GUESS, analysis.risk(own)
        message = _("You tried {cell}, with a risk of {risk}.")
        words.append(fill(message, cell=the_cells(Role.OTHER_GUESS, [own]), risk=chance(risk)))
        if risk < guess.risk:
            comparison = compare(analysis, cell, own, budget)
            why = guesses.why_not_safer(analysis, cell, comparison, played=True) or why
    if (flagged := wait.flagged) is not None:
        role = roles.setdefault(flagged, Role.OTHER_GUESS)
        message = _("You flagged {cell}, whose risk was {risk}.")
        risk = analysis.risk(flagged)
        words.append(fill(message, cell=the_cells(role, [flagged]), risk=chance(risk)))
    return [Page(sentences(none_safe, *words), roles, cell), *why]
