from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fiorito import language
from fiorito.game.errors import FioritoError
from fiorito.language import N_, _
from fiorito.storage import keys, levels
from fiorito.storage import themes as theme_files
from fiorito.storage.keys import DEFAULT_KEYS
from fiorito.storage.settings import CHOICES, LAST_PLAYED, Settings
from fiorito.ui.actions import LABELS
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.footer import KeyBar, Offer
from fiorito.ui.terminal import themes
from fiorito.wording import key_label, level_name

_SETTINGS = {
    "theme": N_("Theme"),
    "language": N_("Language"),
    "level": N_("Level at start"),
    "start": N_("First cell"),
    "no_guess": N_("Boards that need no guess"),
    "question_marks": N_("Question marks"),
    "win_needs_flags": N_("Win needs flags"),
    "wrap_cursor": N_("Cursor wraps around"),
    "cell_size": N_("Cell size"),
    "animations": N_("Animations"),
    "second_press": N_("Confirm with a second press"),
    "pause_on_blur": N_("Pause when focus is lost"),
}
_VALUES: dict[object, str] = {
    True: N_("yes"),
    False: N_("no"),
    LAST_PLAYED: N_("the last played"),
    "opening": N_("starts an opening"),
    "safe": N_("is only safe"),
    "auto": N_("automatic"),
    "en": "English",
    "it": "Italiano",
    "small": N_("small"),
    "medium": N_("medium"),
    "large": N_("large"),
}
_KEY = "key:"


class SettingsDialog(Dialog[Settings]):
    """Every change is saved as it is made. It answers with the settings as they were before."""

    def __init__(self) -> None:
        super().__init__()
        self._list, self._note = OptionList(compact=True), Static(id="verdict")
        self._listening = False

    def compose(self) -> ComposeResult:
        self._before = self.player.settings
        with Vertical(id="settings", classes="card"):
            yield from (self._list, self._note)
        yield KeyBar(
            Offer("enter", N_("Change"), clicked="open"),
            Offer("delete", N_("Back to the default"), 1),
            Offer("close", N_("Close")),
        )

    def on_mount(self) -> None:
        heading = Option("", "keys", disabled=True)
        options = [Option("", name) for name in [*_SETTINGS, *(_KEY + key for key in DEFAULT_KEYS)]]
        self._list.add_options([*options[: len(_SETTINGS)], heading, *options[len(_SETTINGS) :]])
        self._list.highlighted = 0
        self._show()

    @property
    def _chosen(self) -> str:
        option = self._list.highlighted_option
        return (option and option.id) or ""

    def _show(self, note: str = "") -> None:
        self.query_one("#settings").border_title = _("Settings")
        self._list.replace_option_prompt("keys", Content.styled("\n " + _("Keys"), "bold $primary"))
        for name, label in _SETTINGS.items():
            self._write(name, _(label), self._value(name))
        for action in DEFAULT_KEYS:
            self._write(_KEY + action, _(LABELS[action]), key_label(self.player.keys, action, 4))
        path = self.player.settings_file.path
        where = str(path) if path and self.player.home.may_name_paths else ""
        self._note.update(Content(self.player.take_remarks() or note or where))

    def _write(self, id: str, label: str, value: str) -> None:
        room = max(min(self.app.size.width - 22, 38), 1)
        name = Content(f" {label}").truncate(room, ellipsis=True, pad=True)
        line = Content.assemble(name, " ", (value, "bold"))
        self._list.replace_option_prompt(id, line)

    def _value(self, name: str) -> str:
        value = getattr(self.player.settings, name)
        if name == "theme":
            return self.app.look.name
        if name == "level" and value != LAST_PLAYED:
            return level_name(value)
        return _(_VALUES[value])

    async def take_key(self, key: str) -> bool:
        if self._listening:
            self._listening = False
            self._show("" if key == "escape" else self._bind(self._chosen.removeprefix(_KEY), key))
            return True
        # Taken here, since the list's own bindings would let a later key overtake them.
        moves = {"pageup": "page_up", "pagedown": "page_down", "home": "first", "end": "last"}
        action = key if key in ("up", "down") else self.action_for(key)
        if move := moves.get(key) or {"up": "cursor_up", "down": "cursor_down"}.get(action):
            await self._list.run_action(move)
            return True
        return await self.perform("open" if key == "enter" else action)

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        self._listening = self._chosen.startswith(_KEY)
        if self._listening:
            self._show(_("Press the new key, or escape to keep this one."))
        else:
            self._turn(1)

    def action_right(self) -> None:
        self._turn(1)

    def action_left(self) -> None:
        self._turn(-1)

    def action_delete(self) -> None:
        name = self._chosen.removeprefix(_KEY)
        if self._chosen in _SETTINGS:
            self._set(name, getattr(Settings(), name))
        else:
            self._show(self._bind(name, *DEFAULT_KEYS[name]))

    def _turn(self, step: int) -> None:
        name, home = self._chosen, self.player.home
        if name not in _SETTINGS:
            return
        listed = {"theme": [*theme_files.paths(home)], "level": [LAST_PLAYED, *levels.paths(home)]}
        values: list[object] = [*(listed.get(name) or CHOICES.get(name) or (False, True))]
        now = self.app.look.name if name == "theme" else getattr(self.player.settings, name)
        place = values.index(now) if now in values else 0
        for turn in range(1, len(values) + 1):
            if self._set(name, values[(place + turn * step) % len(values)]):
                return

    def _set(self, name: str, value: object) -> bool:
        if name == "theme":
            try:
                self.app.wear(themes.find(self.player.home, str(value)))
            except FioritoError as error:
                self.player.remarks.append(str(error))
                return False
        elif name == "language":
            language.speak(str(value))
            self.query_one(KeyBar).refresh()
        self.player.settings_file.change(**{name: value})
        self._show()
        return True

    def _bind(self, action: str, *wanted: str) -> str:
        """Gives the keys to the action, and says what came of it."""
        bound, note = dict(self.player.keys), ""
        for key in wanted:
            if keys.spelled(key) != key:
                return _("That key cannot be used.")
            for other in [other for other in bound if key in bound[other] and other != action]:
                names = {"key": key, "action": _(LABELS[other])}
                if len(bound[other]) == 1 and other not in keys.YIELDING:
                    return _('{key} is the only key for "{action}": change that first.').format(
                        **names
                    )
                bound[other] = tuple(kept for kept in bound[other] if kept != key)
                note = _('{key} no longer does "{action}".').format(**names)
        self.player.settings_file.change(keys=bound | {action: wanted})
        self.query_one(KeyBar).refresh()
        return note

    def action_close(self) -> None:
        self.answer(self._before)

    action_settings = action_close
