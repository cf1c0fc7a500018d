"""What is said about a race."""

from fiorito import wording
from fiorito.analysis.lost_time import LostTime
from fiorito.game.category import Result
from fiorito.game.race import FIRST_PENALTY_MS, Ghost
from fiorito.language import _
from fiorito.wording import skills


def rule(sudden_death: bool) -> str:
    if sudden_death:
        return _("Sudden death: a flower puts you out.")
    message = _(
        "A flower is flagged for you and costs {seconds} seconds. Each further one costs double."
    )
    return message.format(seconds=FIRST_PENALTY_MS // 1000)


def about_ghost(ghost: Ghost, safe_cells: int) -> str:
    message = {
        Result.WON: _("{name} won in {time}."),
        Result.LOST: _("{name} lost after {time}, with {share} cleared."),
    }.get(Result(ghost.result)) or _("{name} did not finish, and stopped with {share} cleared.")
    time, share = wording.exact_time(ghost.time_ms), 100 * ghost.splits.opened[-1] // safe_cells
    said = message.format(name=ghost.name or _("The ghost"), time=time, share=f"{share}%")
    return said + (" " + _("That game was assisted.")) * ghost.assisted


def lost_time(found: LostTime, rival: str) -> str:
    where = _("You lost most to {name} at {share}: {time}.")
    if found.hit_a_mine:
        where = _("You lost most to {name} at {share}: {time}, with a flower.")
    if not found.ms:
        where = _("You went out at {share}.")
    share = f"{int(100 * found.progress)}%"
    there = _("No cell could be proven safe there.")
    if found.had_safe_cell:
        there = _("A cell could be proven safe there.")
    if found.skill:
        there += " " + _("The skill that you needed: {skill}.").format(
            skill=skills.name(found.skill)
        )
    return f"{where.format(name=rival, share=share, time=skills.seconds(found.ms))} {there}"
