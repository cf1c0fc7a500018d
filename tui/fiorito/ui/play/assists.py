"""The ways of seeing more than the field shows. Each marks the game as assisted."""

from typing import TYPE_CHECKING

from fiorito.game.game import State
from fiorito.game.move import Action
from fiorito.game.replay import Replay
from fiorito.language import _
from fiorito.wording import key_label

if TYPE_CHECKING:
    from fiorito.ui.play.coach_playing import Demonstration
    from fiorito.ui.play.screen import PlayScreen


class Assists:
    def __init__(self, play: "PlayScreen") -> None:
        self._play = play
        self._demonstration: Demonstration | None = None

    async def action_hint(self) -> None:
        play = self._play
        if self._can_be_coached():
            if not play.coach.hint.begun:
                await play.act(Action.HINT)
            play.coach.hint.next(play.game.position, play.field.cursor or 0)

    async def action_odds(self) -> None:
        play = self._play
        if self._can_be_coached():
            play.coach.hint.drop()
            play.coach.odds_on = not play.coach.odds_on
            play.say("")
            if play.coach.odds_on:
                await play.act(Action.ODDS)
            else:
                play.show()

    def _can_be_coached(self) -> bool:
        play, first = self._play, self._play.live_game.setup.first
        if play.game.over:
            key = key_label(play.player.keys, "review")
            play.say(_("The game is over: {key} reviews it.").format(key=key))
        elif play.game.state == State.READY and first is not None:
            play.point_at(first)
            play.say(_("Begin with the marked cell: it is safe."))
        elif play.game.state == State.READY and play.game.board:
            play.say(_("No number shows yet, so the first cell is a guess."))
        elif play.game.state == State.READY:
            play.say(_("Open any cell: the first is always safe."))
        return play.live_game.under_way

    def action_watch(self) -> None:
        from fiorito.ui.play.coach_playing import Demonstration

        self._demonstration = Demonstration(self._play)

    def stop_watching(self) -> None:
        if self._demonstration:
            self._demonstration.stop()

    def to_share(self) -> Replay | None:
        play = self._play
        if play.game.board is None:
            play.say(_("There is no board yet: it is dealt at the first open."))
            return None
        self.give_away()
        return Replay.of(play.live_game.setup, play.game)

    def give_away(self) -> None:
        self._play.live_game.act(Action.DUMP)
        self._play.player.autosave.save()
