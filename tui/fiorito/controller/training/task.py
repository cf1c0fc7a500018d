from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from fiorito.analysis.budget import Budget, OutOfBudget
from fiorito.analysis.drills.dealing import deal_drill
from fiorito.analysis.drills.drill import Drill
from fiorito.analysis.drills.skills import drill_of
from fiorito.game.errors import FioritoError
from fiorito.game.skill import Skill
from fiorito.storage.history import Saved
from fiorito.storage.progress import OwnPosition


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
