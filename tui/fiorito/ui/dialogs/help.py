from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.language import N_, _
from fiorito.ui.actions import LABELS
from fiorito.ui.dialogs.dialog import Dialog
from fiorito.ui.widgets.key_bar import KeyBar, Offer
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
    ("move", "jump", "next", "open", "flag", "flag_mode", "undo", "hint", "odds"),
    ("new", "retry", "pause", "difficulty", "history", "theme", "settings", "palette", "quit"),
)


class HelpDialog(Dialog[str]):
    def compose(self) -> ComposeResult:
        with VerticalScroll(id="help", classes="card") as card:
            card.border_title = _("How to play")
            with Container(classes="columns"):
                yield Static(self._example(), id="example")
                yield Static(Content(_(_RULES)), id="rules")
            with Container(classes="columns"):
                for column, most in zip(_KEYS, (3, 1), strict=True):
                    yield Static(self._keys(column, most), classes="keys")
            yield Static(Content(_(_MOUSE)))
        yield KeyBar(Offer("close", N_("Close")), Offer("quit", N_("Quit")))

    def _example(self) -> Content:
        flag = self.app.look.glyphs["flag"]
        cells = {
            "1": ("1 ", "bold $number-1 on $open"),
            "F": (f"{flag} ", "$flag on $covered"),
        }
        return Content("\n").join(Content.assemble(*map(cells.__getitem__, r)) for r in _EXAMPLE)

    def _keys(self, column: tuple[str, ...], most: int) -> Content:
        keys = {action: key_label(self.player.keys, action, most) for action in column}
        width = max(map(len, keys.values()))
        return Content("\n").join(
            Content.assemble((keys[action].rjust(width), "bold $accent"), "  ", _(LABELS[action]))
            for action in column
        )

    def action_help(self) -> None:
        self.answer(None)
