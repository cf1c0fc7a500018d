"""The dialog that chooses a file."""

import os
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from fiorito.formats.text import plain
from fiorito.language import _
from fiorito.storage import files
from fiorito.ui.actions import Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog, finger_high

_MOST_LISTED = 5000


class Picker(Dialog[Path]):
    """Chooses a file. The ready-made pickers send names to the terminal raw, or as markup."""

    SCOPES = Scope.PICKER
    CSS_PATH = [DIALOG_CSS, "sharing.tcss"]
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._list, self._note = OptionList(compact=True), Static(id="verdict")
        self._paths: list[Path] = []

    def compose(self) -> ComposeResult:
        with Vertical(id="picker", classes="card") as card:
            card.border_title = _("Choose a file")
            yield from (self._list, self._note)
        yield self.footer

    def on_mount(self) -> None:
        self._enter(Path())

    def _enter(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            with os.scandir(folder) as entries:
                found = sorted((not os.path.isdir(e), e.name.lower(), e.name) for e in entries)  # noqa: PTH112
        except OSError as error:
            self._note.update(Content.styled(files.explain(error), "$error"))
            return
        listed = [(is_file, name) for is_file, _key, name in found if not name.startswith(".")]
        note = plain(str(folder))
        if len(listed) > _MOST_LISTED:
            note = _("Only the first {most} names are listed.").format(most=_MOST_LISTED)
        listed = [(False, ".."), *listed[:_MOST_LISTED]]
        self._paths = [folder / name for _is_file, name in listed]
        self._list.set_options(
            finger_high(self, Content(f" {plain(name)}{'' if is_file else '/'}"))
            for is_file, name in listed
        )
        self._list.highlighted = 0
        self._note.update(Content(note))

    def on_option_list_option_selected(self) -> None:
        self.action_pick()

    def action_pick(self) -> None:
        if self._list.highlighted is not None:
            path = self._paths[self._list.highlighted]
            (self._enter if os.path.isdir(path) else self.answer)(path)  # noqa: PTH112
