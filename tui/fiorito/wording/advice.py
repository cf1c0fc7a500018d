"""What to work on, in words."""

from fiorito.game.skill import Skill
from fiorito.language import N_, _, decimal
from fiorito.wording import skills

_SLOW = {
    Skill.ONE_ONE: N_("A 1-1 takes you {time}, {times} times as long as your other patterns."),
    Skill.ONE_TWO: N_("A 1-2 takes you {time}, {times} times as long as your other patterns."),
    Skill.ONE_TWO_ONE: N_(
        "A 1-2-1 takes you {time}, {times} times as long as your other patterns."
    ),
    Skill.ONE_TWO_TWO_ONE: N_(
        "A 1-2-2-1 takes you {time}, {times} times as long as your other patterns."
    ),
    Skill.REDUCTION: N_(
        "A reduced pattern takes you {time}, {times} times as long as your other patterns."
    ),
    Skill.TWO_NUMBERS: N_(
        "Comparing two numbers takes you {time}, {times} times as long as your other patterns."
    ),
}


def seconds(ms: int) -> str:
    """The space does not break, so that the unit stays with its figure."""
    return decimal(f"{ms / 1000:.{int(ms < 99_950)}f}\xa0s")


def too_slow(pattern: Skill, ms: int, times_slower: float) -> str:
    times = decimal(f"{times_slower:.1f}".removesuffix(".0"))
    return _(_SLOW[pattern]).format(time=seconds(ms), times=times)


def often_missed(skill: Skill, missed: int, came_up: int) -> str:
    """Both counts are at least two."""
    message = (
        _("{skill}: {missed} of your {count} guesses were clearly riskier than the best.")
        if skill.is_guess
        else _("{skill}: you missed the safe cell {missed} times out of {count}.")
    )
    return message.format(skill=skills.name(skill), missed=missed, count=came_up)


def trend(change: float | None) -> str:
    """Says how a thinking time has changed, in a word."""
    if change is None:
        return "–"
    return _("slower") if change > 0 else _("faster") if change < 0 else _("steady")
