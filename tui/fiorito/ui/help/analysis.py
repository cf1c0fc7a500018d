from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from fiorito.language import N_, _
from fiorito.ui.actions import Place
from fiorito.ui.help.dialog import HelpDialog, key_tables, listed_in

_ABOUT = {
    Place.POSITION: (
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
    Place.MINES: (
        N_("Place flowers"),
        N_(
            "Make a board of your own. 3BV is the fewest clicks that clear it without flags. The "
            "grade says how hard it is from the marked cell."
        ),
        N_("Mouse: click or drag to place or remove flowers. A right click marks the first cell."),
    ),
    Place.QUIZ: (
        N_("What would you do here?"),
        N_(
            "Someone shared this position. Try a move, and the coach says whether it is right, "
            "and why. Nothing here changes your own game."
        ),
        N_("Mouse: left opens, and right flags."),
    ),
}


class AnalysisHelp(HelpDialog):
    def __init__(self, behind: Place) -> None:
        super().__init__(behind)
        self._behind = behind

    def compose(self) -> ComposeResult:
        title, about, mouse = _ABOUT[self._behind]
        with VerticalScroll(id="help", classes="card") as card:
            card.border_title = _(title)
            yield Static(Content(_(about)))
            keys = dict(self.app.keys)
            listed = listed_in(self._behind, keys)
            if self._behind == Place.POSITION:  # Digits and Enter have their own meanings there.
                listed[0] = listed[0]._replace(group_label=N_("Move"))
                keys["open"] = tuple(key for key in keys["open"] if key != "enter")
            yield from key_tables(listed, keys)
            yield Static(Content(_(mouse)))
        yield self.footer
