"""The ways out of the play screen, and what it does with the answers that come back.

Each screen is imported as it is opened, to keep start-up short.
"""

from dataclasses import asdict
from typing import TYPE_CHECKING

from fiorito.game.category import Result
from fiorito.game.errors import FioritoError
from fiorito.game.game import Game
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.ui.terminal import themes

if TYPE_CHECKING:
    from fiorito.ui.play.screen import PlayScreen


class Doors:
    def __init__(self, play: "PlayScreen") -> None:
        self._play = play

    def action_theme(self) -> None:
        play, player = self._play, self._play.player
        play.app.wear(themes.after(player, play.app.look))
        player.settings_file.change(theme=play.app.look.name)
        player.remarks.append(_("Theme: {name}").format(name=play.app.look.name))
        play.show()

    async def action_difficulty(self) -> None:
        from fiorito.ui.play.difficulty import DifficultyDialog

        await self._play.app.ask(DifficultyDialog(self._play.live_game.setup), self._choose_level)

    def _choose_level(self, setup: Setup) -> None:
        choices = asdict(setup.rules)
        if not (setup.day or setup.board):
            choices |= {"start": setup.level.start.value, "no_guess": setup.level.no_guess}
        self._play.player.settings_file.change(**choices)
        self._play.start(setup)

    async def action_help(self) -> None:
        from fiorito.ui.help.dialog import HelpDialog

        await self._play.app.ask(HelpDialog(), self._play.perform)

    async def action_palette(self) -> None:
        from fiorito.ui.help.menu import palette

        await self._play.app.ask(palette(self._play))

    async def action_settings(self) -> None:
        from fiorito.ui.settings.dialog import SettingsDialog

        await self._play.app.ask(SettingsDialog(), self._play.take_settings)

    async def action_history(self) -> None:
        from fiorito.ui.history.screen import HistoryScreen

        await self._play.app.ask(HistoryScreen(), self._continue)

    def _continue(self, id: int) -> None:
        play, player = self._play, self._play.player
        if player.autosave.holds(id) and not play.game.over:
            return
        try:
            saved = player.history.load(id)
            if saved.result == Result.UNFINISHED:
                play.resume(player.autosave.claim(id) or saved)
            else:
                abandoned = saved.result == Result.ABANDONED
                play.start(saved.setup.again(saved.game), saved.game if abandoned else None)
        except FioritoError as error:
            player.remarks.append(str(error))
            play.show()

    async def action_review(self) -> None:
        play = self._play
        if play.game.over:
            await self.review(Replay.of(play.live_game.setup, play.game))
        elif play.game.first_cell is None and play.player.history.entries(most=1):
            await self.action_history()
        else:
            play.notice.text = _("A game can be reviewed once it is over.")

    async def review(self, replay: Replay, then_quit: bool = False) -> None:
        from fiorito.ui.review.screen import ReviewScreen

        def closed(again: tuple[Setup, Game] | bool) -> None:
            if isinstance(again, tuple):
                while self._play.app.screen is not self._play:
                    self._play.app.pop_screen()
                self._play.start(*again)
            elif then_quit:
                self._play.app.exit()

        await self._play.app.ask(ReviewScreen(replay), closed)

    async def action_lessons(self) -> None:
        from fiorito.ui.train.lessons import LessonsScreen

        await self._play.app.ask(LessonsScreen())

    async def action_practise(self) -> None:
        from fiorito.ui.train.mistakes import MistakesScreen

        await self._play.app.ask(MistakesScreen())

    async def action_load(self, text: str = "") -> None:
        from fiorito.ui.sharing.load import LoadDialog

        await self._play.app.ask(LoadDialog(text), self._loaded)

    async def _loaded(self, found: Setup | Replay) -> None:
        if isinstance(found, Replay):
            await self.review(found)
        else:
            self._play.start(self._play.player.settings.applied_to(found))
