"""The verdict on a loss, and its proof drawn on the lost field."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from fiorito.analysis.budget import USUAL_WORK, Budget, OutOfBudget
from fiorito.analysis.drills.skills import skill_needed
from fiorito.analysis.judging import Judgement
from fiorito.controller.controller import Controller
from fiorito.controller.losses import Loss
from fiorito.formats.player.theme import Theme
from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.game.skill import Skill
from fiorito.language import _
from fiorito.ui.coach.hint import HintPages
from fiorito.ui.coach.marks import PageMarks
from fiorito.ui.field.ending import Ending
from fiorito.ui.field.view import DIMMED, Mark, Marks
from fiorito.ui.parts.background import Background
from fiorito.wording.moves import about_move
from fiorito.wording.pages import Page
from fiorito.wording.verdicts import why_lost

_Found: TypeAlias = tuple[Judgement, Position, list[Page], Skill | None]
_SIGNS_OF_A_GROUP = frozenset("~=o-")
"""These say nothing of the one cell, so they can stand beside its flower."""


class LossProof:
    def __init__(
        self,
        controller: Controller,
        background: Background,
        reveal: Callable[[Cell | None], None],
        closing: str,
    ) -> None:
        """The closing words get a last page, which shows the whole field."""
        self._closing = [Page((closing,))] if closing else []
        self._loss, self._history = Loss.in_hand(controller), controller.player.history
        self.pages = HintPages(background, lambda page: reveal(page.look_at))
        self._judged: Judgement | None = None
        self.missed: Skill | None = None
        """This skill would have given a safe cell, if the loss was a mistake."""
        self._guesses = controller.setup.rules.guesses
        self._before = controller.game.position
        self._drawn: tuple[Ending, PageMarks, Marks] | None = None
        background.ask(self._work_out, self._take)

    def _work_out(self, budget: Budget) -> _Found:
        game, judged, before = self._loss.game, self._loss.judge(budget), self._loss.position_before
        assert game.board
        pages = about_move(
            before, game.moves[-1].cell or 0, judged, game.board, budget, self._guesses
        )
        missed = None
        with suppress(OutOfBudget):
            missed = skill_needed(before, budget.beside(USUAL_WORK)) if judged.mistake else None
        return judged, before, pages, missed

    def _take(self, found: _Found) -> None:
        self._judged, self._before, pages, self.missed = found
        self._loss.record(self._history, self._judged)
        self.pages.show(self._before, pages and pages + self._closing)

    @property
    def verdict(self) -> str:
        if not self._judged:
            return _("Thinking…")
        return why_lost(self._judged, self._loss.game.moves[-1], self._guesses)

    def field(self, ending: Ending, theme: Theme) -> tuple[Position, tuple[Marks, ...]] | None:
        if (page := self.pages.marks(theme)) is None:
            return None

        def mark(cell: Cell) -> Mark | None:
            """Every flower shows. Those that are no part of the proof are faded."""
            own, shown = page.marks.get(cell), ending(cell)
            if cell in ending.fatal:
                return own._replace(badge="!") if own else shown
            if own and shown and cell in ending.mines and own.glyph in _SIGNS_OF_A_GROUP:
                return own._replace(glyph="mine", badge=own.glyph)
            if own or (cell in page.lit and not shown):
                return own
            return (shown or DIMMED)._replace(dim=True)

        if not self._drawn or self._drawn[:2] != (ending, page):
            self._drawn = ending, page, mark
        return self._before, (self._drawn[2],)
