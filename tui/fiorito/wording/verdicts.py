"""A judgement in the player's words."""

from fiorito.analysis.judging import Judgement, Verdict
from fiorito.game.move import Action, Move
from fiorito.game.rules import Guesses
from fiorito.language import N_, _
from fiorito.wording import chance

NAMES = {
    Verdict.FIRST: N_("First move"),
    Verdict.SAFE: N_("Safe move"),
    Verdict.FORCED_GUESS: N_("Forced guess"),
    Verdict.NEEDLESS_GUESS: N_("Needless guess"),
    Verdict.BLUNDER: N_("Blunder"),
    Verdict.NOT_ANALYSED: N_("Not analysed"),
}
MODES = {Guesses.FORGIVING: N_("Forgiving mode"), Guesses.FAIR: N_("Fair mode")}


def headline(judged: Judgement) -> str:
    message = "{verdict}."
    if judged.fifty_fifty:
        message = _("{verdict}: a 50/50 that no later move could settle.")
    elif judged.poor_guess:
        message = _("{verdict}, but a poor one: a risk of {risk}, when {coach} would do.")
    elif judged.risk and judged.coach_risk:
        message = _("{verdict}: a risk of {risk}.")
    elif judged.missed_cell is not None:
        message = _("{verdict}: a risk of {risk}, with a safe cell available.")
    return _filled(message, judged)


def forgiven(verdict: Verdict) -> str:
    if verdict == Verdict.NOT_ANALYSED:
        return _("That was too hard to judge, so your guess was forgiven.")
    return _("You had to guess there, so it was forgiven.")


def not_luck() -> str:
    return _("This mode forgives a forced guess: flowers move out of its way, so it takes no luck.")


def is_punished(judged: Judgement, guesses: Guesses) -> bool:
    """Such a move loses by the rule, even if its cells were free and its flags were right."""
    return judged.verdict == Verdict.NEEDLESS_GUESS and guesses == Guesses.FAIR


def why_lost(judged: Judgement, move: Move, guesses: Guesses = Guesses.CHANCE) -> str:
    if move.action == Action.CHORD and not is_punished(judged, guesses):
        message = _("You chorded next to a wrong flag.")
    elif judged.verdict == Verdict.BLUNDER:
        message = _("That cell was certainly a flower.")
    elif is_punished(judged, guesses):
        message = _("A safe cell was available, so the fair rule made your guess a flower.")
    elif judged.verdict == Verdict.NEEDLESS_GUESS:
        message = _("You guessed, but a safe cell was available.")
    elif judged.verdict == Verdict.NOT_ANALYSED:
        message = _("That position was too tangled to judge: not analysed.")
    elif judged.verdict == Verdict.FIRST:
        message = _("On this board the first cell hid a flower: bad luck.")
    elif judged.poor_guess:
        message = _("A poor guess: a risk of {risk}, when {coach} would do.")
    else:
        message = _("You had to guess, and chose well: bad luck.")
    return _filled(message, judged)


def _filled(message: str, judged: Judgement) -> str:
    risks = {"risk": chance(judged.risk or 0), "coach": chance(judged.coach_risk)}
    return message.format(verdict=_(NAMES[judged.verdict]), **risks)
