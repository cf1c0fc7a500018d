from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from fiorito.language import N_
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.footer import KeyBar, Offer


class Question(Dialog[bool]):
    """Enter answers True. Escape answers nothing."""

    ENTER = "yes"

    def __init__(self, title: str, text: str, yes: str) -> None:
        super().__init__()
        self._title, self._text, self._yes = title, text, yes

    def compose(self) -> ComposeResult:
        card = Static(Content(self._text), classes="card -small")
        card.border_title = Content(self._title)
        yield card
        yield KeyBar(Offer("enter", self._yes, clicked="yes"), Offer("close", N_("Cancel")))

    def action_yes(self) -> None:
        self.answer(True)
