from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from fiorito import wording
from fiorito.game.metrics import Score
from fiorito.game.move import Action
from fiorito.game.sitting import Sitting
from fiorito.language import N_, _
from fiorito.storage import records
from fiorito.ui.dialogs.dialog import Dialog
from fiorito.ui.widgets.figures import figures
from fiorito.ui.widgets.key_bar import KeyBar, Offer

_OFFERS = (
    Offer("new", N_("New game")),
    Offer("retry", N_("Same board"), 2),
    Offer("undo", N_("Undo"), 3),
    Offer("difficulty", N_("Difficulty"), 4),
    Offer("history", N_("History"), 7),
    Offer("close", N_("Close"), 1),
    Offer("help", N_("Help"), 6),
    Offer("quit", N_("Quit"), 5),
)


class ResultDialog(Dialog[str]):
    """A banner below the field, so that the field stays in sight. It answers with an action.

    The keys that open cells do nothing here: a player may still be pressing them.
    """

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._game = sitting.game
        self._offers = [o for o in _OFFERS if o.action != "undo" or self._game.undoable]

    def compose(self) -> ComposeResult:
        lost = bool(self._game.fatal)
        title = _("You lost") if lost else _("You won")
        with Vertical(id="banner", classes="-lost" if lost else "-won"):
            glyph = self.app.look.glyphs["mine"]
            heading = (f"{glyph} {title}", "bold $error" if lost else "bold $success")
            yield Static(Content.assemble(heading, "   ", self._figures()))
            yield Static(Content(self._story()))
        yield KeyBar(*self._offers)

    def _figures(self) -> Content:
        score = Score.of(self._game)
        pairs: dict[str, object] = {
            _("Time"): wording.exact_time(score.time_ms),
            "3BV": wording.share_of_3bv(score.solved, score.bbbv),
            "3BV/s": wording.figure(score.speed),
            _("Efficiency"): wording.figure(score.efficiency, ".0%"),
        }
        return figures(pairs)

    def _story(self) -> str:
        game = self._game
        if not game.fatal:
            return self._rank() or _("Every flower is still standing.")
        if game.moves[-1].action == Action.CHORD:
            return _("A wrong flag set off the chord.")
        return _("You stepped on a flower.")

    def _rank(self) -> str:
        id = self.player.autosave.id
        place = id and records.rank(self.player.history.database, id)
        if place == 1:
            return _("A personal best: number 1 among your times on this level!")
        return _("Number {place} among your best times.").format(place=place) if place else ""

    async def perform(self, action: str) -> bool:
        passed_on = {offer.action for offer in self._offers} | {"theme", "palette", "settings"}
        if action in passed_on - {"close", "quit"}:
            self.answer(action)
            return True
        return await super().perform(action)
