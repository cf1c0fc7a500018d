"""A budget limits the work that an answer may take, and lets it be cancelled."""

from collections.abc import Callable

USUAL_WORK = 1_500_000
"""Work is counted in steps of about a microsecond each."""


class OutOfBudget(Exception):
    pass


class Cancelled(Exception):
    pass


class Budget:
    """Work is counted and never timed, so the same question always gets the same answer."""

    def __init__(
        self,
        work: float = USUAL_WORK,
        cancelled: Callable[[], bool] = bool,
        whole: "Budget | None" = None,
    ) -> None:
        self.left = work
        self.cancelled = cancelled
        self._whole = whole

    def spend(self, work: float) -> None:
        self.left -= work
        if self._whole:
            self._whole.spend(work)
        else:
            self.poll()
        if self.left < 0:
            raise OutOfBudget

    def poll(self) -> None:
        if self.cancelled():
            raise Cancelled

    def part(self, work: float) -> "Budget":
        """Returns a budget for at most this much of what is left."""
        return Budget(work, self.cancelled, self)

    def beside(self, work: float) -> "Budget":
        """Returns a separate budget, which is cancelled with this one."""
        return Budget(work, self.cancelled)
