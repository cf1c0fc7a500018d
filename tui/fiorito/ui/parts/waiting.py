from collections.abc import Callable
from typing import TypeAlias

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from fiorito.analysis.budget import Budget
from fiorito.game.errors import FioritoError
from fiorito.ui.actions import Place
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.screen import Answer

Progress: TypeAlias = Callable[[float], None]
_BAR = 40


class Waiting(Dialog[Answer | FioritoError]):
    """Shows how far slow work has got, and answers with its result or its error."""

    PLACES = Place.WAITING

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
