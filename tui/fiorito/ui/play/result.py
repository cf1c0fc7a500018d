"""The end of a game: the flowers coming out, and what is said about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.content import Content

from fiorito import wording
from fiorito.analysis.grading.grade import grade_of_game
from fiorito.controller.controller import Controller
from fiorito.formats.player.theme import Theme
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.ui.field.ending import Ending
from fiorito.ui.field.view import Marks
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.notice import naming
from fiorito.ui.parts.screen import BaseScreen
from fiorito.ui.play import summing_up
from fiorito.ui.play.summing_up import Outcome
from fiorito.wording import skills

if TYPE_CHECKING:
    from fiorito.ui.coach.hint import HintPages

_FRAMES, _SECONDS_A_FRAME = 7, 0.05


class ShownResult:
    """It is shown near the field, which stays in sight.

    While it is on show the keys that open cells do nothing, as a player may still be pressing them.
    """

    def __init__(
        self,
        controller: Controller,
        screen: BaseScreen[Any],
        by_coach: bool,
        cells_across: int,
        reveal: Callable[[Cell | None], None],
    ) -> None:
        """The flowers come out over `cells_across` cells, or all at once if that is 0."""
        self._game, self.outcome = controller.game, Outcome.of(controller, by_coach)
        self._screen = screen
        self.moves, self.on_show = len(self._game.moves), True
        self.bare = controller.player.settings.competition
        """Only the figures are shown, until the player asks why the game was lost."""
        self.ending = self._whole_ending = Ending.of(self._game)
        self._frame, self._ring = 0, cells_across / _FRAMES
        background = Background(screen)
        self._timer = background.every(_SECONDS_A_FRAME, self._next_frame)
        self._next_frame()
        # A Background runs one job at a time, and a loss needs this one for its proof.
        self._grading = Background(screen)
        if not (self._game.fatal or self._game.level.grade):
            self._grading.ask(partial(grade_of_game, self._game), self.outcome.news.take_grade)
        player, setup = controller.player, controller.setup
        if (visitor := player.visitor) and visitor.name and not setup.practice:
            started = player.history.started_ms(player.autosave.id)
            paused = self.outcome.paused and not (self._game.fatal or self._game.assisted)
            place = partial(visitor.place_after, setup, started, paused)
            Background(screen).start(lambda _budget: place(), self.outcome.news.take_place)
        self._loss = None
        if self._game.fatal:
            from fiorito.ui.play.loss_proof import LossProof

            closing = "" if by_coach else summing_up.how_far(self.outcome)
            self._loss = LossProof(controller, background, reveal, closing)

    @property
    def proof(self) -> "HintPages | None":
        return self._loss.pages if self._loss and self._loss.pages.page else None

    @property
    def missed(self) -> Skill | None:
        return self._loss.missed if self._loss and not self.outcome.by_coach else None

    def field(self, theme: Theme) -> tuple[Position, tuple[Marks, ...]]:
        """A loss shows its proof first, and the whole field once the result is closed."""
        explained = self.on_show and not self.bare
        drawn = self._loss.field(self.ending, theme) if self._loss and explained else None
        return drawn or (self.ending.position, (self.ending,))

    def stop(self) -> None:
        """The judging goes on, since the statistics need it whatever the player does next."""
        self._grading.cancel()
        self._timer.stop()

    def _next_frame(self) -> None:
        self.ending = self._whole_ending
        if self._frame < _FRAMES and self._ring and self._game.level.mines:
            self.ending = replace(self.ending, radius=self._frame * self._ring, ring=self._ring)
            self._frame += 1
        else:
            self._timer.stop()

    def words(self, theme: Theme, message: str = "") -> Content | str:
        """Gives the result in a few lines. A win that has more room gets a WinPanel instead.

        After a loss, a message takes the verdict's place.
        """
        if not self.on_show:
            return ""
        outcome = self.outcome
        title = summing_up.title(outcome, theme.glyphs["mine"])
        if self.bare:
            news = message or ("" if self._loss else summing_up.story_of_win(outcome))
            lines = [Content.assemble(title, "  ", news), summing_up.for_competition(outcome)]
            return Content("\n").join(filter(None, [*lines, outcome.news.place]))
        if not self._loss:
            time = (wording.exact_time(outcome.score.time_ms), "bold $accent")
            first = Content.assemble(title, "  ", time, "  ", summing_up.story_of_win(outcome))
            measures = summing_up.measures_in_a_line(outcome.score)
            return Content("\n").join(filter(None, [first, measures, outcome.news.lines]))
        story = _("The coach had to guess, and met a flower. This is no loss of yours.")
        name_for, has_keys = self._screen.name_for, not self._screen.player.touch
        if not outcome.by_coach:
            undo = _("Press {key} to undo.").format(key=name_for("undo")) * has_keys
            story = f"{self._loss.verdict} {undo}".strip()
        lines = [Content.assemble(title, "  ", message or story)]
        if self.missed and not message:
            offer = _("The skill that you needed: {skill}.").format(skill=skills.name(self.missed))
            drill = naming(" " + _("{key} drills it."), name_for("practise"))
            lines[0] += Content.assemble(" ", offer, drill if has_keys else "")
        if self.proof:
            lines.append(self.proof.words(theme, name_for("hint")))
        elif not outcome.by_coach:
            lines.append(Content.styled(summing_up.how_far(outcome), "$muted"))
        return Content("\n").join(filter(None, [*lines, outcome.news.place]))
