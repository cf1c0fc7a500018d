"""What to work on. It reports what the player's recent games show, and rates nobody."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import sqrt
from statistics import median, median_low
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Finding
from fiorito.analysis.drills.study import study
from fiorito.game.errors import FioritoError
from fiorito.game.skill import Skill
from fiorito.storage.findings import Findings, SkillInGame
from fiorito.storage.history import History, Saved

ENOUGH = 5
"""A skill is judged once it has come up this often. A trend needs this many games on each side."""
_FEWEST_MISSES, _OFTEN_MISSED = 2, 0.1
"""One slip is no weakness, and neither are a few among a great many moves."""
_CLEARLY_SLOWER = 1.5
_CLEARLY_CHANGED = 0.15
_GAMES_AT_ONCE = 5
_PATTERNS = (
    Skill.ONE_ONE,
    Skill.ONE_TWO,
    Skill.ONE_TWO_ONE,
    Skill.ONE_TWO_TWO_ONE,
    Skill.REDUCTION,
    Skill.TWO_NUMBERS,
)
"""Only these are compared by time. Knots and guesses take everyone longer."""


class Figures(NamedTuple):
    skill: Skill
    came_up: int
    missed: int
    ms: int | None
    """The usual thinking time is the median of each game's median, once there are enough moves."""
    trend: float | None
    """This is the change in that time from the older half of its games to the newer: -0.2 is a
    fifth faster. It is 0 for a change too small to mean anything, and None with too few games."""


class Weakness(NamedTuple):
    figures: Figures
    times_slower: float | None = None
    """It is given if the trouble is speed, against the other patterns, and None if it is misses."""


class Advice(NamedTuple):
    games: int
    figures: list[Figures]
    """Every skill that came up is here, in the order of the course."""
    weakness: Weakness | None

    @property
    def has_enough(self) -> bool:
        """Every game is full of moves by one number, which alone say nothing of the rest."""
        harder = (one for one in self.figures if one.skill != Skill.ONE_NUMBER)
        return bool(self.weakness) or any(one.came_up >= ENOUGH for one in harder)


def advise(tallies: Sequence[SkillInGame]) -> Advice:
    """Takes the tallies with the oldest game first. Misses lose games, so they outweigh time."""
    by_skill = {skill: [one for one in tallies if one.skill == skill] for skill in Skill}
    figures = [_figures(skill, games) for skill, games in by_skill.items() if games]
    weakness = _most_missed(figures) or _slowest(figures)
    return Advice(len({one.game for one in tallies}), figures, weakness)


def _figures(skill: Skill, games: list[SkillInGame]) -> Figures:
    came_up, missed = sum(one.came_up for one in games), sum(one.missed for one in games)
    times = [one.ms for one in games if one.ms is not None]
    usual = median_low(times) if times and came_up - missed >= ENOUGH else None
    return Figures(skill, came_up, missed, usual, _trend(times))


def _trend(times: list[int]) -> float | None:
    half = len(times) // 2
    if half < ENOUGH or not (older := median_low(times[:half])):
        return None
    change = median_low(times[-half:]) / older - 1
    is_clear = abs(change) >= _CLEARLY_CHANGED and _differ(times[:half], times[-half:])
    return change if is_clear else 0.0


def _differ(older: list[int], newer: list[int]) -> bool:
    """This is the Mann-Whitney test, which keeps ordinary ups and downs from passing for a trend.

    By chance alone, the newer time is the longer in about half of all pairs.
    """
    ranked, pairs = sorted(older), len(older) * len(newer)
    longer = sum(bisect_left(ranked, ms) + bisect_right(ranked, ms) for ms in newer) / 2
    deviation = sqrt(pairs * (len(older) + len(newer) + 1) / 12)
    return abs(longer - pairs / 2) >= 2 * deviation


def _most_missed(figures: list[Figures]) -> Weakness | None:
    """Shares are ranked as if each skill had a few more right moves, so that 2 of 5 is not
    taken for worse than 30 of 80."""
    often = [
        one
        for one in figures
        if one.came_up >= ENOUGH and one.missed >= max(_FEWEST_MISSES, _OFTEN_MISSED * one.came_up)
    ]
    worst = max(often, key=lambda one: one.missed / (one.came_up + ENOUGH), default=None)
    return Weakness(worst) if worst else None


def _slowest(figures: list[Figures]) -> Weakness | None:
    times = {one: one.ms for one in figures if one.skill in _PATTERNS and one.ms}
    if len(times) < 2:
        return None
    slowest = max(times, key=times.__getitem__)
    ratio = times.pop(slowest) / median(times.values())
    return Weakness(slowest, ratio) if ratio >= _CLEARLY_SLOWER else None


class Unstudied:
    """The recent games that have no findings yet."""

    def __init__(self, history: History) -> None:
        self._history, self._findings = history, Findings(history.database)
        self._tried: set[int] = set()
        """These are not given again, even if they could not be read or their findings saved."""

    def next(self) -> Callable[[Budget], dict[int, list[Finding]]] | None:
        """Gives a batch of work for any thread, the latest games first."""
        games: dict[int, Callable[[], Saved]] = {}
        for id in self._findings.unstudied():
            if id not in self._tried and len(games) < _GAMES_AT_ONCE:
                try:
                    games[id] = self._history.fetch(id)
                except FioritoError:
                    self._tried.add(id)
        return partial(_studies, games) if games else None

    def record(self, studies: dict[int, list[Finding]]) -> None:
        self._tried.update(studies)
        self._findings.record(studies)


def _studies(games: dict[int, Callable[[], Saved]], budget: Budget) -> dict[int, list[Finding]]:
    """A damaged game counts as studied, with no findings, so that it is not tried for ever."""
    studies: dict[int, list[Finding]] = {id: [] for id in games}
    for id, play_through in games.items():
        budget.poll()
        with suppress(FioritoError):
            studies[id] = study(play_through().game, budget)
    return studies
