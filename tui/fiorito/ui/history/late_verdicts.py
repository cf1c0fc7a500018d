"""Judges, in the background, the stored losses that the statistics lack a verdict for."""

from fiorito.controller.losses import Backlog
from fiorito.game.category import Category, Cause
from fiorito.storage.history import History
from fiorito.ui.parts.background import Background


class LateVerdicts:
    def __init__(self, history: History, background: Background) -> None:
        self._history, self._background = history, background
        self._backlog = Backlog(history)
        self._category: Category | None = None

    def follow(self, category: Category | None) -> None:
        """Works through the losses of the category on show. With None, it stops."""
        self._category = category
        if category and not self._background.busy and (work := self._backlog.next(category)):
            self._background.start(work, self._record)

    def _record(self, causes: dict[int, Cause]) -> None:
        self._history.record_causes(causes)
        self.follow(self._category)
