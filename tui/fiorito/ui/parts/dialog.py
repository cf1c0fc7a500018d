"""What every dialog shares, and the plain question."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from fiorito.ui.actions import Scope
from fiorito.ui.parts.screen import Answer, BaseScreen

DIALOG_CSS = Path(__file__).with_suffix(".tcss")
FINGER_ROWS = 3
WIDE = 70


class Dialog(BaseScreen[Answer], ModalScreen[Answer]):
    """A card over the screen behind. Escape closes it, with None for an answer."""

    CSS_PATH = [DIALOG_CSS]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-tall")]

    @property
    def shows_remarks(self) -> bool:
        return False

    def action_next_box(self) -> None:
        self.focus_next()

    def action_previous_box(self) -> None:
        self.focus_previous()


class ListDialog(Dialog[Answer]):
    """A list of things to do, in which the arrows move while every other key stays the screen's."""

    def __init__(self) -> None:
        super().__init__()
        self.list = OptionList(compact=True)
        self.list.can_focus = False

    def action_row_up(self) -> None:
        self.list.action_cursor_up()

    def action_row_down(self) -> None:
        self.list.action_cursor_down()

    async def on_option_list_option_selected(self) -> None:
        await self.action_start_chosen()

    async def action_start_chosen(self) -> None:
        if self.list.highlighted is not None and self.app.screen is self:
            await self.start(self.list.highlighted)

    async def start(self, row: int) -> None:
        raise NotImplementedError


class Question(Dialog[bool]):
    """Enter answers True. Escape answers nothing."""

    SCOPES = Scope.QUESTION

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


def is_touched(node: DOMNode) -> bool:
    return node.app.has_class("-touch")


def finger_high(node: DOMNode, line: Content) -> Content:
    """A list's row, which on a touch screen is three lines high. A stylesheet cannot pad it."""
    if not is_touched(node):
        return line
    return Content.assemble(" \n" * ("\n" not in line.plain), line, "\n ")
