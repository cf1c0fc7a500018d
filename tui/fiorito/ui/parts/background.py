"""Long work, kept from holding up the keys."""

from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from textual.widget import Widget
from textual.worker import get_current_worker

from fiorito.analysis.budget import Budget, Cancelled

Result = TypeVar("Result")

_SECONDS_AT_ONCE = 0.04


class Thinking:
    """One question at a time: a new one cancels the last, whose answer then never comes."""

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._question: object = None

    @property
    def busy(self) -> bool:
        return self._question is not None

    def cancel(self) -> None:
        self._question = None

    def ask(self, work: Callable[[Budget], Result], then: Callable[[Result], Any]) -> None:
        """Most answers are quick, and giving those at once keeps them in order with the keys."""
        self.cancel()
        deadline = perf_counter() + _SECONDS_AT_ONCE
        try:
            result = work(Budget(cancelled=lambda: perf_counter() > deadline))
        except Cancelled:
            self.ask_aside(work, then)
        else:
            then(result)

    def ask_aside(self, work: Callable[[Budget], Result], then: Callable[[Result], Any]) -> None:
        question = self._question = object()

        def deliver(result: Result) -> Any:
            if self._question is not question:
                return None
            self.cancel()
            return then(result)

        def run() -> None:
            worker = get_current_worker()
            budget = Budget(cancelled=lambda: worker.is_cancelled or self._question is not question)
            with suppress(Cancelled):
                self._owner.call_later(deliver, work(budget))

        self._owner.run_worker(run, thread=True)
