"""Asking the player before a game is given up or assisted."""

from fiorito.controller.confirmation import Confirmation, Cost
from fiorito.language import N_, _
from fiorito.ui.keymap import key_label
from fiorito.ui.parts.base_app import BaseApp, Then, run

_SECOND_PRESSES = {
    "new": N_("Press {key} again to give up this game and start a new one."),
    "retry": N_("Press {key} again to give up this game and restart its board."),
    "undo": N_("Press {key} again to undo. The game will count as assisted."),
    "hint": N_("Press {key} again for a hint. The game will count as assisted."),
    "odds": N_("Press {key} again to see the odds. The game will count as assisted."),
    "copy": N_("Press {key} again to copy the code. The game will count as assisted."),
    "export": N_("Press {key} again to export. The game will count as assisted."),
    "review": N_("Press {key} again to review. The game will count as assisted."),
}
_QUESTIONS = {
    Cost.GIVES_UP: (
        N_("Give up this game?"),
        N_("You have a game under way. If you go on, it will count as abandoned."),
        N_("Give it up"),
    ),
    Cost.GIVES_UP_FOR_LINK: (
        N_("Open the board from the link?"),
        N_("You have a game under way. Opening the link's board will abandon it."),
        N_("Open the board"),
    ),
    Cost.ASSISTS: (
        N_("Count this game as assisted?"),
        N_("This helps with a game that is not over, so it can then set no record."),
        N_("Go on"),
    ),
    Cost.HANDS_TO_COACH: (
        N_("Count this game as assisted?"),
        N_("The coach will play this board. Its moves will give you neither a win nor a loss."),
        N_("Watch"),
    ),
}


class Confirmer:
    """A key of its own is confirmed by pressing it again, and anything else in a dialog."""

    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._pressed = self._warned = self._warned_last_time = ""

    def note_input(self, action_of_key: str) -> None:
        """Every key and click is noted, since a second press must come straight after the first."""
        self._pressed, self._warned_last_time, self._warned = action_of_key, self._warned, ""

    async def ask(self, asked: Confirmation | None, then: Then | None) -> None:
        async def go_on(_yes: bool = True) -> None:
            if asked:
                asked.proceed()
            await run(then)

        action = self._pressed
        if asked is None or (action and action == self._warned_last_time):
            await go_on()
        elif action in _SECOND_PRESSES:
            self._warned, key = action, key_label(self._app.keys, action)
            self._app.controller.player.remarks.append(_(_SECOND_PRESSES[action]).format(key=key))
        else:
            from fiorito.ui.parts.question import Question

            title, text, yes = _QUESTIONS[asked.cost]
            await self._app.open_screen(Question(_(title), _(text), yes), go_on)
