"""The help for playing, for a review, for a puzzle and for the analysis board."""

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.language import N_, _
from fiorito.ui.actions import Scope, UiAction, actions_in
from fiorito.ui.keymap import Keys, group_label
from fiorito.ui.parts.dialog import DIALOG_CSS, Dialog, is_touched

_RULES = N_(
    "Open every cell that hides no flower. A number tells how many of the eight cells around it "
    "hide one, and your first cell is always safe. Here each 1 touches just one "
    "covered cell: that is a flower, so flag it. Opening a number that has all its flags opens "
    "the rest around it: a chord."
)
_EXAMPLE = ("111", "1F1", "111")
_MOUSE = N_(
    "Mouse: left opens or chords, right or ctrl+click flags, middle or both buttons chord. "
    "With one button, click Flag in the footer."
)
_TOUCH = N_("Touch: a tap opens or chords, a long press flags, and a drag scrolls.")
_MENU = N_("The menu has every command that has no button.")
_BY_TOUCH = {
    Scope.POSITION: N_(
        "A tap selects a cell. Another opens it, or counts its number up. A long press flags or "
        "covers. Every edge is a wall, until you say that the field goes on there."
    )
}
_ABOUT_REVIEW = N_(
    "The field is shown just before the move under the cursor. On the timeline, which you can "
    "click, ? is a forced guess and ! a mistake. Luck is the chance of surviving all your guesses. "
    "3BV is the fewest clicks without chords."
)
_ABOUT = {
    Scope.POSITION: (
        N_("Analysis board"),
        N_(
            "Type digits along a row, and the cursor moves on. Enter begins the next row, and "
            "Backspace goes back. Every edge is a wall, until you say that the field goes on there."
        ),
        N_(
            "Mouse: drag to open cells, or from an open cell to cover them. A click on a number "
            "counts it up. The right button flags, or covers."
        ),
    ),
    Scope.MINES: (
        N_("Place flowers"),
        N_(
            "Make a board of your own. 3BV is the fewest clicks that clear it without flags. The "
            "grade says how hard it is from the marked cell."
        ),
        N_("Mouse: click or drag to place or remove flowers. A right click marks the first cell."),
    ),
    Scope.PUZZLE: (
        N_("Puzzles"),
        N_(
            "Open every safe cell. A move that the clues do not prove is turned back, as a slip. "
            "A dash is a silent cell, with no number. The counts around the field are for a row, "
            "a column, or the bed of cells with that letter. Point at a clue to light its cells."
        ),
        N_("Mouse: left opens, and right flags."),
    ),
    Scope.QUIZ: (
        N_("What would you do here?"),
        N_(
            "Someone shared this position. Try a move, and the coach says whether it is right, "
            "and why. Nothing here changes your own game."
        ),
        N_("Mouse: left opens, and right flags."),
    ),
}


def listed_in(scope: Scope, keys: Keys) -> list[UiAction]:
    return [
        action for action in actions_in(scope) if action.in_help and group_label(keys, action.name)
    ]


def _rows(actions: list[UiAction], keys: Keys, most: int) -> list[tuple[str, str]]:
    return [
        (group_label(keys, action.name, most), _(action.group_label or action.label))
        for action in actions
    ]


def _table(rows: list[tuple[str, str]]) -> Content:
    width = max((len(keys) for keys, _label in rows), default=0)
    return Content("\n").join(
        Content.assemble((keys.rjust(width), "bold $accent"), "  ", label) for keys, label in rows
    )


def key_tables(listed: list[UiAction], keys: Keys) -> ComposeResult:
    """The style sheet shows either the two columns or the one, by the screen's width."""
    half = (len(listed) + 1) // 2
    with Container(classes="columns", id="two-tables"):
        yield Static(_table(_rows(listed[:half], keys, most=3)), classes="keys")
        yield Static(_table(_rows(listed[half:], keys, most=1)), classes="keys")
    yield Static(_table(_rows(listed, keys, most=1)), id="one-table")


class HelpDialog(Dialog[str]):
    SCOPES = Scope.HELP
    CSS_PATH = [DIALOG_CSS, "help.tcss"]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]

    def __init__(self, behind: Scope) -> None:
        super().__init__()
        self._behind: Scope = behind if behind in (Scope.DRILL, Scope.RACING) else Scope.PLAY

    def offers(self, action: str) -> bool:
        return action != "start_lessons" or self._behind == Scope.PLAY

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="help", classes="card") as card:
            card.border_title = _("How to play")
            with Container(classes="columns"):
                yield Static(self._example(), id="example")
                yield Static(Content(_(_RULES)), id="rules")
            if is_touched(self):
                yield Static(Content.styled(_(_TOUCH), "bold"), id="touch")
            else:
                yield from key_tables(listed_in(self._behind, self.app.keys), self.app.keys)
                yield Static(Content(_(_MOUSE)))
        yield self.footer

    def action_start_lessons(self) -> None:
        self.answer("lessons" if self.offers("start_lessons") else None)

    def _example(self) -> Content:
        flag = self.app.look.glyphs["flag"]
        cells = {
            "1": ("1 ", "bold $number-1 on $open"),
            "F": (f"{flag} ", "$flag on $covered"),
        }
        return Content("\n").join(Content.assemble(*map(cells.__getitem__, r)) for r in _EXAMPLE)

    action_close_help = Dialog.action_close


class ReviewHelp(Dialog[None]):
    SCOPES = Scope.HELP
    CSS_PATH = [DIALOG_CSS, "help.tcss"]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="card") as card:
            card.border_title = _("Review")
            yield Static(Content(_(_ABOUT_REVIEW)))
            rows = _rows(listed_in(Scope.REVIEW, self.app.keys), self.app.keys, most=2)
            rows.insert(2, ("0-9", _("To that tenth of the time")))
            yield Static(Content(_(_MENU)) if is_touched(self) else _table(rows))
        yield self.footer

    def offers(self, action: str) -> bool:
        return action in ("close", "palette")

    action_close_help = action_start_lessons = Dialog.action_close


class ScreenHelp(HelpDialog):
    def __init__(self, behind: Scope) -> None:
        super().__init__(behind)
        self._behind = behind

    def compose(self) -> ComposeResult:
        title, about, mouse = _ABOUT[self._behind]
        with VerticalScroll(id="help", classes="card") as card:
            card.border_title = _(title)
            if is_touched(self):
                yield Static(Content(f"{_(_BY_TOUCH.get(self._behind, about))} {_(_MENU)}"))
            else:
                yield from (Static(Content(_(about))), *self._keys(), Static(Content(_(mouse))))
        yield self.footer

    def _keys(self) -> ComposeResult:
        keys = dict(self.app.keys)
        listed = listed_in(self._behind, keys)
        if self._behind == Scope.POSITION:  # Digits and Enter have their own meanings there.
            listed[0] = listed[0]._replace(group_label=N_("Move"))
            keys["open"] = tuple(key for key in keys["open"] if key != "enter")
        return key_tables(listed, keys)
