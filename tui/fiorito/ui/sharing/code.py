from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.formats import share_code
from fiorito.formats.content import as_board
from fiorito.game.replay import Replay
from fiorito.language import _
from fiorito.ui.actions import Place
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog


class CodeDialog(Dialog[None]):
    """The code has the whole width and no frame at its sides, so that it can be selected."""

    PLACES = Place.CODE
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._code = share_code.write(*as_board(replay))

    def compose(self) -> ComposeResult:
        advice = _(
            "It is on your clipboard. If the terminal forbids that, hold shift to select it."
        )
        with VerticalScroll(id="code", classes="card") as card:
            card.border_title = _("Share code")
            yield Static(Content.styled(self._code, "bold"))
            yield Static(Content(advice), id="verdict")
        yield self.footer

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._code)

    action_close_code = Dialog.action_close
