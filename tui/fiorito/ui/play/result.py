"""The end of a game: the flowers coming out, and what is said about it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.content import Content

from fiorito import wording
from fiorito.controller.controller import Controller
from fiorito.formats.theme import Theme
from fiorito.game.metrics import Score
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.language import _
from fiorito.storage import records
from fiorito.ui.field.ending import Ending
from fiorito.ui.field.view import Marks
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.figures import figures

if TYPE_CHECKING:
    from fiorito.ui.coach.hint import HintPages

_FRAMES, _SECONDS_A_FRAME = 7, 0.05


class Result:
    """It is shown below the field, which stays in sight.

    While it is on show the keys that open cells do nothing, as a player may still be pressing them.
    """

    def __init__(
        self,
        controller: Controller,
        background: Background,
        by_coach: bool,
        cells_across: int,
        reveal: Callable[[Cell | None], None],
    ) -> None:
        """The flowers come out over `cells_across` cells, or all at once if that is 0."""
        self._game, self._by_coach = controller.game, by_coach
        self._own_losses = self._game.losses - controller.setup.coach_lost
        self.moves, self.on_show = len(self._game.moves), True
        self.ending = self._whole_ending = Ending.of(self._game)
        self._score = Score.of(self._game)
        id = controller.player.autosave.id
        self._rank = id and records.rank(controller.player.history.database, id)
        self._frame, self._ring = 0, cells_across / _FRAMES
        self._timer = background.every(_SECONDS_A_FRAME, self._next_frame)
        self._next_frame()
        self._loss = None
        if self._game.fatal:
            from fiorito.ui.play.loss_proof import LossProof

            closing = "" if by_coach else self._how_far()
            self._loss = LossProof(controller, background, reveal, closing)

    @property
    def proof(self) -> "HintPages | None":
        return self._loss.pages if self._loss and self._loss.pages.page else None

    def field(self, theme: Theme) -> tuple[Position, tuple[Marks, ...]]:
        """A loss shows its proof first, and the whole field once the result is closed."""
        drawn = self._loss.field(self.ending, theme) if self._loss and self.on_show else None
        return drawn or (self.ending.position, (self.ending,))

    def stop(self) -> None:
        """The judging goes on, since the statistics need it whatever the player does next."""
        self._timer.stop()

    def _next_frame(self) -> None:
        self.ending = self._whole_ending
        if self._frame < _FRAMES and self._ring and self._game.level.mines:
            self.ending = replace(self.ending, radius=self._frame * self._ring, ring=self._ring)
            self._frame += 1
        else:
            self._timer.stop()

    @property
    def tone(self) -> str:
        return "" if not self.on_show else "-lost" if self._game.fatal else "-won"

    def words(self, theme: Theme, key_for: Callable[[str], str]) -> Content | str:
        if not self.on_show:
            return ""
        lost, score = bool(self._game.fatal), self._score
        titles = (_("The coach won"), _("The coach lost"))
        title = (titles if self._by_coach else (_("You won"), _("You lost")))[lost]
        heading = (f"{theme.glyphs['mine']} {title}", "bold $error" if lost else "bold $success")
        pairs: dict[str, object] = {
            _("Time"): wording.exact_time(score.time_ms),
            "3BV": wording.share_of_3bv(score.solved, score.bbbv),
            "3BV/s": wording.figure(score.speed),
            _("Efficiency"): wording.figure(score.efficiency, ".0%"),
        }
        lines = [Content.assemble(heading, "   ", figures(pairs)), Content(self._story())]
        if lost and self._game.undoable and not self._by_coach:
            lines[-1] += " " + _("Press {key} to undo.").format(key=key_for("undo"))
        if self.proof:
            lines.append(self.proof.words(theme, key_for("hint")))
        elif lost and not self._by_coach:
            lines.append(Content.styled(self._how_far(), "$muted"))
        return Content("\n").join(lines)

    def _story(self) -> str:
        game = self._game
        if self._by_coach:
            if game.fatal:
                return _("The coach had to guess, and met a flower. This is no loss of yours.")
            return _("This game sets no record.")
        if self._loss:
            return self._loss.verdict
        if self._rank == 1:
            return _("A personal best: number 1 among your times on this level!")
        if self._rank:
            return _("Number {place} among your best times.").format(place=self._rank)
        if self._game.losses and not self._own_losses:
            return _("This game sets no record.")
        if game.losses:
            return _("You stepped on a flower on the way, and undid it. This game sets no record.")
        return _("You did not step on a single flower.")

    def _how_far(self) -> str:
        score, share = self._score, f"{int(100 * self._game.progress)}%"
        if not (score.solved and score.time_ms):
            return _("You cleared {share} of the field.").format(share=share)
        time = wording.clock(score.time_ms * score.bbbv // score.solved)
        message = _("You cleared {share} of the field, on course for {time}.")
        return message.format(share=share, time=time)
