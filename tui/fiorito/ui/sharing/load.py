from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from fiorito.formats.content import as_level
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.ui.actions import Place
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog
from fiorito.ui.sharing.picker import Picker

_LONGEST = 70_000


class LoadDialog(Dialog[tuple[Setup, str] | Replay]):
    """It answers with a replay, or with a setup and any remark about its file."""

    PLACES = Place.LOAD
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]
    AUTO_FOCUS = "Input"

    def __init__(self, text: str = "") -> None:
        super().__init__()
        line = plain(" ".join(text[:_LONGEST].strip().splitlines()))
        self._box, self._note = Input(line, compact=True, max_length=_LONGEST), Static(id="verdict")

    def compose(self) -> ComposeResult:
        local = self.player.home.may_name_paths
        prompt = _("Paste a share code or a game ID.")
        if local:
            prompt = _("Paste a share code, a game ID, or the path of a board or a replay.")
        with Vertical(id="load", classes="card") as card:
            card.border_title = _("Load")
            yield from (Static(Content(prompt)), self._box, self._note)
        yield self.footer

    def offers(self, action: str) -> bool:
        return action != "browse" or self.player.home.may_name_paths

    def action_load_typed(self, path: Path | None = None) -> None:
        if not (path or self._box.value.strip()):
            return
        try:
            content = (
                files.load(path) if path else sources.pasted(self._box.value, self.player.home)
            )
            if isinstance(content, Replay):
                self.answer(content)
            else:
                level = as_level(content)
                self.answer((level.setup, level.remark))
        except FioritoError as error:
            self._note.update(Content.styled(str(error)[-300:], "$error"))

    async def action_browse(self) -> None:
        if self.player.home.may_name_paths:
            await self.app.open_screen(Picker(), self.action_load_typed)
