from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.language import N_, _
from fiorito.storage.keys import Keys
from fiorito.ui.actions import LABELS
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.footer import KeyBar, Offer
from fiorito.wording import key_label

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
_KEYS = (
    (
        "move",
        "jump",
        "next",
        "open",
        "flag",
        "flag_mode",
        "undo",
        "hint",
        "odds",
        "review",
        "practise",
    ),
    (
        "new",
        "retry",
        "pause",
        "difficulty",
        "history",
        "load",
        "copy",
        "theme",
        "settings",
        "palette",
        "quit",
    ),
)
_REVIEW_KEYS = {
    "sideways": N_("One move back or on"),
    "down": N_("Ten moves on"),
    "edge_right": N_("To the end"),
    "0-9": N_("To that tenth of the time"),
    "open": N_("Watch, or stop"),
    "speed": N_("Slower, faster"),
    "mistakes": N_("The previous or the next mistake"),
    "next": N_("The next hesitation"),
    "hint": N_("More of the reason, or a hint"),
    "odds": LABELS["odds"],
    "retry": N_("Try again from here"),
    "history": N_("The summary, on a narrow screen"),
    "export": LABELS["export"],
    "copy": LABELS["copy"],
}
_ABOUT_REVIEW = N_(
    "The field is shown just before the move under the cursor. On the timeline, which you can "
    "click, ? is a forced guess and ! a mistake. Luck is the chance of surviving all your guesses."
)


def _table(bound: Keys, labels: dict[str, str], most: int) -> Content:
    keys = {action: key_label(bound, action, most) for action in labels}
    width = max(map(len, keys.values()))
    return Content("\n").join(
        Content.assemble((keys[action].rjust(width), "bold $accent"), "  ", _(label))
        for action, label in labels.items()
    )


class HelpDialog(Dialog[str]):
    ENTER = "lessons"

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="help", classes="card") as card:
            card.border_title = _("How to play")
            with Container(classes="columns"):
                yield Static(self._example(), id="example")
                yield Static(Content(_(_RULES)), id="rules")
            with Container(classes="columns"):
                for column, most in zip(_KEYS, (3, 1), strict=True):
                    labels = {action: LABELS[action] for action in column}
                    yield Static(_table(self.player.keys, labels, most), classes="keys")
            yield Static(Content(_(_MOUSE)))
        lessons = Offer("enter", N_("Lessons"), clicked="lessons")
        yield KeyBar(lessons, Offer("close", N_("Close")), Offer("quit", N_("Quit")))

    def action_lessons(self) -> None:
        self.answer("lessons")

    def _example(self) -> Content:
        flag = self.app.look.glyphs["flag"]
        cells = {
            "1": ("1 ", "bold $number-1 on $open"),
            "F": (f"{flag} ", "$flag on $covered"),
        }
        return Content("\n").join(Content.assemble(*map(cells.__getitem__, r)) for r in _EXAMPLE)

    def action_help(self) -> None:
        self.answer(None)


class ReviewHelp(Dialog[None]):
    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="card") as card:
            card.border_title = _("Review")
            yield Static(Content(_(_ABOUT_REVIEW)))
            yield Static(_table(self.player.keys, _REVIEW_KEYS, 3), classes="-spaced")
        yield KeyBar(Offer("close", N_("Close")))

    action_help = Dialog.action_close
