"""The counts of clicks that a game is measured against."""

from typing import Any

from fiorito.analysis.budget import Budget
from fiorito.analysis.clicks.par import par
from fiorito.analysis.clicks.zini import human_zini, zini
from fiorito.controller.clicks import ClickByClick
from fiorito.game.board import Board
from fiorito.ui.parts.background import Background
from fiorito.ui.parts.screen import BaseScreen


class Targets:
    """They are worked out when first asked for, and kept until the review closes."""

    def __init__(self, review: BaseScreen[Any], board: Board) -> None:
        self._review, self._board, self._background = review, board, Background(review)
        self.zini: int | None = None
        self.human_zini: int | None = None
        self.par: ClickByClick | None = None

    def ask(self) -> None:
        if not (self.par or self._background.busy):
            self._background.ask(self._count, self._counted)

    def _count(self, budget: Budget) -> tuple[int, int]:
        return zini(self._board, budget), human_zini(self._board, budget)

    def _counted(self, found: tuple[int, int]) -> None:
        self.zini, self.human_zini = found
        self._background.start(lambda budget: ClickByClick(par(self._board, budget)), self._found)
        self._review.app.redraw()

    def _found(self, line: ClickByClick) -> None:
        self.par = line
        self._review.app.redraw()
