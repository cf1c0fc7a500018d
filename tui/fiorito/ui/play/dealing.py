"""Dealing a board that needs no guess, which can take long enough to need a dialog."""

from fiorito.analysis.dealing import no_guess
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.shape import Cell
from fiorito.language import N_, _
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.dialog import Question
from fiorito.ui.parts.waiting import Progress, wait_for


async def deal_without_guess(app: BaseApp, cell: Cell) -> None:
    controller, setup = app.controller, app.controller.setup

    def deal(progress: Progress) -> Board:
        return no_guess.deal(setup.level, cell, setup.seed, progress)

    async def dealt(found: Board | FioritoError) -> None:
        if isinstance(found, Board):
            controller.open_first(found, cell)
            return
        text = f"{found} " + _("Play an ordinary board, which may need guesses?")
        title = _("Grade out of reach") if setup.level.grade else _("Too many flowers")
        question = Question(title, text, N_("Ordinary board"))
        await app.open_screen(question, lambda _yes: controller.settle_for_ordinary_board(cell))

    title = _("Dealing a board that needs no guess")
    if setup.level.grade:
        title = _("Dealing a board of this grade")
    await wait_for(app, title, deal, dealt)
