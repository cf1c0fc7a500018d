"""The menu of every command of the screen on show."""

from collections.abc import Callable
from functools import cache

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from fiorito.language import LANGUAGES, N_, _, speaking
from fiorito.ui.actions import ACTIONS, Scope, actions_in
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog
from fiorito.ui.terminal.capabilities import can_suspend

_GROUPS = {
    N_(
        "Play"
    ): "new today puzzles club new_race join_race difficulty retry undo pause flag_mode load",
    N_("Learn"): (
        "hint hint_back drill_missed review lessons practise odds watch analyse analysis_board "
        "paste_picture"
    ),
    N_("Your games"): "history share challenge copy export devices",
    N_("Settings"): "settings theme help typing_help suspend close quit",
}
"""The most wanted come first. A screen's own commands stand above all of these."""
_ALSO_FOUND_BY = {
    "new": N_("restart, start, play"),
    "today": N_("daily, calendar, streak"),
    "puzzles": N_("logic, path, endless"),
    "difficulty": N_("level, size, custom, beginner, intermediate, expert, no guess"),
    "lessons": N_("learn, tutorial, course, rules, how to play"),
    "practise": N_("learn, train, practice, drills, sprint"),
    "history": N_("stats, records, best times, scores"),
    "analysis_board": N_("edit, make a level, save, position, solver"),
    "club": N_("join, friends, tables, ranking"),
    "devices": N_("link, phone, download, upload, restore, leave, delete"),
    "paste_picture": N_("picture, image, photo, clipboard"),
    "odds": N_("probability, risk"),
    "review": N_("replay, mistakes"),
    "load": N_("open, import, paste"),
    "settings": N_("options, preferences, language, keys, competition"),
    "theme": N_("colours, dark, light"),
    "quit": N_("exit, leave"),
}


@cache
def _words_for(action: str) -> str:
    """People search in either language, whichever the game is speaking."""
    words = []
    for code in LANGUAGES:
        with speaking(code):
            words += [_(ACTIONS[action].label), _(_ALSO_FOUND_BY.get(action, ""))]
    return " " + " ".join(words).lower()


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

    def _groups(self) -> dict[str, list[str]]:
        groups = {
            _(title): [name for name in names.split() if name in self._labels]
            for title, names in _GROUPS.items()
        }
        own = [name for name in self._labels if not any(name in one for one in groups.values())]
        return {"": own} | groups

    def _found(self, query: str) -> list[str]:
        """Labels that hold the very text come first, then other words, then looser matches."""
        labels, match, query = self._labels, Matcher(query).match, query.lower()
        exact = [name for name in labels if query in labels[name].lower()]
        exact.sort(key=lambda name: not labels[name].lower().startswith(query))
        meant = [name for name in labels if f" {query}" in _words_for(name)]
        return [*dict.fromkeys(exact + meant)] or [name for name in labels if match(labels[name])]

    def _search(self, query: str) -> None:
        width, options = max(map(len, self._labels.values())) + 3, list[Option]()
        for title, names in ({"": self._found(query)} if query else self._groups()).items():
            if title and names:
                heading = Content.styled("\n" * bool(options) + title, "bold $primary")
                options.append(Option(heading, disabled=True))
            options += [Option(self._line(name, width), name) for name in names]
        self._list.set_options(options)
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
