"""The dialog that loads a code, a pasted text or a file."""

import re
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static, TextArea

from fiorito import screenshots
from fiorito.formats.content import Content as Loaded
from fiorito.formats.grids.legend import Marks
from fiorito.formats.grids.reading import UnclearMarks
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files, sources
from fiorito.ui.actions import Scope
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog
from fiorito.ui.sharing.marks import MOST_MARKS, MarksDialog
from fiorito.ui.sharing.picker import Picker

LONGEST = 600_000
"""This is room for the largest field, as a code or as a grid with spaces."""
_NAMES_A_PICTURE = re.compile(r"(?i).*\.(png|jpe?g|webp|bmp)['\"]?")


def pasted_picture(app: BaseApp) -> Loaded | None:
    """Only on the player's own machine is the clipboard theirs. A browser opens its picker."""
    player = app.controller.player
    if player.home.may_name_paths:
        return screenshots.from_clipboard()
    if not player.link_base:
        raise FioritoError(_("A picture cannot be sent over this connection."))
    app.choose_a_file()
    return None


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


class LoadDialog(Dialog[Loaded]):
    SCOPES = Scope.LOAD
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]
    AUTO_FOCUS = "TextBox"

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._pasted, self._box, self._note = text, TextBox(), Static(id="verdict")

    def compose(self) -> ComposeResult:
        local = self.player.home.may_name_paths
        prompt = _("Paste a share code or a link, or a board or position in any spelling.")
        if self.player.link_base:
            prompt += " " + _("You can also paste a screenshot, or choose its file.")
        if local:
            prompt = _(
                "Paste a share code, a link, a board, a position, or a file's or screenshot's path."
            )
        with Vertical(id="load", classes="card") as card:
            card.border_title = _("Load")
            yield from (Static(Content(prompt)), self._box, self._note)
        yield self.footer

    def on_mount(self) -> None:
        """A dropped picture ends no game and has nothing to edit, so it does not wait for Enter."""
        self._box.add(self._pasted.strip("\r\n"))
        if self.player.home.may_name_paths and _NAMES_A_PICTURE.fullmatch(self._pasted.strip()):
            self.call_later(self.action_load_typed)

    def on_text_box_too_long(self) -> None:
        self._refuse(_("That is too long to paste."))

    def action_new_line(self) -> None:
        self._box.add("\n")

    def offers(self, action: str) -> bool:
        if action == "paste_picture":
            return self.player.home.may_name_paths
        return action != "browse" or self.player.home.may_name_paths or bool(self.player.link_base)

    async def action_load_typed(self, path: Path | None = None) -> None:
        def read(marks: Marks) -> Loaded:
            text, home = self._box.text, self.player.home
            return files.load(path, marks) if path else sources.pasted(text, home, marks)

        try:
            if path or self._box.text.strip():
                self.answer(read({}))
        except FioritoError as error:
            if isinstance(error, UnclearMarks) and len(error.marks) <= MOST_MARKS:
                await self.app.open_screen(MarksDialog(error, read), self.answer)
            else:
                self._refuse(str(error))

    def action_paste_picture(self) -> None:
        try:
            if found := pasted_picture(self.app):
                self.answer(found)
        except FioritoError as error:
            self._refuse(str(error))

    def _refuse(self, reason: str) -> None:
        self._note.update(Content.styled(reason[-300:], "$error"))

    async def action_browse(self) -> None:
        if self.player.home.may_name_paths:
            await self.app.open_screen(Picker(), self.action_load_typed)
        elif self.player.link_base:
            self.app.choose_a_file()
