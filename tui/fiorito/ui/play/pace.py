"""The best game that the clock shows the pace against."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fiorito.analysis.budget import Budget
from fiorito.game.category import Category
from fiorito.game.errors import FioritoError
from fiorito.game.splits import Splits
from fiorito.storage.history import Saved
from fiorito.storage.records import best_game
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.screen import BaseScreen


class Pace:
    """It looks the game up on the clock's tick and replays it in a thread, so no key waits."""

    def __init__(self, screen: BaseScreen[Any]) -> None:
        self._screen, self._background = screen, Background(screen)
        self._looked_up_for: object = None
        self._best: tuple[Category, int | None] | None = None
        self._splits: Splits | None = None

    @property
    def splits(self) -> Splits | None:
        """None if there is no best game, or while another level's is still in hand."""
        live = self._screen.controller.live
        known = self._looked_up_for is live or (
            self._best and self._best[0] == Category.of(live.setup)
        )
        return self._splits if known else None

    def look_again(self) -> None:
        """The best game may have been deleted from the history."""
        self._looked_up_for = None

    def tick(self) -> None:
        live, history = self._screen.controller.live, self._screen.player.history
        if self._looked_up_for is live:
            return
        self._looked_up_for, category = live, Category.of(live.setup)
        id = best_game(history.database, category)
        if (category, id) == self._best:
            return
        self._best, self._splits = (category, id), None
        self._background.cancel()
        if id is not None:
            with suppress(FioritoError):  # A game that cannot be read leaves a plain clock.
                self._replay(history.fetch(id))

    def _replay(self, play_through: Callable[[], Saved]) -> None:
        def splits(_budget: Budget) -> Splits | None:
            try:
                found = Splits.of(play_through().game)
            except FioritoError:
                return None
            return found if found.ms else None

        self._background.start(splits, self._take)

    def _take(self, splits: Splits | None) -> None:
        self._splits = splits
