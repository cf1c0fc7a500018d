"""The one path for keys, clicks and pastes, in the order that they arrived.

Textual hands input to the queues of several widgets, where one event can overtake another. Over
SSH events come in batches, so that would open the wrong cell. Here each one is finished, with
every screen that it opens or closes, before the next is looked at.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from textual import events
from textual.geometry import Offset
from textual.widget import Widget

from fiorito.language import _
from fiorito.ui.actions import ACTIONS
from fiorito.ui.field.mouse import LEFT
from fiorito.ui.navigation import Navigation
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.confirming import Confirmer
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.parts.status_bar import Smiley
from fiorito.ui.terminal import key_names

_DOUBLE_PRESS_SECONDS = 0.5
_DOUBLE_CLICK_SLIP = 3
"""A second tap of a finger can land this many characters from the first."""
_SECONDS_FOR_A_WIDGET = 1


class _Press(NamedTuple):
    """This key or click changed what is on show."""

    what: str | Offset
    when: float


class OrderedInput:
    def __init__(
        self,
        app: BaseApp,
        navigation: Navigation,
        confirmer: Confirmer,
        leave_to_textual: Callable[[events.Event], Awaitable[None]],
    ) -> None:
        self._app, self._navigation, self._confirmer = app, navigation, confirmer
        self._leave_to_textual = leave_to_textual
        self._last: _Press | None = None
        self._ignoring_release = False
        self._button_down = ""

    async def take(self, event: events.InputEvent | events.Paste) -> None:
        app = self._app
        await self._navigation.finish_closing()
        if isinstance(screen := app.screen, BaseScreen):
            await screen.ready.wait()  # Keys typed ahead can arrive before the first screen.
        if isinstance(event, events.Key | events.MouseDown | events.Paste) and not app.app_focus:
            app.app_focus = True  # Textual would do this, had the event reached it.
        app.controller.note_input()
        if self._is_second_press(event):
            return
        before = self._on_show()
        if not await self._handle(event):
            await self._leave_to_textual(event)
            if isinstance(event, events.Key | events.MouseUp | events.Paste):
                await _finished(app.screen.focused or app.screen)
        await self._navigation.finish_closing()
        app.redraw()
        if self._on_show() != before and (what := self._pressed(event)) is not None:
            self._last = _Press(what, app.controller.player.clock.now())

    def _pressed(self, event: events.Event) -> str | Offset | None:
        """The key or the place of an input that chooses something, and is often doubled."""
        if isinstance(event, events.Key):
            key = key_names.name_of(event)
            return key if key in ("enter", "space", *self._app.keys["open"]) else None
        return event.screen_offset if isinstance(event, events.MouseEvent) else None

    def _on_show(self) -> object:
        screen = self._app.screen
        return screen, isinstance(screen, BaseScreen) and screen.scope

    def _is_second_press(self, event: events.Event) -> bool:
        """The second half of a double click must not act on what the first half brought up.

        A second key is meant, and counts wherever it cannot do harm.
        """
        if isinstance(event, events.MouseUp):
            ignored, self._ignoring_release = self._ignoring_release, False
            return ignored
        if not isinstance(event, events.Key | events.MouseDown):
            return False
        last, what, now = self._last, self._pressed(event), self._app.controller.player.clock.now()
        again = last is not None and now - last.when < _DOUBLE_PRESS_SECONDS
        if last and isinstance(what, Offset) and isinstance(last.what, Offset):
            again &= what.get_distance_to(last.what) <= _DOUBLE_CLICK_SLIP
        else:
            screen = self._app.screen
            again &= last is not None and what == last.what
            again &= isinstance(screen, BaseScreen) and screen.needs_a_look
        # A key that is held down goes on being ignored.
        self._last = _Press(last.what, now) if last and again else None
        self._ignoring_release = again and isinstance(event, events.MouseDown)
        return again

    async def _handle(self, event: events.Event) -> bool:
        screen = self._app.screen
        if isinstance(event, events.Paste) and not event.text.strip():
            return True  # A middle click in a Linux browser pastes nothing.
        if isinstance(event, events.Key) and _pages_an_unseen_list(event, screen.focused):
            return True
        assert isinstance(screen, BaseScreen)
        if isinstance(event, events.Key):
            return key_names.is_bare_modifier(event) or await self._key(screen, event)
        if isinstance(event, events.MouseEvent):
            return await self._mouse(screen, event)
        if isinstance(event, events.Paste) and screen.check_action("load", ()):
            self._begin(screen)
            await self._navigation.action_load(event.text)
            return True
        return False

    def _begin(self, screen: BaseScreen[Any], action: str = "", key: str = "") -> None:
        screen.message = ""
        self._confirmer.note_input(action, key)

    async def _key(self, screen: BaseScreen[Any], event: events.Key) -> bool:
        key, focused = key_names.name_of(event), screen.focused
        typed = key if len(key) == 1 else " " if key == "space" else None
        if focused and focused.check_consume_key(key, typed):
            self._begin(screen)
            return False
        found = next(filter(None, map(screen.binding_for, key_names.look_alikes(key))), None)
        action = found.binding.action if found and found.binding.id in ACTIONS else ""
        action = screen.meant_by_key(action)
        self._begin(screen, action, key)
        if screen.intercept(key, action):
            return True
        if action:
            await self._app.perform(action)
        elif found:  # It belongs to the widget that has the focus.
            await self._app.run_action(found.binding.action, found.node)
            await _finished(focused or screen)
        elif key.isalpha() and not key.isascii():
            screen.message = _("{key} does nothing: the game's keys are Latin letters.").format(
                key=key
            )
        return True

    async def _mouse(self, screen: BaseScreen[Any], event: events.MouseEvent) -> bool:
        pressing, releasing = isinstance(event, events.MouseDown), isinstance(event, events.MouseUp)
        under = screen.under(event) if pressing or releasing else None
        on_smiley = isinstance(under, Smiley) and event.button == LEFT
        button = "new" if on_smiley else ""
        if under is screen.footer:
            button = screen.footer.action_at(event.screen_x)
        if pressing:
            self._button_down = button
            if not button:
                self._begin(screen)
                if screen.intercept("", ""):
                    self._ignoring_release = True
                    return True
        if releasing and button and button == self._button_down:
            self._button_down = ""
            self._begin(screen, button if on_smiley else "")
            if not screen.intercept("", button):
                await self._app.perform(button)
            return True
        return (pressing and bool(button)) or await screen.take_mouse(event)


def _pages_an_unseen_list(key: events.Key, focused: Widget | None) -> bool:
    """Textual's lists raise an error if they are paged while the terminal has no room for them."""
    unseen = focused is not None and not focused.scrollable_content_region.area
    return unseen and key.key in ("pageup", "pagedown")


async def _finished(widget: Widget) -> None:
    """Waits until the widget has handled an event, and its parents whatever it then told them."""
    for node in (widget, *widget.ancestors_with_self[:-1]):
        handled = asyncio.Event()
        if node.call_later(handled.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(handled.wait(), _SECONDS_FOR_A_WIDGET)
