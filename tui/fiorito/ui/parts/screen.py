"""Screens that take their input in order, straight from the App."""

from inspect import isawaitable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import events
from textual.await_complete import AwaitComplete
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from fiorito.controller.player import Player
from fiorito.ui.parts.footer import KeyBar
from fiorito.ui.terminal import capabilities as terminal

if TYPE_CHECKING:
    from fiorito.ui.app import FioritoApp

Answer = TypeVar("Answer")

_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_meta", "_hyper", "_lock")


def key_name(event: events.Key) -> str:
    """The key as the settings spell it, whichever keyboard protocol reported it."""
    modifiers, _plus, key = event.key.rpartition("+")
    if modifiers in ("", "shift") and event.is_printable and event.character != " ":
        return event.character or key
    return key.upper() if modifiers == "shift" and len(key) == 1 else event.key


class ClosesOnce(Screen[Answer]):
    """A second click or key may be on its way after the first has closed the screen."""

    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()


class OrderedScreen(ClosesOnce[Answer]):
    """A key bound to the action NAME calls the method action_NAME, if the screen has one."""

    app: "FioritoApp"
    assistants: tuple[object, ...] = ()
    """Other objects whose action methods this screen offers."""
    ENTER: ClassVar[str] = ""
    """The action for enter, on a screen where that does not depend on the player's keys."""

    @property
    def player(self) -> Player:
        return self.app.player

    async def take(self, event: events.InputEvent) -> bool:
        """Handles the event now, or returns False to leave it to Textual's widgets."""
        if isinstance(event, events.Key):
            # The kitty protocol reports a bare Shift, which is only half of a key press.
            return event.key.endswith(_MODIFIERS) or await self.take_key(key_name(event))
        return isinstance(event, events.MouseEvent) and await self.take_mouse(event)

    async def take_key(self, key: str) -> bool:
        return await self.perform(self.action_for(key))

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        if isinstance(event, events.MouseUp) and isinstance(bar := self.under(event), KeyBar):
            return await self.perform(bar.action_at(event.screen_x))
        return False

    def under(self, event: events.MouseEvent) -> Widget | None:
        try:
            return self.get_widget_at(event.screen_x, event.screen_y)[0]
        except NoWidget:
            return None

    def action_for(self, key: str) -> str:
        if key == "escape":
            return "close"
        if key == "enter" and self.ENTER:
            return self.ENTER
        return next((action for action, keys in self.player.keys.items() if key in keys), "")

    async def perform(self, action: str) -> bool:
        for owner in (self, *self.assistants):
            if method := getattr(owner, f"action_{action}", None):
                if isawaitable(result := method()):
                    await result
                return True
        return False

    def answer(self, value: Answer) -> None:
        """Unlike dismiss, this returns nothing that the App's own handler could wait on."""
        self.dismiss(value)

    def action_suspend(self) -> None:
        if terminal.can_suspend():
            self.app.action_suspend_process()

    def action_quit(self) -> None:
        self.app.exit()
