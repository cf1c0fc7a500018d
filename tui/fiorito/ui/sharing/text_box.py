from textual import events
from textual.message import Message
from textual.widgets import TextArea

from fiorito.formats.text import plain

LONGEST = 600_000
"""This is room for the largest field, as a code or as a grid with spaces."""


class TextBox(TextArea):
    """The box keeps the lines of a paste, and leaves Enter and Tab to its dialog."""

    class TooLong(Message):
        """A paste was left out whole, since a part of it could be read as another board."""

    def __init__(self) -> None:
        super().__init__(compact=True, soft_wrap=False, highlight_cursor_line=False)

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        return key != "enter" and super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.add(event.text)

    def add(self, text: str) -> None:
        if len(self.text) + len(text) > LONGEST:
            self.post_message(self.TooLong())
            return
        lines = ("\t".join(map(plain, line.split("\t"))) for line in text.splitlines())
        text = "\n".join(lines) + "\n" * text.endswith(("\r", "\n"))
        self.move_cursor(self.replace(text, *self.selection).end_location)
