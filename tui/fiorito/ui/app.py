from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.screen import Screen

from fiorito.controller.player import Player
from fiorito.formats.theme import Theme
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import speak_of_mines
from fiorito.storage.history import Saved
from fiorito.ui.parts.screen import OrderedScreen, key_name
from fiorito.ui.play.screen import PlayScreen
from fiorito.ui.terminal import colour_depth as palettes
from fiorito.ui.terminal import signals, themes
from fiorito.ui.terminal.filters import NoColour, OnlyAscii


class FioritoApp(App[None], inherit_bindings=False):
    TITLE = "Prato Fiorito"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # The game opens its own, under a key that can be remapped.

    def __init__(
        self,
        player: Player,
        first: Setup | Saved,
        theme: Theme,
        review: Replay | None = None,
    ) -> None:
        super().__init__()
        self._review = review
        self._colours = palettes.colours_of(self.console.color_system, self.no_color)
        self._last_steps = [NoColour()] * (self._colours == 2) + [OnlyAscii()] * player.ascii
        self.set_class(self._colours <= 16, "-few-colours", update=False)
        self.player = player
        self.wear(theme)
        self.play = PlayScreen(first)

    def get_default_screen(self) -> Screen[Any]:
        return self.play

    async def on_mount(self) -> None:
        if self._review:
            await self.play.doors.review(self._review, then_quit=True)
        if not self.is_headless:
            signals.listen(self.exit, self.play.action_pause)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_steps]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if hasattr(event.widget, "cursor_blink"):
            event.widget.cursor_blink = False  # A screen at rest should send nothing.

    def on_app_blur(self) -> None:
        if self.player.settings.pause_on_blur and self.screen is self.play:
            self.play.action_pause()

    async def on_event(self, event: events.Event) -> None:
        """The one path for game input, in the order that it arrived.

        Textual hands keys and clicks to the queues of several widgets, where they overtake each
        other. Over SSH they come in batches, so that would open the wrong cell.
        """
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            if isinstance(event, events.Key | events.MouseDown):
                self.app_focus = True  # As Textual would, had the event reached it.
            if isinstance(self.screen, OrderedScreen):
                if await self.screen.take(event):
                    return
            elif isinstance(event, events.Key) and self._quits_anywhere(event):
                self.exit()
        await super().on_event(event)

    def _quits_anywhere(self, key: events.Key) -> bool:
        return not key.is_printable and key_name(key) in self.player.keys["quit"]

    async def ask(self, screen: Screen[Any], then: Callable[[Any], Any] | None = None) -> None:
        """Shows a screen over this one, and passes its answer on unless it was cancelled."""

        def answered(answer: Any) -> Any:
            return then(answer) if then and answer is not None else None

        await self.push_screen(screen, answered)

    def wear(self, theme: Theme) -> None:
        self.look = theme = palettes.fitted(theme, self._colours, self.player.ascii)
        speak_of_mines(theme.hides == "mines")
        own = themes.for_textual(theme)
        self.register_theme(own)
        self.stylesheet.add_source(theme.rules, read_from=("theme", ""), tie_breaker=1)
        self.theme = own.name
