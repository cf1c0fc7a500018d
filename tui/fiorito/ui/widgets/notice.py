from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.formats.text import plain


class Notice(Widget):
    """What the game has to say, below the field and never over it."""

    text = reactive("", layout=True)
    _fitted = False

    def watch_text(self, text: str) -> None:
        self.set_class(bool(text), "-speaking")

    def say(self, text: str, fits: bool) -> None:
        """Skips laying out the screen again, while the words fit the room that is kept for them."""
        if fits and self._fitted and self.text and text != self.text:
            self.set_reactive(Notice.text, text)
            self.refresh()
        else:
            self.text = text
        self._fitted = fits

    def render(self) -> Content:
        return Content("\n".join(plain(line) for line in self.text.split("\n")))
