from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from fiorito.language import _


class TabBar(Widget):
    """The two tabs and the level on show. The screen takes a click on a part by the part's id."""

    def __init__(self) -> None:
        super().__init__(id="tabs")
        self._tabs = Static(id="games", classes="tab"), Static(id="statistics", classes="tab")
        self._level = Static(id="level")

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._tabs, id="pages")
        with Horizontal(id="levels"):
            yield Static("‹", id="previous-level", classes="arrow")
            yield self._level
            yield Static("›", id="next-level", classes="arrow")

    def show(self, on_statistics: bool, level: str) -> None:
        names = _("Games"), _("Statistics")
        for index, (tab, name) in enumerate(zip(self._tabs, names, strict=True)):
            # The brackets mark the open tab where there is no colour.
            tab.update(Content(f"[{name}]" if index == on_statistics else f" {name} "))
            tab.set_class(index == on_statistics, "-open")
        self._level.update(Content(level))
