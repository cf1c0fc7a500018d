"""The menu of every command of the screen on show."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from fiorito.language import _
from fiorito.ui.actions import Scope, actions_in
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog
from fiorito.ui.terminal.capabilities import can_suspend


class Menu(Dialog[str]):
    """Every command of the screen behind, in a list that typing narrows. It answers with one."""

    SCOPES = Scope.MENU
    CSS_PATH = [DIALOG_CSS, "help.tcss"]
    AUTO_FOCUS = "Input"

    def __init__(
        self, behind: Scope, offers: Callable[[str], bool], labels: dict[str, str]
    ) -> None:
        super().__init__()
        listed = (action for action in actions_in(behind) if action.in_menu and offers(action.name))
        self._labels = {a.name: _(labels.get(a.name, a.label)) for a in listed}
        if self.app.is_web or not can_suspend():
            del self._labels["suspend"]
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(id="menu", classes="card") as card:
            card.border_title = _("All commands")
            yield Input(placeholder=_("Search for a command"), compact=True, max_length=40)
            yield self._list
        yield self.footer

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value.strip())

    def _search(self, query: str) -> None:
        """Labels that hold the very text come first, and then the looser matches."""
        labels, match = self._labels, Matcher(query).match
        exact = [name for name in labels if query.lower() in labels[name].lower()]
        exact.sort(key=lambda name: not labels[name].lower().startswith(query.lower()))
        loose = [name for name in labels if name not in exact and match(labels[name])]
        width = max(map(len, labels.values())) + 3
        self._list.set_options(Option(self._line(name, width), name) for name in exact + loose)
        if not self._list.option_count:
            self._list.add_option(Option(" " + _("No command matches."), disabled=True))
        self._list.action_first()

    def _line(self, action: str, width: int) -> Content:
        label = self._labels[action]
        if self.player.touch:  # A finger needs a taller line, and no key.
            return Content(f" {label}\n")
        return Content.assemble(f" {label:{width}}", (self.key_for(action), "bold"))

    def action_line_up(self) -> None:
        self._list.action_cursor_up()

    def action_line_down(self) -> None:
        self._list.action_cursor_down()

    def on_option_list_option_selected(self) -> None:
        self.action_run_chosen()

    def action_run_chosen(self) -> None:
        if option := self._list.highlighted_option:
            self.answer(option.id)
