from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.formats.text import plain


class Notice(Widget):
    """What the game has to say, below the field and never over it."""

    text: reactive[str | Content] = reactive("", layout=True)
    tone = reactive("")
    """A class for the stylesheet, such as -won."""
    _rows = 0

    def watch_text(self, text: str | Content) -> None:
        self.set_class(bool(text), "-speaking")

    def watch_tone(self, old: str, new: str) -> None:
        self.set_classes((self.classes - {old} | {new}) - {""})

    def say(self, text: str | Content, rows: int, rows_kept: int) -> None:
        """Within the rows that are kept for it, only those in use are painted, with no layout."""
        used, self._rows = max(rows, self._rows), rows
        if self.text and text != self.text and used <= rows_kept:
            self.set_reactive(Notice.text, text)
            self.refresh(Region(0, 0, self.size.width, rows_kept if used > 1 else 1))
        else:
            self.text = text

    def render(self) -> Content:
        if isinstance(self.text, Content):
            return self.text
        return Content("\n".join(plain(line) for line in self.text.split("\n")))
