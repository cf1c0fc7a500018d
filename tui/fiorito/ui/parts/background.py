"""Long work, kept from holding up the keys."""

from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from textual.timer import Timer
from textual.worker import get_current_worker

from fiorito.analysis.budget import Budget, Cancelled
from fiorito.game.shape import Shape
from fiorito.ui.parts.base_app import run
from fiorito.ui.parts.screen import BaseScreen

Result = TypeVar("Result")

_SECONDS_AT_ONCE = 0.04
_MOST_CELLS_AT_ONCE = 2500


class Background:
    """One job at a time: a new one cancels the last, whose result then never comes."""

    def __init__(self, screen: BaseScreen[Any]) -> None:
        self._screen = screen
        self._job: object = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def cancel(self) -> None:
        self._job = None

    def every(self, seconds: float, step: Callable[[], Any]) -> Timer:
        """Repeats a step, with a redraw after each, until the timer is stopped."""

        async def step_and_redraw() -> None:
            await run(step)
            self._screen.redraw()

        return self._screen.set_interval(seconds, step_and_redraw)

    def ask(self, work: Callable[[Budget], Result], then: Callable[[Result], object]) -> None:
        """Most results are quick, and giving those at once keeps them in order with the keys."""
        self.cancel()
        deadline = perf_counter() + _SECONDS_AT_ONCE
        try:
            result = work(Budget(cancelled=lambda: perf_counter() > deadline))
        except Cancelled:
            self.start(work, then)
        else:
            then(result)

    def ask_about(
        self, size: Shape, work: Callable[[Budget], Result], then: Callable[[Result], object]
    ) -> None:
        """On a large field even the first pass over the cells would hold up the next key."""
        (self.ask if size.area <= _MOST_CELLS_AT_ONCE else self.start)(work, then)

    def start(self, work: Callable[[Budget], Result], then: Callable[[Result], object]) -> None:
        """Does the work in a thread."""
        job = self._job = object()

        def deliver(result: Result) -> None:
            if self._job is job:
                self.cancel()
                then(result)
                self._screen.redraw()

        def work_in_thread() -> None:
            worker = get_current_worker()
            budget = Budget(cancelled=lambda: worker.is_cancelled or self._job is not job)
            with suppress(Cancelled):
                self._screen.call_later(deliver, work(budget))

        self._screen.run_worker(work_in_thread, thread=True)
