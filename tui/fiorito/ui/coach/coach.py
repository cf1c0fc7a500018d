"""Hints and odds on a screen with a field. It is loaded when first asked for."""

from typing import TYPE_CHECKING, Any

from fiorito import wording
from fiorito.analysis.solver.analysis import Analysis, Memory, analyse
from fiorito.game.position import Position
from fiorito.game.size import Cell
from fiorito.language import _
from fiorito.ui.coach import marks as overlays
from fiorito.ui.coach.pages import Hinting, Page
from fiorito.ui.field.cell_art import Overlay
from fiorito.ui.parts.background import Thinking

if TYPE_CHECKING:
    from fiorito.ui.field.screen import FieldScreen


class Coach:
    def __init__(self, screen: "FieldScreen[Any]") -> None:
        self._screen, self._field = screen, screen.field
        self.hint = Hinting(Thinking(screen), self._turned)
        self.odds_on = False
        self._weighing = Thinking(screen)
        self._memory: Memory = {}
        self._asked: Position | None = None
        self._analysis: Analysis | None = None
        self._attention: Cell | None = None
        for moving in ("cursor", "pointer"):
            screen.watch(self._field, moving, self._attend, init=False)

    @property
    def words(self) -> str:
        return self.hint.words(wording.key_label(self._screen.player.keys, "hint"))

    def overlay(self, position: Position | None) -> Overlay | None:
        """The marks for the position now on show. With None, the field is hidden or over."""
        if position is None or not self.odds_on:
            self._weighing.cancel()
            self._asked = self._analysis = None
        elif position != self._asked:
            self._asked, self._analysis = position, None
            self._weighing.ask(
                lambda budget: analyse(position, budget, self._memory), self._weighed
            )
        self._attend(self._attention)
        if position is None:
            self.hint.drop()
            return None
        self.hint.follow(position)
        # A reason's signs would be lost among the odds, so it has the field to itself.
        if marks := self.hint.page.marks:
            return marks.get
        if self._analysis is None:
            return None
        return overlays.odds(self._analysis, lambda: self._field.cell_size.width)

    def _weighed(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._screen.show()

    def _turned(self, page: Page) -> None:
        if page.look_at is not None:
            (self._screen.point_at if page.point else self._field.reveal)(page.look_at)
        self._screen.show()
        self._screen.say(self.words)

    def _attend(self, cell: Cell | None) -> None:
        """The exact figure, for whichever of the cursor and the pointer moved last."""
        self._attention = cell = self._field.cursor if cell is None else cell
        analysis, text = self._analysis, _("Thinking…") if self._weighing.busy else ""
        if analysis and cell is not None and cell < len(analysis.chances):
            chance = analysis.chances[cell]
            if chance in (0, 1):
                text = _("Certainly a flower") if chance else _("Certainly safe")
            elif chance:
                message = _("Risk {risk}") if analysis.exact else _("Estimated risk {risk}")
                text = message.format(risk=wording.chance(chance))
        self._screen.status.heading.aside = text
