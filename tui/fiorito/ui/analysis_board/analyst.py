"""What is known about the position on show, for both the board and the question."""

from collections.abc import Callable
from typing import Any

from textual.content import Content

from fiorito.analysis.budget import Budget
from fiorito.analysis.solver.analysis import Analysis, Memory
from fiorito.controller.analysis_board.explaining import Conflict, examine
from fiorito.game.diagram import Diagram
from fiorito.game.position import BLANK
from fiorito.game.shape import Cell
from fiorito.ui.coach.hint import HintPages
from fiorito.ui.coach.marks import MARKS
from fiorito.ui.coach.odds import Odds
from fiorito.ui.field.cursor_screen import CursorScreen
from fiorito.ui.field.view import Mark, Marks
from fiorito.ui.parts.background import Background
from fiorito.wording.analysis_board import impossible
from fiorito.wording.pages import Page, Role

_SUPPOSED = Mark("supposed", "flag", badge="?")
_DOUBTFUL = Mark("supposed", badge="~")
_BEYOND = Mark("covered", "·", dim=True)


class Analyst:
    def __init__(self, screen: CursorScreen[Any], diagram: Diagram) -> None:
        self.hint = HintPages(Background(screen), screen.turn_to_page)
        self.odds: Odds | None = None
        self.conflict: Conflict | None = None
        self._screen, self._finding = screen, Background(screen)
        self._diagram, self._asked = diagram, False
        self._memory: Memory = {}
        self._marks: dict[Cell, Mark] = {}
        self._doubts: dict[Cell, Mark] = {}

    def follow(self, diagram: Diagram) -> None:
        if self._asked and diagram is self._diagram:
            return
        self.hint.drop()
        self._diagram, self._asked, self.odds, self.conflict = diagram, True, None, None
        self._marks = dict.fromkeys(diagram.beyond, _BEYOND)
        self._marks |= dict.fromkeys(() if diagram.trusts_flags else diagram.supposed, _SUPPOSED)
        # Under a mark's colour a blank would look like a covered cell, so it shows its 0.
        self._doubts = {
            cell: _DOUBTFUL._replace(glyph="0" * (diagram.faces[cell] == BLANK))
            for cell in diagram.doubtful
        }
        self._marks |= self._doubts
        self._finding.ask_about(
            diagram.size, lambda budget: examine(diagram, budget, self._memory), self._found
        )

    def _found(self, found: Analysis | Conflict) -> None:
        if isinstance(found, Analysis):
            self.odds = Odds(found)
        else:
            self.conflict = found
            self._marks = self._marks | dict.fromkeys(found.numbers, MARKS[Role.BROKEN])

    def explain(self, write: Callable[[Analysis, Budget], list[Page]]) -> None:
        """It does not wait for the odds, so a key that comes before them still counts."""
        diagram = self._diagram

        def pages(budget: Budget) -> list[Page]:
            found = examine(diagram, budget, self._memory)
            return write(found, budget) if isinstance(found, Analysis) else []

        self.hint.prepare(diagram.without_doubts.position, pages)

    def marks(self, with_odds: bool) -> tuple[Marks, ...]:
        if page := self.hint.marks(self._screen.app.look):
            return (self._doubts.get, page.marks.get, self._marks.get, page)
        return (self._marks.get, self.odds) if self.odds and with_odds else (self._marks.get,)

    def pages(self) -> Content:
        return self.hint.words(self._screen.app.look, self._screen.name_for("hint"))

    @property
    def trouble(self) -> str:
        """Says why the position is impossible, if it is."""
        if not self.conflict:
            return ""
        numbers, with_total, reason = self.conflict
        return impossible(self._diagram, numbers, reason if with_total or not numbers else "")
