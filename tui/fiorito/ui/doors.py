"""The ways out of the play screen, and what it does with the answers that come back.

Each screen is imported as it is opened, to keep start-up short.
"""

from dataclasses import asdict
from typing import TYPE_CHECKING

from fiorito.game.errors import FioritoError
from fiorito.game.league import Result
from fiorito.game.setup import Setup
from fiorito.language import _
from fiorito.ui import themes

if TYPE_CHECKING:
    from fiorito.ui.screens.play import PlayScreen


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
        from fiorito.ui.dialogs.difficulty import DifficultyDialog

        await self._play.app.ask(DifficultyDialog(self._play.sitting.setup), self._choose_level)

    def _choose_level(self, setup: Setup) -> None:
        choices = asdict(setup.rules)
        if not (setup.day or setup.board):
            choices |= {"start": setup.level.start.value, "no_guess": setup.level.no_guess}
        self._play.player.settings_file.change(**choices)
        self._play.start(setup)

    async def action_help(self) -> None:
        from fiorito.ui.dialogs.help import HelpDialog

        await self._play.app.ask(HelpDialog(), self._play.perform)

    async def action_palette(self) -> None:
        from fiorito.ui.dialogs.palette import palette

        await self._play.app.ask(palette(self._play))

    async def action_settings(self) -> None:
        from fiorito.ui.dialogs.settings import SettingsDialog

        await self._play.app.ask(SettingsDialog(), self._play.take_settings)

    async def action_history(self) -> None:
        from fiorito.ui.screens.history import HistoryScreen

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
