"""The trainer chooses tasks, and keeps the answers to them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from random import Random

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.drills.dealing import deal_drill
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.drills.skills import drill_of
from fiorito.controller.player import Player
from fiorito.controller.training import practice
from fiorito.controller.training.practice import SkillProgress, skill_progress
from fiorito.controller.training.scheduling import reschedule
from fiorito.game.errors import FioritoError
from fiorito.game.skill import Skill
from fiorito.storage.history import Saved
from fiorito.storage.progress import Answer, OwnPosition, Progress

__all__ = ["SkillProgress", "Trainer"]

_SKILLS_IN_EXTRA_PRACTICE = 4


@dataclass(frozen=True)
class Task:
    """A task names a drill to ask. It costs nothing until the drill itself is wanted."""

    skill: Skill
    seed: int
    position: OwnPosition | None = None
    load_game: Callable[[], Saved] | None = field(default=None, compare=False, repr=False)

    @property
    def own(self) -> bool:
        return self.position is not None

    @property
    def values(self) -> list[object]:
        """These are JSON values, from which `Trainer.task` makes the same task again."""
        return [self.skill, self.seed, self.position and list(self.position)]

    def drill(self, budget: Budget | None = None) -> Drill:
        """May run in any thread. An own position that cannot be asked gives way to a dealt one."""
        if self.position and self.load_game:
            with suppress(FioritoError, OutOfBudget):
                position = self.load_game().game.until(self.position[1]).position
                if drill := drill_of(position, budget and budget.beside(budget.left)):
                    return drill
        return deal_drill(self.skill, self.seed, budget)


class Trainer:
    """The trainer keeps nothing itself, so any number of them agree through the database."""

    def __init__(
        self, player: Player, today: Callable[[], date] = date.today, seed: int | None = None
    ) -> None:
        self.player, self.today = player, today
        self._progress = Progress(player.history.database)
        self._random = Random(seed)

    def record(self, task: Task, solved: bool, ms: int) -> None:
        """Takes the first try at a task, and no later one."""
        answer = Answer(self.today(), solved, max(ms, 0), task.own)
        schedule = partial(reschedule, task.skill)
        self._progress.add_answer(task.skill, task.position, answer, schedule)

    def skills(self) -> list[SkillProgress]:
        return skill_progress(self._progress)

    def fresh(self, skill: Skill) -> Task:
        return Task(skill, self._random.getrandbits(32))

    def task(self, skill: str, seed: int, position: OwnPosition | None) -> Task:
        """An own position's game is read now, since the database belongs to this thread."""
        if position is None:
            return Task(Skill(skill), seed)
        (game, number), load_game = position, None
        with suppress(FioritoError):
            load_game = self.player.history.fetch(game)
        return Task(Skill(skill), seed, (game, number), load_game)

    @property
    def practice_is_due(self) -> bool:
        return practice.is_due(self._progress, self.today())

    def practice(self) -> list[Task]:
        """Returns about five minutes of tasks. With nothing due, it takes what is due next."""
        known = {one.skill: one for one in self.skills()}
        skills, own = practice.skills_due(self._progress, self.today()), self._own_tasks()
        if not (skills or own):
            skills = sorted(Skill, key=lambda skill: known[skill].due or date.max)
            skills = [skill for skill in skills if known[skill].due][:_SKILLS_IN_EXTRA_PRACTICE]
        ms = practice.PRACTICE_MS - sum(practice.own_ms(task.skill) for task in own)
        dealt = practice.drills_within(ms, [known[skill] for skill in skills])
        tasks = [self.fresh(skill) for skill in dealt]
        # Own positions are spread evenly, after some small drills to warm up.
        for count, task in reversed(list(enumerate(own, 1))):
            tasks.insert(-(-count * len(dealt) // len(own)), task)
        return tasks

    def lesson_place(self, name: str) -> int:
        return self._progress.lesson_place(name)

    def set_lesson_place(self, name: str, steps_done: int) -> None:
        self._progress.set_lesson_place(name, steps_done)

    @property
    def best_sprint(self) -> int:
        return self._progress.best_sprint()

    def record_sprint(self, score: int) -> bool:
        """Returns whether the score is a new best."""
        return self._progress.add_sprint(score)

    def _own_tasks(self) -> list[Task]:
        due = practice.own_positions_due(self._progress, self.today())
        tasks = [self.task(skill, self._random.getrandbits(32), at) for at, skill in due.items()]
        return sorted(tasks, key=lambda task: list(Skill).index(task.skill))
