from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito import wording
from fiorito.game.game import Game
from fiorito.language import _, ngettext

if TYPE_CHECKING:
    from fiorito.ui.app import FioritoApp


class Heading(Widget):
    """The game's name and what is being played. The name is the first to give way."""

    app: "FioritoApp"
    detail = reactive("")
    alert = reactive("")
    aside = reactive("")

    def render(self) -> Content:
        name = Content.styled(f" {self.app.look.glyphs['mine']} Prato Fiorito ", "bold $primary")
        urgent = self.alert or self.aside
        rest = Content.styled(f" {urgent or self.detail}", "bold $accent" if urgent else "")
        return name + rest if name.cell_length + rest.cell_length < self.size.width else rest


class Figure(Widget):
    """Its own widget, so that a change sends these few characters and no more."""

    text = reactive("")

    def render(self) -> Content:
        return Content(self.text)


class StatusBar(Widget):
    app: "FioritoApp"

    def __init__(self) -> None:
        super().__init__()
        self.heading = Heading()
        self._left, self._clock = Figure(id="left"), Figure(id="clock")
        self._progress = Figure(id="progress")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self._left, self._clock, self._progress)

    def show(self, title: str, tags: Sequence[str], game: Game) -> None:
        self.heading.detail = " · ".join([title, *tags])
        only_flags_missing = game.progress == 1 and not game.over
        self.heading.alert = _("Flag every flower to win") if only_flags_missing else ""
        self.count(0 if game.over and not game.fatal else game.mines_left, game.progress)

    def count(self, count: int, progress: float) -> None:
        left = ngettext("{count} left", "{count} left", count).format(count=count)
        self._left.text = f"{self.app.look.glyphs['flag']} {left}"
        self._progress.text = f"{int(100 * progress)}%"

    def tick(self, ms: int) -> None:
        self._clock.text = wording.clock(ms)
