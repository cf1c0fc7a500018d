from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito import wording
from fiorito.language import ngettext
from fiorito.ui.parts.base_app import BaseApp

_NARROW = 50


class Status(NamedTuple):
    title: str
    alert: str = ""
    """It takes the title's place."""
    mines_left: int | None = None
    progress: float = 0
    ms: int = 0


class Heading(Widget):
    """The game's name and what is being played. The name is the first to give way."""

    app: BaseApp
    words = reactive(("", ""))

    def render(self) -> Content:
        title, alert = self.words
        name = Content.styled(f" {self.app.look.glyphs['mine']} Prato Fiorito ", "bold $primary")
        rest = Content.styled(f" {alert or title}", "bold $accent" if alert else "")
        return name + rest if name.cell_length + rest.cell_length < self.size.width else rest


class Figure(Widget):
    """Its own widget, so that a change sends these few characters and no more."""

    text = reactive("")

    def render(self) -> Content:
        return Content(self.text)


class StatusBar(Widget):
    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self._heading = Heading()
        self._left, self._clock = Figure(id="left"), Figure(id="clock")
        self._progress = Figure(id="progress")

    def on_resize(self) -> None:
        self.set_class(self.size.width < _NARROW, "-narrow")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._left, self._clock, self._progress)

    def show(self, status: Status) -> None:
        left = ""
        if (count := status.mines_left) is not None:
            words = ngettext("{count} left", "{count} left", count).format(count=count)
            left = f"{self.app.look.glyphs['flag']} {words}"
        self._heading.words, self._left.text = (status.title, status.alert), left
        self._progress.text = f"{int(100 * status.progress)}%"
        self._clock.text = wording.clock(status.ms)
