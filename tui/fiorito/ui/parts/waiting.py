"""The dialog that shows how far slow work has got."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeAlias

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from fiorito.analysis.budget import Budget, Cancelled
from fiorito.game.errors import FioritoError
from fiorito.ui.actions import Scope
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.base_app import BaseApp, Then, run
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.screen import Answer

Progress: TypeAlias = Callable[[float], None]
_BAR = 40
_SECONDS_AT_ONCE = 0.15


class Waiting(Dialog[Answer | FioritoError]):
    """Shows how far slow work has got, and answers with its result or its error."""

    SCOPES = Scope.WAITING

    def __init__(self, title: str, work: Callable[[Progress], Answer]) -> None:
        super().__init__()
        self._title, self._work, self._done = title, work, 0.0
        self._bar = Static()

    def compose(self) -> ComposeResult:
        with Vertical(classes="card -small") as card:
            card.border_title = Content(self._title)
            yield self._bar
        yield self.footer

    def on_mount(self) -> None:
        self.set_interval(0.2, self.redraw)
        Background(self).start(self._run, self.answer)

    def _run(self, budget: Budget) -> Answer | FioritoError:
        def progress(done: float) -> None:
            budget.poll()
            self._done = done

        try:
            return self._work(progress)
        except FioritoError as error:
            return error

    def draw(self) -> None:
        filled = int(self._done * _BAR)
        bar = (("█" * filled, "$accent"), ("░" * (_BAR - filled), "$muted"), f" {self._done:4.0%}")
        self._bar.update(Content.assemble(*bar), layout=False)


async def wait_for(
    app: BaseApp, title: str, work: Callable[[Progress], Answer], then: Then
) -> None:
    """Passes on the work's result or its error. The dialog only comes if the work is slow."""
    deadline = perf_counter() + _SECONDS_AT_ONCE
    hurry = Budget(cancelled=lambda: perf_counter() > deadline)
    try:
        result = work(lambda _done: hurry.poll())
    except Cancelled:
        await app.open_screen(Waiting(title, work), then)
    except FioritoError as error:
        await run(then, error)
    else:
        await run(then, result)
