"""The Textual App, which joins the input, the screens and the controller."""

import sys
from collections.abc import Sequence
from datetime import date
from typing import IO, Any, Literal, TypeAlias

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from fiorito.controller.controller import Change, Controller
from fiorito.controller.requests import Confirmation
from fiorito.formats.content import Content
from fiorito.formats.player.theme import Theme
from fiorito.game.puzzle import Endless, Puzzle
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.game.skill import Skill
from fiorito.ui import keymap
from fiorito.ui.actions import ACTIONS, DEFAULT_KEYS, binding_keys
from fiorito.ui.navigation import Navigation
from fiorito.ui.ordered_input import OrderedInput
from fiorito.ui.parts.base_app import BaseApp, Then, run
from fiorito.ui.parts.confirming import Confirmer
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.play.screen import PlayScreen
from fiorito.ui.terminal import colour_depth, signals, themes
from fiorito.ui.terminal.colour_depth import NoColour, OnlyAscii

Opens: TypeAlias = (
    Skill | Content | Endless | date | Literal["trainer", "analysis", "puzzles", "left"] | None
)
"""What the command line asks to see first, over the game. A position goes to the analysis board."""
_SECONDS_BETWEEN_LOOKS = 2
_MOST_COLUMNS, _MOST_ROWS = 1000, 300
"""Memory grows with the size that a terminal claims, so the game uses no more of it than this."""


class FioritoApp(BaseApp):
    TITLE = "Prato Fiorito"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # The game has its own menu, made from the table of actions.

    def __init__(
        self,
        controller: Controller,
        theme: Theme,
        review: Replay | None = None,
        load: str = "",
        opens: Opens = None,
    ) -> None:
        super().__init__()
        self.controller, self._review, player = controller, review, controller.player
        player.language.use()
        self._code_to_load, self._opens = load, opens
        self._navigation, self._confirmer = Navigation(self), Confirmer(self)
        self._input = OrderedInput(self, self._navigation, self._confirmer, super().on_event)
        self._colours = colour_depth.colours_of(self.console.color_system, self.no_color)
        self._last_steps = [NoColour()] * (self._colours == 2) + [OnlyAscii()] * player.ascii
        self.set_class(self._colours <= 16, "-few-colours", update=False)
        self.set_class(player.touch, "-touch", update=False)
        self.apply_theme(theme)
        self.keys, problems = keymap.resolve(player.settings.keys)
        player.remarks += [f"settings.toml: {problem}" for problem in problems]

    def get_driver_class(self) -> type[Driver]:
        """Takes our subclass of the driver that Textual chose, where we have one."""
        chosen = super().get_driver_class()
        if sys.platform != "win32" and chosen.__name__ == "LinuxDriver":
            from fiorito.ui.terminal.unix_driver import UnixDriver

            return UnixDriver
        if chosen.__name__ == "WebDriver":
            from fiorito.ui.terminal.served_driver import ServedDriver

            return ServedDriver
        return chosen

    def get_default_screen(self) -> Screen[Any]:
        return PlayScreen(self.controller)

    async def on_mount(self) -> None:
        self.controller.listeners.append(self._follow)
        if self.keys != DEFAULT_KEYS:
            self._bind_keys()
        if self._review:
            await self._navigation.review(self._review, then_quit=True)
        if self.controller.player.visitor:
            self.set_interval(_SECONDS_BETWEEN_LOOKS, self._follow_host)
        if self._code_to_load in ("today", "club"):  # A link may name a screen in place of a code.
            await self.perform(self._code_to_load)
        elif self._code_to_load:
            await self._navigation.load_code(self._code_to_load)
        if (opens := self._opens) == "trainer" or isinstance(opens, Skill):
            await self._navigation.action_practise(opens if isinstance(opens, Skill) else None)
        elif opens == "left":
            await self._navigation.go_back()
        elif opens == "puzzles":
            await self._navigation.action_puzzles()
        elif isinstance(opens, Puzzle | Endless | date):
            await self._navigation.puzzle(opens)
        elif isinstance(opens, Setup) and opens.ghost:
            await self._navigation.race_ghost(opens)
        elif opens:
            await self._navigation.action_analysis_board(None if isinstance(opens, str) else opens)
        if not self.is_headless:
            signals.listen(self, self.controller.pause)

    def _follow_host(self) -> None:
        """A link or a removal on another device can send this one to another folder."""
        from fiorito.controller.visitor import START_AGAIN

        if visitor := self.controller.player.visitor:
            visitor.look_again()
            if visitor.has_moved():
                self.controller.player.bookmark.close()
                self.exit(return_code=START_AGAIN)

    def take_file(self, name: str, file: IO[bytes]) -> None:
        self.call_later(self._navigation.take_file, name, file)

    def on_unmount(self) -> None:
        self.controller.listeners.clear()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_steps]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if hasattr(event.widget, "cursor_blink"):
            event.widget.cursor_blink = False  # A screen at rest should send nothing.

    def on_app_blur(self) -> None:
        if self.controller.player.settings.pause_on_blur and len(self.screen_stack) == 1:
            self.controller.pause()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self._input.take(event)
        elif isinstance(event, events.Resize):
            size = min(event.size.width, _MOST_COLUMNS), min(event.size.height, _MOST_ROWS)
            await super().on_event(events.Resize.from_dimensions(size, None))
        else:
            await super().on_event(event)

    async def open_screen(self, screen: Screen[Any], then: Then | None = None) -> None:
        await self._navigation.open(screen, then)

    def close_screen(self, screen: Screen[Any], answer: object) -> None:
        self._navigation.close(screen, answer)

    def back_to(self, screen: Screen[Any]) -> None:
        self._navigation.back_to(screen)

    async def confirm(self, asked: Confirmation | None, then: Then | None = None) -> None:
        await self._confirmer.ask(asked, then)

    async def perform(self, action: str) -> None:
        screen = self.screen
        if isinstance(screen, BaseScreen) and not await screen.perform(action):
            name = f"action_{action}"
            await run(getattr(screen, name, None) or getattr(self._navigation, name))

    def apply_theme(self, theme: Theme) -> None:
        self.look = theme = colour_depth.fitted(theme, self._colours, self.controller.player.ascii)
        self.controller.player.language.mines = theme.hides == "mines"
        themes.apply(self, theme)

    def _follow(self, change: Change) -> None:
        if change == Change.SETTINGS:
            self.keys = keymap.resolve(self.controller.player.settings.keys)[0]
            self._bind_keys()
            for screen in self.screen_stack:
                screen.query("Footer").refresh()  # The keys or the language may have changed.
        self.redraw()

    def redraw(self) -> None:
        for screen in self.screen_stack[-1 if self.is_racing else 0 :]:
            if isinstance(screen, BaseScreen):
                screen.redraw()

    def _bind_keys(self) -> None:
        self.set_keymap({action: binding_keys(action, self.keys) for action in ACTIONS})
