"""The dialog that exports a game."""

import time
from io import BytesIO

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from fiorito.formats.exports import EXPORTS, export, holds_shape
from fiorito.formats.text import plain
from fiorito.game.errors import FioritoError
from fiorito.game.replay import Replay
from fiorito.language import N_, _
from fiorito.storage import files, sources
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog, finger_high
from fiorito.ui.sharing.copy import CopyDialog

_WIDTH_FOR_ONE_LINE = 70


class ExportDialog(Dialog[None]):
    """A player gets a file, a browser gets a download, and any other guest gets text to copy."""

    SCOPES = Scope.EXPORT
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]
    AUTO_FOCUS = "OptionList"

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay, self._note = replay, Static(id="verdict")
        self._list = OptionList(compact=True)
        self._name_box = Input(time.strftime("fiorito-%Y%m%d-%H%M%S"), compact=True)
        self.footer.labels = {"next_box": N_("File name")}

    @property
    def _to_file(self) -> bool:
        return self.player.home.may_name_paths

    def compose(self) -> ComposeResult:
        self._list.add_options(
            Option(self._line(extension, _(kind.label)), extension)
            for extension, kind in EXPORTS.items()
            if kind.is_text or self._to_file or self.app.is_web
            if holds_shape(extension, self._replay.game.level.size)
        )
        self._list.highlighted = 0
        with VerticalScroll(id="export", classes="card", can_focus=False) as card:
            card.border_title = _("Export")
            yield self._list
            if self._to_file:
                yield from (Static(_("File name"), classes="heading -spaced"), self._name_box)
            yield self._note
        yield self.footer

    def _line(self, extension: str, label: str) -> Content:
        """On a narrow screen the label goes under the extension."""
        between = "\n " if self.app.size.width < _WIDTH_FOR_ONE_LINE else ""
        return finger_high(self, Content.assemble((f" {extension:10}", "bold"), between, label))

    def offers(self, action: str) -> bool:
        return action != "next_box" or self._to_file

    async def on_option_list_option_selected(self) -> None:
        await self.action_export_chosen()

    async def action_export_chosen(self) -> None:
        option = self._list.highlighted_option
        extension = (option and option.id) or ""
        try:
            if self._to_file or self.app.is_web:
                self._note.update(Content.styled(self._send(extension), "$success"))
            else:
                text = export(self._replay, extension).decode()
                await self.app.open_screen(CopyDialog(_(EXPORTS[extension].label), text))
        except FioritoError as error:
            self._note.update(Content.styled(str(error), "$error"))

    def _send(self, extension: str) -> str:
        if self._to_file:
            path = sources.typed_path(self._name_box.value or "fiorito")
            if path.suffix.lower() not in EXPORTS:
                path = path.parent / (path.name + extension)
            data = export(self._replay, path.suffix)
            files.create(path, data, _("It exists: choose another name."))
            return _("Saved as {path}").format(path=plain(str(path.absolute())))
        data, name = export(self._replay, extension), self._name_box.value + extension
        self.app.deliver_binary(
            BytesIO(data), save_filename=name, mime_type="application/octet-stream"
        )
        return _("{name} is on its way to your downloads.").format(name=name)
