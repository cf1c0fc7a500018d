"""When a skill or a position comes back, by FSRS.

A day's answers count as one review. Otherwise fifty drills in one sitting would pass for fifty
days of remembering, and the skill would be gone for a year.
"""

from datetime import UTC, date, datetime, time
from statistics import median

from fiorito.game.skill import Skill
from fiorito.storage.progress import Answer, Recall, Schedule

_LONGEST_DAYS = 180
_SEARCH_SECONDS = 15
"""A whole field from a real game takes this much longer than a small drill."""

USUAL_SECONDS = {
    Skill.ONE_NUMBER: 8,
    Skill.ONE_ONE: 12,
    Skill.ONE_TWO: 12,
    Skill.ONE_TWO_ONE: 12,
    Skill.ONE_TWO_TWO_ONE: 12,
    Skill.REDUCTION: 18,
    Skill.TWO_NUMBERS: 20,
    Skill.THREE_NUMBERS: 30,
    Skill.CHAIN: 45,
    Skill.COUNTING: 35,
    Skill.SUPPOSE: 50,
    Skill.FIFTY_FIFTY: 15,
    Skill.BEST_GUESS: 25,
}
"""These are allowances for a drill, cursor moves included. They are chosen, not measured."""


def usual_ms(skill: Skill, own: bool = False) -> int:
    return 1000 * (USUAL_SECONDS[skill] + _SEARCH_SECONDS * own)


def reschedule(skill: Skill, schedule: Schedule | None, answers: list[Answer]) -> Schedule:
    """Takes all of one day's answers so far, whose rating replaces any that the day had."""
    from fsrs import Card, Rating, Scheduler, State

    day = answers[-1].day
    earlier = None
    if schedule:
        # A clock that was put back must not make a review come before the one that it follows.
        known = (schedule.latest, schedule.earlier)
        earlier = next((recall for recall in known if recall and recall.day < day), None)
    card = Card(card_id=0)
    if earlier:
        card.state, card.step, card.last_review = State.Review, None, _start(earlier.day)
        card.stability, card.difficulty = earlier.stability, earlier.difficulty
    scheduler = Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=_LONGEST_DAYS, enable_fuzzing=False
    )
    card, _log = scheduler.review_card(card, Rating[_rating(skill, answers)], _start(day))
    assert card.stability and card.difficulty
    return Schedule(card.due.date(), Recall(day, card.stability, card.difficulty), earlier)


def _rating(skill: Skill, answers: list[Answer]) -> str:
    times = [answer.ms for answer in answers if answer.solved]
    share = len(times) / len(answers)
    if share < 2 / 3:
        return "Again"
    pace = median(times) / usual_ms(skill, answers[-1].own)
    if share < 0.9 or pace > 1.5:
        return "Hard"
    # One quick answer to a dealt drill may be luck.
    return "Easy" if pace <= 0.5 and (len(times) > 1 or answers[-1].own) else "Good"


def _start(day: date) -> datetime:
    """FSRS counts in UTC, so the player's own calendar days are given to it as UTC's."""
    return datetime.combine(day, time(), UTC)
