from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from fiorito.ui.actions import Place
from fiorito.ui.parts.dialog import Dialog


class Question(Dialog[bool]):
    """Enter answers True. Escape answers nothing."""

    PLACES = Place.QUESTION

    def __init__(self, title: str, text: str, yes: str) -> None:
        super().__init__()
        self._title, self._text = title, text
        self.footer.labels = {"yes": yes}

    def compose(self) -> ComposeResult:
        card = Static(Content(self._text), classes="card -small")
        card.border_title = Content(self._title)
        yield from (card, self.footer)

    def action_yes(self) -> None:
        self.answer(True)
