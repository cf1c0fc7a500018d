"""What every screen shares: its actions, its footer and its redrawing."""

from asyncio import Event
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from fiorito.controller.controller import Controller
from fiorito.controller.player import Player
from fiorito.language import _
from fiorito.storage.bookmark import Screens
from fiorito.ui.actions import ACTIONS, Scope, bindings, buttons_in
from fiorito.ui.keymap import Keys, key_label
from fiorito.ui.parts.base_app import BaseApp, Then
from fiorito.ui.parts.footer import Footer

Answer = TypeVar("Answer")


class BaseScreen(Screen[Answer], inherit_bindings=False):
    """A screen whose actions come from the table, and whose widgets are filled in by `draw`.

    The App redraws after every input, every change in the game and every piece of background
    work. So an action only changes the screen's state, and never has to paint it.
    """

    app: BaseApp
    SCOPES: ClassVar[Scope]

    def __init_subclass__(cls, **options: Any) -> None:
        if "SCOPES" in vars(cls):
            cls.BINDINGS = bindings(cls.SCOPES)
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self.footer = Footer()
        self.message = ""
        """Something to tell the player until their next key or click."""
        self.ready = Event()
        self._by_key: tuple[tuple[Scope, Keys], dict[str, ActiveBinding]] | None = None

    @property
    def controller(self) -> Controller:
        return self.app.controller

    @property
    def player(self) -> Player:
        return self.app.controller.player

    @property
    def scope(self) -> Scope:
        """Which of its SCOPES the screen is now."""
        return self.SCOPES

    @property
    def needs_a_look(self) -> bool:
        """Whether enter could do harm here, if it was pressed before the screen was seen."""
        playing = self.scope == Scope.PLAY and self.controller.live.under_way
        return playing or self.scope == Scope.QUESTION

    def on_mount(self) -> None:
        self.ready.set()
        self.redraw()

    def redraw(self) -> None:
        if self.ready.is_set():
            self.follow_state()
            if self.player.remarks and self.shows_remarks and self.app.screen is self:
                self.message = self.player.take_remarks() or self.message
            self.draw()
            self._keep_bookmark()
            self.footer.offered = self.scope, tuple(filter(self.has_button, buttons_in(self.scope)))

    def _keep_bookmark(self) -> None:
        if (stack := self.app.screen_stack)[-1:] == [self]:
            each = (screen.bookmark() for screen in stack if isinstance(screen, BaseScreen))
            self.player.bookmark.keep(dict(item for one in each for item in one.items()))

    def bookmark(self) -> Screens:
        """What `Navigation.go_back` needs to open this screen again, after a reload."""
        return {}

    @property
    def shows_remarks(self) -> bool:
        return True

    def follow_state(self) -> None:
        """Starts or ends whatever work the state calls for. Drawing itself changes nothing."""

    def draw(self) -> None:
        """Fills the widgets in from the screen's state."""

    def offers(self, action: str) -> bool:
        """Whether an action of this scope is worth a button or a line of the menu just now."""
        return True

    def key_for(self, action: str) -> str:
        return key_label(self.app.keys, action)

    def name_for(self, action: str) -> str:
        """What to press for an action: its key, or on a touch screen its button or menu line."""
        if not self.player.touch:
            return self.key_for(action)
        declared = buttons_in(self.scope).get(action) or ACTIONS[action]
        return _(self.footer.labels.get(action) or declared.label)

    def has_button(self, action: str) -> bool:
        return self.offers(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ACTIONS or bool(ACTIONS[action].scopes & self.scope)

    def binding_for(self, key: str) -> ActiveBinding | None:
        """Textual works its bindings out anew each time, which is too slow for every key."""
        state, name = (self.scope, self.app.keys), _as_textual_spells(key)
        if self.focused:
            return self.active_bindings.get(name)
        if not self._by_key or self._by_key[0] != state:
            self._by_key = state, self.active_bindings
        return self._by_key[1].get(name)

    def meant_by_key(self, action: str) -> str:
        """A screen may turn a key's action into a nearer one, while that is on offer."""
        return action

    def intercept(self, key: str, action: str) -> bool:
        """Sees each key, and each click as the key "", first. True if that is the end of it."""
        return False

    async def perform(self, action: str) -> bool:
        """Runs an action that has no method of its own. False if there is none such."""
        return False

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        """Handles the event now, or returns False to leave it to Textual's widgets."""
        return False

    def under(self, event: events.MouseEvent) -> Widget | None:
        try:
            return self.get_widget_at(event.screen_x, event.screen_y)[0]
        except NoWidget:
            return None

    @property
    def keeps_open_when_idle(self) -> bool:
        return False

    @property
    def shows_a_secret(self) -> bool:
        """Whether the game that this screen is about must not be passed on."""
        return False

    async def with_game(self, use: Then) -> None:
        """Passes the game that this screen is about, as a Replay, once that is allowed."""

    async def with_position(self, use: Then) -> None:
        """Passes the position on show, as a Diagram, once that is allowed."""

    def text_to_share(self) -> str:
        return ""

    def answer(self, value: Answer | None) -> None:
        self.app.close_screen(self, value)

    def action_close(self) -> None:
        self.answer(None)


@lru_cache(maxsize=256)
def _as_textual_spells(key: str) -> str:
    """The settings spell "?" as itself, and Textual spells it as "question_mark"."""
    if len(key) > 1 or key.isspace():
        return key
    return "comma" if key == "," else next(iter(Binding.make_bindings([(key, "")]))).key
