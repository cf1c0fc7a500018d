"""Taking a game elsewhere, from whichever screen shows it."""

from collections.abc import Callable
from typing import Any

from fiorito.game.replay import Replay
from fiorito.ui.parts.screen import OrderedScreen


class Sharing:
    def __init__(self, screen: OrderedScreen[Any], game: Callable[[], Replay | None]) -> None:
        self._screen, self._game = screen, game

    async def action_copy(self) -> None:
        from fiorito.ui.sharing.code import CodeDialog

        if replay := self._game():
            await self._screen.app.ask(CodeDialog(replay))

    async def action_export(self) -> None:
        from fiorito.ui.sharing.export import ExportDialog

        if replay := self._game():
            await self._screen.app.ask(ExportDialog(replay))
