from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.formats.text import plain


class Notice(Widget):
    """What the game has to say, below the field and never over it."""

    text = reactive("", layout=True)

    def watch_text(self, text: str) -> None:
        self.set_class(bool(text), "-speaking")

    def render(self) -> Content:
        return Content("\n".join(plain(line) for line in self.text.split("\n")))
