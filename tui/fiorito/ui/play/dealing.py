"""The first open, at which the mines are dealt."""

from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from fiorito.formats import layout
from fiorito.game import dealing
from fiorito.game.board import Board
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.move import Action
from fiorito.game.setup import Origin
from fiorito.game.size import Cell
from fiorito.language import N_, _
from fiorito.storage import files

if TYPE_CHECKING:
    from fiorito.ui.play.screen import PlayScreen

_SECONDS_AT_ONCE = 0.15


class Dealer:
    def __init__(self, play: "PlayScreen") -> None:
        self._play = play

    async def open_first(self, cell: Cell) -> None:
        setup = self._play.live_game.setup
        if setup.first is not None:  # A daily board is the same for all only from its own cell.
            self._play.point_at(cell := setup.first)
        if self._play.game.position.is_flagged(cell):
            await self._play.act(Action.OPEN, cell)
        elif setup.level.no_guess:
            await self._deal_with_no_guess(cell)
        else:
            await self._dealt(dealing.deal(setup.level, cell, setup.seed), cell)

    def dump(self) -> None:
        player, live_game = self._play.player, self._play.live_game
        if player.dump_to and live_game.game.board:
            try:
                files.save(player.dump_to, layout.write(live_game.game.board).encode())
                live_game.act(Action.DUMP)
            except FioritoError as error:
                player.remarks.append(str(error))

    async def _deal_with_no_guess(self, cell: Cell) -> None:
        from fiorito.analysis.budget import Budget, Cancelled
        from fiorito.analysis.dealing.no_guess import deal
        from fiorito.ui.parts.waiting import Waiting

        setup, deadline = self._play.live_game.setup, perf_counter() + _SECONDS_AT_ONCE
        hurry = Budget(cancelled=lambda: perf_counter() > deadline)
        try:
            board = deal(setup.level, cell, setup.seed, lambda _done: hurry.poll())
        except (Cancelled, FioritoError):
            waiting = Waiting(
                _("Dealing a board that needs no guess"),
                lambda progress: deal(setup.level, cell, setup.seed, progress),
            )
            await self._play.app.ask(waiting, lambda found: self._dealt(found, cell))
        else:
            await self._dealt(board, cell)

    async def _dealt(self, found: Board | FioritoError, cell: Cell) -> None:
        play = self._play
        if isinstance(found, Board):
            play.on_screen_resume()
            play.game.board = found
            self.dump()
            await play.act(Action.OPEN, cell)
            return
        from fiorito.ui.parts.question import Question

        text = f"{found} " + _("Play an ordinary board, which may need guesses?")
        question = Question(_("Too many flowers"), text, N_("Ordinary board"))
        await play.app.ask(question, lambda _yes: self._ordinary(cell))

    async def _ordinary(self, cell: Cell) -> None:
        play, setup = self._play, self._play.live_game.setup
        if setup.origin != Origin.SEED:
            setup = setup.fresh()
        setup = replace(setup, level=replace(setup.level, no_guess=False))
        play.start(setup, Game.replayed(setup.level, setup.rules, None, play.game.moves))
        play.point_at(cell)
        await self.open_first(cell)
