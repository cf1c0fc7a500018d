"""The dialog that changes the settings and the keys."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import levels
from fiorito.storage.home import Home
from fiorito.storage.settings import LAST_PLAYED, SETTINGS
from fiorito.storage.themes import paths as theme_paths
from fiorito.ui import keymap
from fiorito.ui.actions import ACTIONS, DEFAULT_KEYS, Scope
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog, finger_high
from fiorito.ui.terminal import themes
from fiorito.wording import level_name

_KEY = "key:"
_WIDEST_CARD, _AROUND_A_ROW = 64, 7
"""The card's frame and padding, the scrollbar, and a space at each end take that many columns."""


class SettingsDialog(Dialog[None]):
    """Every change applies, and is saved, as it is made."""

    SCOPES = Scope.SETTINGS
    CSS_PATH = [DIALOG_CSS, "settings.tcss"]
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._list, self._note = OptionList(compact=True), Static(id="verdict")
        self._listening = False
        self._drawn: object = None

    @property
    def shows_remarks(self) -> bool:
        return True

    def compose(self) -> ComposeResult:
        self._list.add_options([Option("", name) for name in SETTINGS])
        self._list.add_option(Option("", "keys", disabled=True))
        self._list.add_options([Option("", _KEY + action) for action in DEFAULT_KEYS])
        self._list.highlighted = 0
        with Vertical(id="settings", classes="card"):
            yield from (self._list, self._note)
        yield self.footer

    @property
    def _chosen(self) -> str:
        option = self._list.highlighted_option
        return (option and option.id) or ""

    def _value(self, name: str) -> object:
        return self.app.look.name if name == "theme" else self.player.settings.value(name)

    def on_resize(self) -> None:
        self.redraw()

    def draw(self) -> None:
        path = self.player.settings_file.path
        note = str(path) if path and self.player.home.may_name_paths else ""
        if self._listening:
            note = _("Press the new key, or escape to keep this one.")
        self._note.update(Content(self.message or note))
        if (state := (self.player.settings, self.app.size.width)) == self._drawn:
            return
        self._drawn = state
        self.query_one("#settings").border_title = _("Settings")
        self._list.replace_option_prompt("keys", Content.styled("\n " + _("Keys"), "bold $primary"))
        for name, setting in SETTINGS.items():
            self._write(name, _(setting.label), value_label(name, self._value(name)))
        for action in DEFAULT_KEYS:
            keys = keymap.key_label(self.app.keys, action, most=4)
            self._write(_KEY + action, _(ACTIONS[action].label), keys)

    def _write(self, id: str, label: str, value: str) -> None:
        """A value with no room beside its label goes under it."""
        width = min(self.app.size.width, _WIDEST_CARD) - _AROUND_A_ROW
        gap = width - cell_len(label + value)
        between = " " * gap if gap >= 2 else "\n " + " " * (width - cell_len(value))
        row = Content.assemble(f" {label}{between}", (value, "bold"))
        self._list.replace_option_prompt(id, finger_high(self, row))

    def intercept(self, key: str, action: str) -> bool:
        listening, self._listening = self._listening, False
        if listening and key not in ("", "escape"):
            self._bind(self._chosen.removeprefix(_KEY), (key,))
        return listening and bool(key)

    def action_row_up(self) -> None:
        self._list.action_cursor_up()

    def action_row_down(self) -> None:
        self._list.action_cursor_down()

    def on_option_list_option_selected(self) -> None:
        self.action_change()

    def action_change(self) -> None:
        self._listening = self._chosen.startswith(_KEY)
        self.action_next_value()

    def action_next_value(self, step: int = 1) -> None:
        if (name := self._chosen) not in SETTINGS:
            return
        values, now = choices(name, self.player.home), self._value(name)
        place = values.index(now) if now in values else 0
        for turn in range(1, len(values) + 1):
            if self._set(name, values[(place + turn * step) % len(values)]):
                return

    def action_previous_value(self) -> None:
        self.action_next_value(-1)

    def action_reset(self) -> None:
        name = self._chosen.removeprefix(_KEY)
        if self._chosen in SETTINGS:
            self._set(name, SETTINGS[name].default)
        else:
            self._bind(name, DEFAULT_KEYS[name])

    def _set(self, name: str, value: object) -> bool:
        """False if the value cannot be used, as with a broken theme."""
        if name == "theme":
            try:
                self.app.apply_theme(themes.find(self.player.home, str(value)))
            except FioritoError as error:
                self.player.remarks.append(str(error))
                return False
        self.controller.change_settings(**{name: value})
        return True

    def _bind(self, action: str, wanted: tuple[str, ...]) -> None:
        try:
            keys, self.message = keymap.rebound(self.app.keys, action, wanted)
        except FioritoError as error:
            self.message = str(error)
            return
        wishes = keymap.as_wishes(self.player.settings.keys, self.app.keys, keys)
        self.controller.change_settings(keys=wishes)

    action_close_settings = Dialog.action_close


def choices(name: str, home: Home) -> list[object]:
    if name == "theme":
        return [*theme_paths(home)]
    return [LAST_PLAYED, *levels.paths(home)] if name == "level" else [*SETTINGS[name].values]


def value_label(name: str, value: object) -> str:
    if name == "level":
        return _("the last played") if value == LAST_PLAYED else level_name(str(value))
    return str(value) if name == "theme" else _(SETTINGS[name].values[value])
