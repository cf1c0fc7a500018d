"""Opens whatever a player brings in, on the screen that suits it: a code, a link or a file."""

import re
from typing import IO, TYPE_CHECKING

from fiorito.controller.requests import Cost
from fiorito.formats.content import Content, as_level, as_position, is_position
from fiorito.game.errors import FioritoError
from fiorito.game.move import Action
from fiorito.game.position import DIGITS, Position
from fiorito.game.puzzle import Puzzle
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.ui.actions import ANALYSIS, Scope
from fiorito.ui.screen_stack import ScreenStack

if TYPE_CHECKING:
    from fiorito.controller.puzzles.choosing import Wish
    from fiorito.controller.racing.race import Race


_LEAST_ALIKE = 0.9
"""A picture of the game may have a few misread cells."""


class Loading(ScreenStack):
    async def review(
        self, replay: Replay, then_quit: bool = False, from_file: bool = False
    ) -> None:
        from fiorito.ui.review.screen import ReviewScreen

        leave = (lambda _closed: self._app.perform("quit")) if then_quit else None
        if replay.game.board:
            self._controller.player.history.note_seen(replay.game.board)
        await self.open(ReviewScreen(replay, from_file=from_file), leave)

    async def action_analysis_board(self, content: Content | None = None) -> None:
        """Each of the board's screens takes the place of the last, so that one Escape leaves."""
        from fiorito.ui.analysis_board.opening import screen_for

        if self._top.scope & ANALYSIS:
            self.close(self._top, None)
            await self.finish_closing()
        known = content.game if isinstance(content, Replay) else content
        if board := getattr(known, "board", None):
            self._controller.player.history.note_seen(board)
        await self.open(screen_for(self._controller.player, content), self._other_mode)

    async def _other_mode(self, _asked: bool) -> None:
        await self.action_analysis_board()

    async def action_load(self, text: str = "") -> None:
        from fiorito.ui.sharing.load import LoadDialog

        if self._controller.player.visitor and re.search(r"[?&](race|watch)=\w", text):
            await self.join_race(text)
        else:
            await self.open(LoadDialog(text), self._loaded)

    async def take_file(self, name: str, file: IO[bytes]) -> None:
        """Opens a file that a browser has sent, whichever screen is on show."""
        from fiorito.ui.sharing import upload

        if any(getattr(one, "scope", None) == Scope.RACING for one in self._app.screen_stack):
            file.close()
            self._top.message = _("Finish the race, or leave it, before you open a file.")
            self._app.redraw()
            return
        if self._top.scope == Scope.LOAD:
            self.close(self._top, None)
            await self.finish_closing()
        if not self._top.check_action("load", ()):
            self._app.back_to_game()
            await self.finish_closing()
        self._top.message = ""
        await upload.take(self._app, name, file, self._loaded)
        self._app.redraw()

    async def action_paste_picture(self) -> None:
        from fiorito.ui.sharing.load import pasted_picture

        if self._controller.player.link_base:
            await self.action_load()  # Some browsers need the page's button, which comes with this.
        try:
            if found := pasted_picture(self._app):
                await self._loaded(found)
        except FioritoError as error:
            self._top.message = str(error)

    async def load_code(self, text: str) -> None:
        """Opens a code that came with the player, as in a link."""
        from fiorito.formats.recognise import read_code

        if text.startswith(("?race=", "?watch=")):
            await self.join_race(text)
            return
        game = self._controller.game
        try:
            if (found := read_code(text)) is None:
                raise FioritoError(_("That link holds no board: its code is not one that we know."))
        except FioritoError as error:
            self._controller.player.remarks.append(str(error))
        else:
            # A reload must not restart the same board.
            is_other = found.board != game.board or getattr(found, "ghost", None)
            if is_position(found) or is_other or game.over:
                await self._loaded(found, Cost.GIVES_UP_FOR_LINK)
        self._app.redraw()

    async def _loaded(self, found: Content, cost: Cost = Cost.GIVES_UP) -> None:
        if isinstance(found, Puzzle):
            await self.puzzle(found)
        elif is_position(found) and self._shows_the_game(as_position(found)):
            asked = self._controller.assist(Action.ODDS)
            await self._app.confirm(asked, lambda: self.action_analysis_board(found))
        elif is_position(found) or self._top.scope & ANALYSIS:
            await self.action_analysis_board(found)
        elif isinstance(found, Setup) and found.ghost:
            await self.race_ghost(found)
        elif isinstance(found, Replay):
            await self.review(found, from_file=True)
        else:
            level, player = as_level(found), self._controller.player
            asked = self._controller.start(player.settings.applied_to(level.setup))
            asked = asked and asked._replace(cost=cost)
            await self._app.confirm(asked, lambda: player.remarks.append(level.remark))

    def _shows_the_game(self, brought: Position) -> bool:
        """The coach's help with the game in hand counts, however its position got here."""
        own = self._controller.game.position
        if self._controller.setup.practice or brought.size != own.size:
            return False
        pairs = zip(brought.faces, own.faces, strict=True)
        same = [face == real for face, real in pairs if face in DIGITS]
        return sum(same) > _LEAST_ALIKE * len(same)

    async def puzzle(self, wish: "Wish") -> None:
        from fiorito.controller.puzzles.choosing import Chosen
        from fiorito.ui.puzzles.screen import PuzzleScreen, find

        def show(chosen: Chosen) -> object:
            return self.open(PuzzleScreen(self._controller.player, chosen))

        await find(self._top, wish, show)

    async def race_ghost(self, recorded: Content) -> None:
        from fiorito.controller.racing.ghost_race import GhostRace, challenge_of

        try:
            challenge = challenge_of(recorded)
        except FioritoError as error:
            self._top.message = str(error)
        else:
            await self.race(GhostRace(self._controller.player, challenge))

    async def join_race(self, link: str) -> None:
        from fiorito.controller.racing.hosted_race import HostedRace
        from fiorito.ui.race.starting import code_in

        player = self._controller.player
        try:
            if not player.visitor:
                raise FioritoError(_("A guest has no history here, and so cannot race."))
            await self.race(HostedRace(player, code_in(link), only_watches="?watch=" in link))
        except FioritoError as error:
            self._top.message = str(error)
        self._app.redraw()

    async def race(self, race: "Race") -> None:
        """A race that is begun from the review of another takes its place."""
        from fiorito.ui.race.screen import RaceScreen
        from fiorito.ui.review.screen import ReviewScreen

        async def review(replay: Replay, at: int | None) -> None:
            await self.open(screen := ReviewScreen(replay, at))
            if at is not None:
                screen.call_after_refresh(screen.explain)

        if any(isinstance(screen, RaceScreen) for screen in self._app.screen_stack):
            self._app.back_to_game()
            await self.finish_closing()
        await self.open(RaceScreen(race, review))
