from fiorito.controller.training.task import Task
from fiorito.controller.training.trainer import Trainer
from fiorito.game.clock import Clock
from fiorito.game.skill import Skill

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
