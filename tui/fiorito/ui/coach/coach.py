"""The hint and the odds that are on show for one field."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.content import Content

from fiorito.analysis.budget import Budget
from fiorito.analysis.referee import Fate, forecast
from fiorito.analysis.solver.analysis import Memory, analyse
from fiorito.game.position import Position
from fiorito.game.rules import Guesses
from fiorito.game.shape import Cell
from fiorito.language import _
from fiorito.ui.coach.hint import HintPages
from fiorito.ui.coach.odds import Odds, legend
from fiorito.ui.field.screen import FieldScreen
from fiorito.ui.field.view import Marks
from fiorito.ui.parts.background import Background
from fiorito.wording.pages import Page


class Coach:
    """The hint and the odds for one field. Both hold only for the position last followed."""

    def __init__(
        self,
        screen: FieldScreen[Any],
        page_turned: Callable[[Page], object],
        rule: Guesses = Guesses.CHANCE,
    ) -> None:
        """The rule is the one that will decide the next guess, so a review has none."""
        self.hint = HintPages(Background(screen), page_turned, rule)
        self._screen, self._rule, self.odds_on = screen, rule, False
        self._finding_odds = Background(screen)
        self._memory: Memory = {}
        self._asked: Position | None = None
        self._odds: Odds | None = None

    def follow(self, position: Position | None) -> None:
        """Notes the position now on show. With None, there is nothing to coach."""
        self.hint.follow(position)
        if position is None or not self.odds_on:
            self._finding_odds.cancel()
            self._asked = self._odds = None
        elif position != self._asked or position.undone != self._asked.undone:
            self._asked, self._odds = position, None
            self._finding_odds.ask(partial(self._find_odds, position), self._found_odds)

    def toggle_odds(self) -> None:
        self.hint.drop()
        self.odds_on = not self.odds_on

    def _find_odds(self, position: Position, budget: Budget) -> Odds:
        analysis = analyse(position, budget, self._memory)
        return Odds(analysis, forecast(analysis, self._rule, budget))

    def _found_odds(self, odds: Odds) -> None:
        self._odds = odds

    @property
    def marks(self) -> tuple[Marks, ...]:
        # A reason's signs would be lost among the odds, so it has the field to itself.
        if marks := self.hint.marks(self._screen.app.look):
            return (marks,)
        return (self._odds,) if self._odds else ()

    @property
    def words(self) -> Content:
        screen = self._screen
        if self._asked and not self.hint.begun:
            wrong_flag = bool(self._odds and self._odds.shows_a_wrong_flag)
            fates = self._odds.fates if self._odds else {Fate.LUCK}
            width = screen.field.cell_size.width
            return legend(screen.app.look, width, wrong_flag, Fate.LUCK in fates, fates)
        return self.hint.words(screen.app.look, screen.name_for("hint"))

    def risk_at(self, cell: Cell | None) -> str:
        """The exact figure for a cell, while the odds are on."""
        if self._finding_odds.busy:
            return _("Thinking…")
        return self._odds.risk_at(cell) if self._odds else ""
