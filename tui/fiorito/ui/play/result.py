from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from fiorito import wording
from fiorito.game.live_game import LiveGame
from fiorito.game.metrics import Score
from fiorito.language import N_, _
from fiorito.storage import records
from fiorito.ui.parts.background import Thinking
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.figures import figures
from fiorito.ui.parts.footer import KeyBar, Offer

if TYPE_CHECKING:
    from fiorito.analysis.judging import Judgement

_OFFERS = (
    Offer("new", N_("New game")),
    Offer("review", N_("Review"), 1),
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

    def __init__(self, live_game: LiveGame) -> None:
        super().__init__()
        self._game = live_game.game
        self._story = Static()
        self._offers = [o for o in _OFFERS if o.action != "undo" or self._game.undoable]

    def compose(self) -> ComposeResult:
        lost = bool(self._game.fatal)
        title = _("You lost") if lost else _("You won")
        with Vertical(id="banner", classes="-lost" if lost else "-won"):
            glyph = self.app.look.glyphs["mine"]
            heading = (f"{glyph} {title}", "bold $error" if lost else "bold $success")
            yield Static(Content.assemble(heading, "   ", self._figures()))
            yield self._story
            if lost:
                yield Static(Content.styled(self._how_far(), "$muted"))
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

    def on_mount(self) -> None:
        if not self._game.fatal:
            self._story.update(Content(self._rank() or _("You did not step on a single flower.")))
            return
        from fiorito.analysis.review import judge_last

        self._story.update(Content(_("Thinking…")))
        Thinking(self).ask(lambda budget: judge_last(self._game, budget), self._judged)

    def _judged(self, judged: "Judgement") -> None:
        from fiorito.wording.verdicts import why_lost

        self._story.update(Content(why_lost(judged, self._game.moves[-1])))
        if self._game.losses == 1 and (id := self.player.autosave.id):
            self.player.history.blame(id, judged.cause)

    def _how_far(self) -> str:
        score, share = Score.of(self._game), f"{int(100 * self._game.progress)}%"
        if not (score.solved and score.time_ms):
            return _("You cleared {share} of the field.").format(share=share)
        time = wording.clock(score.time_ms * score.bbbv // score.solved)
        message = _("You cleared {share} of the field, on course for {time}.")
        return message.format(share=share, time=time)

    def _rank(self) -> str:
        id = self.player.autosave.id
        place = id and records.rank(self.player.history.database, id)
        if place == 1:
            return _("A personal best: number 1 among your times on this level!")
        return _("Number {place} among your best times.").format(place=place) if place else ""

    async def perform(self, action: str) -> bool:
        passed_on = {offer.action for offer in self._offers} | {
            "theme",
            "palette",
            "settings",
            "copy",
            "export",
            "load",
            "practise",
        }
        if action in passed_on - {"close", "quit"}:
            self.answer(action)
            return True
        return await super().perform(action)
