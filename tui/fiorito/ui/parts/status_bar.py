"""The bar above the field, with the level, the counter and the clock."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito import wording
from fiorito.language import in_use, ngettext
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.kept_lines import KeptLines

_NARROW = 50
_MOST_SECONDS = 1000
"""A pace this far off is shown in minutes, so that it fits."""


class Status(NamedTuple):
    title: str
    alert: str = ""
    """It takes the title's place."""
    mines_left: int | None = None
    progress: float = 0
    ms: int | None = 0
    """With None, the clock is hidden."""
    smiley: str = ""
    seconds_behind: int | None = None
    """The pace against the player's best game. It takes the progress's place, or in a narrow
    bar the clock's, so that nothing has to be laid out again.
    """
    hundredths: bool = False


class Heading(Widget):
    """The game's name and what is being played. The name is the first to give way."""

    app: BaseApp
    words = reactive(("", ""))

    def render(self) -> Content:
        title, alert = self.words
        name = Content.styled(f" {self.app.look.glyphs['mine']} Prato Fiorito ", "bold $primary")
        rest = Content.styled(f" {alert or title}", "bold $accent" if alert else "")
        return name + rest if name.cell_length + rest.cell_length <= self.size.width else rest


class Figure(Widget):
    """Its own widget, so that a change sends these few characters and no more."""

    text = reactive("")

    def render(self) -> Content:
        return Content(self.text)


class MinesLeft(Figure):
    """Where its words would be cut, and the count with them, it gives the count alone."""

    shown = reactive(("", ""))

    def show(self, flag: str, count: int | None) -> None:
        if count is None:
            self.shown = "", ""
        else:
            words = ngettext("{count} left", "{count} left", count).format(count=count)
            self.shown = f"{flag} {words}", f"{flag} {count}"

    def render(self) -> Content:
        whole, short = map(Content, self.shown)
        return whole if whole.cell_length <= self.size.width else short


class Smiley(Figure):
    """A click on it starts a new game. Its neighbours have fixed widths, so it stays put."""


class StatusBar(KeptLines):
    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self._heading = Heading()
        self._left, self._clock = MinesLeft(id="left"), Figure(id="clock")
        self._smiley, self._progress = Smiley(), Figure(id="progress")
        self._shown: object = None

    def on_resize(self) -> None:
        self.set_class(self.size.width < _NARROW, "-narrow")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._left, self._smiley, self._clock, self._progress)

    def show(self, status: Status) -> None:
        written = wording.exact_time if status.hundredths else wording.clock
        clock = "" if status.ms is None else written(status.ms)
        shown = status._replace(ms=0), clock, self.app.look, self.classes, in_use().code
        if shown == self._shown:
            return
        self._shown = shown
        self._heading.words = status.title, status.alert
        self._left.show(self.app.look.glyphs["flag"], status.mines_left)
        self._smiley.text = status.smiley
        pace = "" if status.seconds_behind is None else _pace(status.seconds_behind)
        self._progress.text = pace or f"{int(100 * status.progress)}%"
        self._clock.text = pace if pace and self.has_class("-narrow") else clock
        for name, wanted in ("-hours", clock.count(":") > 1), ("-exact", status.hundredths):
            if wanted != self._clock.has_class(name):
                self._clock.set_class(wanted, name)


def _pace(seconds: int) -> str:
    if abs(seconds) < _MOST_SECONDS:
        return f"{seconds:+}s" if seconds else "0s"
    return f"{int(seconds / 60):+}m"
