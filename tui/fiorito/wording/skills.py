"""The names of the skills, their tasks, and the advice on which to work on."""

from fiorito.game.skill import Skill
from fiorito.language import N_, _, decimal
from fiorito.wording import skills

_NAMES = {
    Skill.ONE_NUMBER: N_("One number"),
    Skill.ONE_ONE: N_("The 1-1"),
    Skill.ONE_TWO: N_("The 1-2"),
    Skill.ONE_TWO_ONE: N_("The 1-2-1"),
    Skill.ONE_TWO_TWO_ONE: N_("The 1-2-2-1"),
    Skill.REDUCTION: N_("Reduction"),
    Skill.TWO_NUMBERS: N_("Two numbers"),
    Skill.THREE_NUMBERS: N_("Three numbers"),
    Skill.CHAIN: N_("Chains"),
    Skill.COUNTING: N_("Counting"),
    Skill.SUPPOSE: N_("Supposing"),
    Skill.FIFTY_FIFTY: N_("The 50/50"),
    Skill.BEST_GUESS: N_("Best guess"),
}
_TASKS = {
    Skill.ONE_NUMBER: N_("Open a cell that one number shows to be safe."),
    Skill.ONE_ONE: N_("Find the 1-1, and open a safe cell."),
    Skill.ONE_TWO: N_("Find the 1-2, and open a safe cell."),
    Skill.ONE_TWO_ONE: N_("Find the 1-2-1, and open a safe cell."),
    Skill.ONE_TWO_TWO_ONE: N_("Find the 1-2-2-1, and open a safe cell."),
    Skill.REDUCTION: N_("Subtract the flags to find a pattern, and open a safe cell."),
    Skill.TWO_NUMBERS: N_("Compare two numbers, and open a safe cell."),
    Skill.THREE_NUMBERS: N_("Put three numbers together, and open a safe cell."),
    Skill.CHAIN: N_("Follow a chain of four numbers or more, and open a safe cell."),
    Skill.COUNTING: N_("Count the flowers that are left, and open a safe cell."),
    Skill.SUPPOSE: N_("Suppose that a cell hides a flower, see what breaks, and open a safe cell."),
    Skill.FIFTY_FIFTY: N_("No cell is safe. Find the 50/50 that nothing can settle, and take it."),
    Skill.BEST_GUESS: N_("No cell is safe. Open the best guess."),
}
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


def name(skill: Skill) -> str:
    return _(_NAMES[skill])


def task(skill: Skill) -> str:
    """Asks for the skill in one sentence, or two for a guess."""
    return _(_TASKS[skill])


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
