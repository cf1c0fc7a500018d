"""A board's grade and its knots, in words."""

from fiorito.analysis.grading.grade import Grading
from fiorito.game.level import GRADES, Grade
from fiorito.language import _, ngettext


def name(grading: Grading) -> str:
    """Gives the grade in a word or two, for a table."""
    if grading.grade:
        return _(GRADES[grading.grade])
    return _("needs a guess") if grading.needs_guess else _("grade unknown")


def sentence(grading: Grading) -> str:
    if grading.needs_guess:
        return _("This board needs a guess.")
    if grading.needs_guess is None:
        return _("This board is too tangled to tell whether it needs a guess.")
    if grading.grade is None:
        return _("This board needs no guess, but is too tangled to grade.")
    if grading.grade == Grade.EASY:
        return _("This board is easy: one number at a time clears it.")
    if grading.grade == Grade.MEDIUM:
        return _("This board is medium: it takes two numbers at a time.")
    count = len(grading.knots)
    if grading.grade == Grade.EVIL:
        message = _("This board is evil: {count} times, two numbers are not enough.")
    elif count == 1:
        message = _("This board is hard: once, two numbers are not enough.")
    else:
        message = _("This board is hard: twice, two numbers are not enough.")
    return message.format(count=count)


def where_logic_ends(covered: int) -> str:
    return (
        ngettext(
            "Logic ends here, with {count} safe cell still covered.",
            "Logic ends here, with {count} safe cells still covered.",
            covered,
        ).format(count=covered)
        + " "
        + _("F marks a proven flower, and H a cell in doubt.")
    )


def knot(number: int, total: int) -> str:
    message = _("Knot {number} of {total}: two numbers are not enough here.")
    return message.format(number=number, total=total)
