"""What a screen or a widget may ask of the App, so that none has to import it."""

from abc import abstractmethod
from collections.abc import Callable
from inspect import isawaitable
from typing import Any, TypeAlias

from textual.app import App
from textual.screen import Screen

from fiorito.controller.controller import Controller
from fiorito.controller.requests import Confirmation
from fiorito.formats.player.theme import Theme
from fiorito.ui.actions import Scope
from fiorito.ui.keymap import Keys

Then: TypeAlias = Callable[..., object]
"""What to do next. It may be a coroutine function."""


async def run(then: Then | None, *arguments: object) -> None:
    if then and isawaitable(result := then(*arguments)):
        await result


class BaseApp(App[None], inherit_bindings=False):
    controller: Controller
    look: Theme
    """The theme, as this terminal can show it."""
    keys: Keys

    @abstractmethod
    async def open_screen(self, screen: Screen[Any], then: Then | None = None) -> None:
        """Shows a screen over this one, and passes its answer on unless that is None."""

    @abstractmethod
    def close_screen(self, screen: Screen[Any], answer: object) -> None:
        """Closes the top screen before the next input. A second request does nothing."""

    @abstractmethod
    def back_to(self, screen: Screen[Any]) -> None:
        """Closes every screen over this one, with no answer."""

    @property
    def is_racing(self) -> bool:
        """Meanwhile the screens under the race do no work, so that it is as quick as any game."""
        return any(getattr(top, "scope", None) == Scope.RACING for top in self.screen_stack[-1:])

    def choose_a_file(self) -> None:
        """Our page takes this as a request for the browser's own picker."""
        self.open_url("#choose-a-file")

    def back_to_game(self) -> None:
        self.back_to(self.screen_stack[0])

    @abstractmethod
    async def confirm(self, asked: Confirmation | None, then: Then | None = None) -> None:
        """Takes the controller's answer to a request, and goes on once the request is done."""

    @abstractmethod
    async def perform(self, action: str) -> None:
        """Runs an action of the table on the top screen."""

    @abstractmethod
    def apply_theme(self, theme: Theme) -> None: ...

    @abstractmethod
    def redraw(self) -> None:
        """Brings every screen up to date."""
