"""Opens and closes screens in their turn, and passes their answers on."""

from typing import Any

from textual.screen import Screen

from fiorito.ui.parts.base_app import BaseApp, Then, run
from fiorito.ui.parts.screen import BaseScreen


class ScreenStack:
    def __init__(self, app: BaseApp) -> None:
        self._app, self._controller = app, app.controller
        self._then: dict[Screen[Any], Then | None] = {}
        self._answers: dict[Screen[Any], object] = {}

    @property
    def _top(self) -> BaseScreen[Any]:
        assert isinstance(self._app.screen, BaseScreen)
        return self._app.screen

    async def open(self, screen: Screen[Any], then: Then | None = None) -> None:
        self._controller.step_away()
        self._then[screen] = then
        await self._app.push_screen(screen)

    def close(self, screen: Screen[Any], answer: object) -> None:
        if screen in self._then:
            self._answers.setdefault(screen, answer)
            self._app.call_later(self.finish_closing)

    def back_to(self, below: Screen[Any]) -> None:
        stack = self._app.screen_stack
        for screen in self._then.keys() & stack[stack.index(below) + 1 :] if below in stack else ():
            self._then[screen] = None
            self.close(screen, None)

    async def finish_closing(self) -> None:
        """Screens are closed here alone, so that none can close twice or out of its turn."""
        while self._answers and (screen := self._app.screen) in self._answers:
            answer, then = self._answers.pop(screen), self._then.pop(screen)
            self._app.pop_screen()
            if not self._then:
                self._controller.come_back()
            if then and answer is not None:
                await run(then, answer)
            self._app.redraw()
