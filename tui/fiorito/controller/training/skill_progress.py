from dataclasses import dataclass
from datetime import date
from statistics import median

from fiorito.game.skill import Skill
from fiorito.storage.progress import Progress


@dataclass(frozen=True)
class SkillProgress:
    skill: Skill
    tried: int
    solved: int
    """This counts the drills that were solved at the first try."""
    median_ms: int | None
    """This is over the latest dealt drills that were solved, since a whole field takes longer."""
    due: date | None
    """This is the day on which practice asks for the skill again, or None while it is new."""


def skill_progress(progress: Progress) -> list[SkillProgress]:
    found = []
    for skill, (tried, solved, schedule) in progress.tallies().items():
        times = [one.ms for one in progress.answers(skill) if one.solved and not one.own]
        median_ms = round(median(times)) if times else None
        due = schedule.due if schedule else None
        found.append(SkillProgress(skill, tried, solved, median_ms, due))
    return found
