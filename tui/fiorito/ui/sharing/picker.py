"""textual-fspicker's dialog, in the player's language and without emoji."""

import os
from pathlib import Path

from rich.text import Text
from textual.await_complete import AwaitComplete
from textual_fspicker import FileOpen, Icons

from fiorito.language import _
from fiorito.ui.parts.base_app import BaseApp


class Picker(FileOpen):
    app: BaseApp

    def dismiss(self, result: Path | None = None) -> AwaitComplete:
        self.app.close_screen(self, result)
        return AwaitComplete()


def picker() -> FileOpen:
    Icons.set_picker(lambda path: Text("/" if os.path.isdir(path) else " "))  # noqa: PTH112
    dialog = Picker(title=_("Load"), open_button=_("Load"), cancel_button=_("Cancel"))
    dialog.ERROR_PERMISSION_ERROR = _("Permission is denied.")
    dialog.ERROR_A_FILE_MUST_BE_CHOSEN = _("Choose a file.")
    dialog.ERROR_A_FILE_MUST_EXIST = _("There is no such file or folder.")
    return dialog
