"""What the drill screen serves: a lesson, today's practice, the drills of a skill, or a sprint."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Drill
from fiorito.controller.training.trainer import Task, Trainer
from fiorito.game.clock import Clock
from fiorito.game.example import Example
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.wording import skills

SPRINT_MS = 3 * 60_000
MOST_MISSES = 3

_LADDER = [skill for skill in Skill if not skill.is_guess]
"""Guesses are left out, so that every miss can be proved wrong."""
_SOLVED_A_STEP = 2
_KNOTS = _LADDER[_LADDER.index(Skill.THREE_NUMBERS) :]


class Sprint:
    """A sprint lasts three minutes or three misses, and gets harder as the score rises."""

    def __init__(self, trainer: Trainer, clock: Clock) -> None:
        """Only the clock's source of time is used, since the clock itself may be the game's."""
        self.trainer = trainer
        self.clock = Clock(clock.now)
        """It starts with the first task. A screen may stop it while the field is hidden."""
        self.score = self.misses = 0

    @property
    def ms_left(self) -> int:
        return max(SPRINT_MS - self.clock.ms, 0)

    @property
    def over(self) -> bool:
        return self.misses >= MOST_MISSES or not self.ms_left

    def next_task(self) -> Task:
        if not self.over:
            self.clock.start()
        step = self.score // _SOLVED_A_STEP
        if step < len(_LADDER):
            return self.trainer.fresh(_LADDER[step])
        return self.trainer.fresh(_KNOTS[self.score % len(_KNOTS)])

    def answer(self, solved: bool) -> None:
        """An answer that comes after the end does not count."""
        if self.over:
            return
        self.score += solved
        self.misses += not solved
        if self.over:
            self.clock.stop()


class SeriesStep(NamedTuple):
    text: str
    deal: Callable[[Budget], Drill | Example]
    task: Task | None = None
    """An example has none, and is not scored."""
    worked: bool = False
    """Its reasons are shown without being asked for."""


def step_of(task: Task) -> SeriesStep:
    text = skills.task(task.skill)
    if task.own:
        text = _("This is from one of your games. {task}").format(task=text)
    return SeriesStep(text, task.drill, task)


class Series(ABC):
    first = 0
    """This is the index of the step to begin with."""
    timed = False

    def __init__(self, trainer: Trainer, now: Callable[[], float]) -> None:
        self.trainer, self.now = trainer, now

    @abstractmethod
    def title(self, index: int) -> str: ...

    @abstractmethod
    def step(self, index: int) -> SeriesStep | None:
        """Gives None after the last. Each step is asked for once, and one ahead of its turn."""

    @abstractmethod
    def bookmark(self) -> list[object]:
        """Its kind, and the JSON values from which `course.series_from` makes it again."""

    @property
    def over(self) -> bool:
        """Says whether it has ended before its steps ran out."""
        return False

    @property
    def ms_left(self) -> int:
        return 0

    def score_line(self) -> str:
        return ""

    def answer(self, task: Task, solved: bool, ms: int) -> None:
        """Takes the first try at a task."""
        self.trainer.record(task, solved, ms)

    def solve(self, index: int) -> None:  # noqa: B027
        """The step has been solved, at any try."""

    def finish(self) -> str:
        """Says how it went and what comes next. The key that leads there is left as {key}."""
        return ""

    def following(self) -> "Series":
        return SprintSeries(self.trainer, self.now)


class SkillSeries(Series):
    def __init__(self, trainer: Trainer, now: Callable[[], float], skill: Skill) -> None:
        super().__init__(trainer, now)
        self._skill = skill

    def title(self, index: int) -> str:
        return f"{skills.name(self._skill)} · {index + 1}"

    def step(self, index: int) -> SeriesStep:
        return step_of(self.trainer.fresh(self._skill))

    def bookmark(self) -> list[object]:
        return ["skill", self._skill]


class PracticeSeries(Series):
    def __init__(
        self,
        trainer: Trainer,
        now: Callable[[], float],
        tasks: list[Task] | None = None,
        solved: int = 0,
    ) -> None:
        super().__init__(trainer, now)
        self._tasks, self._solved = trainer.practice() if tasks is None else tasks, solved

    def bookmark(self) -> list[object]:
        return ["practice", [task.values for task in self._tasks], self._solved]

    def title(self, index: int) -> str:
        count = len(self._tasks)
        return _("Today's practice") + f" · {min(index + 1, count)}/{count}" * bool(count)

    def step(self, index: int) -> SeriesStep | None:
        return step_of(self._tasks[index]) if index < len(self._tasks) else None

    def answer(self, task: Task, solved: bool, ms: int) -> None:
        super().answer(task, solved, ms)
        self._solved += solved

    def finish(self) -> str:
        score = _("Right at the first try: {solved} of {count}.")
        score = score.format(solved=self._solved, count=len(self._tasks))
        advice = _("That is all for now. Come back tomorrow, or press {key} for a sprint.")
        if self.trainer.practice_is_due:
            advice = _("More is due. Press {key} to go on.")
        return f"{score}\n{advice}" if self._tasks else advice

    def following(self) -> Series:
        more = self.trainer.practice_is_due
        return PracticeSeries(self.trainer, self.now) if more else super().following()


class SprintSeries(Series):
    timed = True

    def __init__(
        self,
        trainer: Trainer,
        now: Callable[[], float],
        score: int = 0,
        misses: int = 0,
        ms: int = 0,
    ) -> None:
        super().__init__(trainer, now)
        self._sprint = sprint = Sprint(trainer, Clock(now))
        sprint.score, sprint.misses = score, misses
        sprint.clock.stop(ms)

    def bookmark(self) -> list[object]:
        """The time is rounded up to a second, so that it is stored no more often than that."""
        sprint = self._sprint
        ms = -(-min(sprint.clock.ms, SPRINT_MS) // 1000) * 1000
        return ["sprint", sprint.score, sprint.misses, ms]

    def title(self, index: int) -> str:
        return _("Sprint")

    def step(self, index: int) -> SeriesStep:
        return step_of(self._sprint.next_task())

    @property
    def over(self) -> bool:
        return self._sprint.over

    @property
    def ms_left(self) -> int:
        return self._sprint.ms_left

    def score_line(self) -> str:
        message = _("Score: {score}. Misses: {misses} of {most}.")
        return message.format(
            score=self._sprint.score, misses=self._sprint.misses, most=MOST_MISSES
        )

    def answer(self, task: Task, solved: bool, ms: int) -> None:
        self._sprint.answer(solved)

    def finish(self) -> str:
        score = self._sprint.score
        if self.trainer.record_sprint(score):
            result = _("The sprint is over. You scored {score}: a new best!")
        elif not self.trainer.best_sprint:
            result = _("The sprint is over. You scored {score}.")
        else:
            result = _("The sprint is over. You scored {score}, and your best is {best}.")
        result = result.format(score=score, best=self.trainer.best_sprint)
        return f"{result}\n" + _("Press {key} for another.")
