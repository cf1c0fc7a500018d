"""The end of a game: the flowers coming out, and what is said about it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual.content import Content

from fiorito import wording
from fiorito.game.metrics import Score
from fiorito.language import _
from fiorito.storage import records
from fiorito.ui.field.ending import Ending
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.figures import figures

if TYPE_CHECKING:
    from fiorito.analysis.judging import Judgement

_FRAMES, _SECONDS_A_FRAME = 7, 0.05


class Result:
    """It is shown below the field, which stays in sight.

    While it is on show the keys that open cells do nothing, as a player may still be pressing them.
    """

    def __init__(self, screen: FieldScreen[Any], by_coach: bool) -> None:
        self._screen, self._game, self._by_coach = screen, screen.controller.game, by_coach
        self.moves, self.on_show = len(self._game.moves), True
        self.ending = self._whole_ending = Ending.of(self._game)
        self._score, self._judging = Score.of(self._game), Background(screen)
        self._judged: Judgement | None = None
        player = screen.player
        self._rank = player.autosave.id and records.rank(
            player.history.database, player.autosave.id
        )
        self._frame = 0
        self._timer = screen.set_interval(_SECONDS_A_FRAME, self._next_frame)
        animated = player.settings.animations and screen.app.animation_level != "none"
        if animated and self._game.level.mines:
            self._spread()
        else:
            self._timer.stop()
        if self._game.fatal:
            from fiorito.analysis.review import judge_last

            # The game is copied for the thread, since an undo may change it meanwhile.
            lost = self._game.until(self.moves)
            self._judging.ask(lambda budget: judge_last(lost, budget), self._take_judgement)

    def stop(self) -> None:
        self._timer.stop()
        self._judging.cancel()

    def _spread(self) -> None:
        ring = max(map(len, self._screen.field.in_view)) / _FRAMES
        self.ending = replace(self._whole_ending, radius=self._frame * ring, ring=ring)

    def _next_frame(self) -> None:
        self._frame += 1
        if self._frame < _FRAMES:
            self._spread()
        else:
            self._timer.stop()
            self.ending = self._whole_ending
        self._screen.redraw()

    def _take_judgement(self, judged: "Judgement") -> None:
        self._judged = judged
        self._screen.controller.blame(judged.cause)

    @property
    def tone(self) -> str:
        return "" if not self.on_show else "-lost" if self._game.fatal else "-won"

    def words(self) -> Content | str:
        if not self.on_show:
            return ""
        lost, score = bool(self._game.fatal), self._score
        titles = (_("The coach won"), _("The coach lost"))
        title = (titles if self._by_coach else (_("You won"), _("You lost")))[lost]
        glyph = self._screen.app.look.glyphs["mine"]
        heading = (f"{glyph} {title}", "bold $error" if lost else "bold $success")
        pairs: dict[str, object] = {
            _("Time"): wording.exact_time(score.time_ms),
            "3BV": wording.share_of_3bv(score.solved, score.bbbv),
            "3BV/s": wording.figure(score.speed),
            _("Efficiency"): wording.figure(score.efficiency, ".0%"),
        }
        lines = [Content.assemble(heading, "   ", figures(pairs)), Content(self._story())]
        if lost and not self._by_coach:
            lines.append(Content.styled(self._how_far(), "$muted"))
        return Content("\n").join(lines)

    def _story(self) -> str:
        game = self._game
        if self._by_coach:
            if game.fatal:
                return _("The coach had to guess, and met a flower. This is no loss of yours.")
            return _("This game sets no record.")
        if self._judged:
            from fiorito.wording.verdicts import why_lost

            return why_lost(self._judged, game.moves[-1])
        if game.fatal:
            return _("Thinking…")
        if self._rank == 1:
            return _("A personal best: number 1 among your times on this level!")
        if self._rank:
            return _("Number {place} among your best times.").format(place=self._rank)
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
