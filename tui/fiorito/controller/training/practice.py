"""Choosing today's practice: what is due, a few new skills, and the player's own misses."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import cycle
from statistics import median

from fiorito.controller.training.scheduling import usual_ms
from fiorito.game.skill import Skill
from fiorito.storage.findings import Findings
from fiorito.storage.progress import OwnPosition, Progress, Schedule

PRACTICE_MS = 5 * 60_000
NEW_SKILLS_A_DAY = 3
OWN_POSITIONS_A_DAY = 4

_MOST_DUE_BESIDE_NEW = 6
"""New skills wait while they would make more than this many for the day."""
_MISSES_SEARCHED = 200
_READING_MS = 5000
"""This is the time around each drill, for reading the task and the reply."""
_FEWEST_DRILLS, _MOST_DRILLS = 2, 6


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


def skills_due(progress: Progress, today: date) -> list[Skill]:
    """Returns the longest overdue first, and then the simplest of those that are new."""
    schedules = {skill: tally.schedule for skill, tally in progress.tallies().items()}
    met = {skill: schedule for skill, schedule in schedules.items() if schedule}
    due = sorted((skill for skill in met if _is_due(met[skill], today)), key=lambda s: met[s].due)
    done = [schedule for schedule in met.values() if schedule.latest.day == today]
    room = min(
        NEW_SKILLS_A_DAY - sum(schedule.earlier is None for schedule in done),
        _MOST_DUE_BESIDE_NEW - len(due) - len(done),
    )
    return due + [skill for skill in Skill if skill not in met][: max(room, 0)]


def own_positions_due(progress: Progress, today: date) -> dict[OwnPosition, Skill]:
    """Returns those that are due again, and then the latest misses that were never asked."""
    asked = progress.own_positions()
    room = OWN_POSITIONS_A_DAY - sum(then.latest.day == today for _skill, then in asked.values())
    by_day = sorted(asked.items(), key=lambda item: item[1][1].due)
    due = [(position, skill) for position, (skill, then) in by_day if _is_due(then, today)]
    missed = Findings(progress.database).missed(_MISSES_SEARCHED)
    new = [((game, number), skill) for game, number, skill in missed if (game, number) not in asked]
    # One place is kept for a new miss, or old ones would crowd out the latest games for good.
    kept = OWN_POSITIONS_A_DAY - 1
    return dict([*due[:kept], *new[:1], *due[kept:], *new[1:]][: max(room, 0)])


def is_due(progress: Progress, today: date) -> bool:
    return bool(skills_due(progress, today) or own_positions_due(progress, today))


def own_ms(skill: Skill) -> int:
    return usual_ms(skill, own=True) + _READING_MS


def drills_within(ms: int, wanted: list[SkillProgress]) -> list[Skill]:
    """Shares the time among the skills at the player's own pace. The last may have to wait."""
    costs = {one.skill: _cost(one) for one in wanted}
    counts: Counter[Skill] = Counter()
    for skill, cost in costs.items():
        if counts and _FEWEST_DRILLS * cost > ms:
            break
        counts[skill] = _FEWEST_DRILLS
        ms -= _FEWEST_DRILLS * cost
    for skill in cycle(list(counts)):
        if counts[skill] == _MOST_DRILLS or costs[skill] > ms:
            break
        counts[skill] += 1
        ms -= costs[skill]
    # Rounds go from simple to hard and mix the skills, so that each has to be recognised.
    return [skill for turn in range(_MOST_DRILLS) for skill in Skill if counts[skill] > turn]


def _cost(progress: SkillProgress) -> int:
    usual = usual_ms(progress.skill)
    return min(progress.median_ms or usual, 2 * usual) + _READING_MS


def _is_due(schedule: Schedule, today: date) -> bool:
    """A review in the future means that the clock was wrong, which must not hide it for years."""
    return schedule.due <= today or schedule.latest.day > today
