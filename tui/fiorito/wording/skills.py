"""The skills as the player reads them."""

from fiorito.game.skill import Skill
from fiorito.language import N_, _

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


def name(skill: Skill) -> str:
    return _(_NAMES[skill])


def task(skill: Skill) -> str:
    """Asks for the skill in one sentence, or two for a guess."""
    return _(_TASKS[skill])
