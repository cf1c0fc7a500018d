"""Asking the player before a game is given up or assisted."""

from fiorito.controller.requests import Confirmation, Cost
from fiorito.language import N_, _
from fiorito.ui.actions import keys_for
from fiorito.ui.keymap import key_label, symbol
from fiorito.ui.parts.base_app import BaseApp, Then, run

_SECOND_PRESSES = {
    "new": N_("Press {key} again to give up this game and start a new one."),
    "retry": N_("Press {key} again to give up this game and restart its board."),
    "undo": N_("Press {key} again to undo. The game will count as assisted."),
    "hint": N_("Press {key} again for a hint. The game will count as assisted."),
    "odds": N_("Press {key} again to see the odds. The game will count as assisted."),
    "analyse": N_("Press {key} again to analyse. The game will count as assisted."),
    "copy": N_("Press {key} again to copy the code. The game will count as assisted."),
    "export": N_("Press {key} again to export. The game will count as assisted."),
    "review": N_("Press {key} again to review. The game will count as assisted."),
}
_SECOND_CLICK = N_("Click the smiley again to give up this game and start a new one.")
_DOUBLE_CLICK_SECONDS = 0.3
"""A second click that comes sooner is a habit or a worn button, and confirms nothing."""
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
    """A key or the smiley is confirmed by pressing it again, and anything else in a dialog."""

    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._pressed = self._key = self._warned = self._warned_last_time = ""
        self._first_warned_at = 0.0

    def note_input(self, action: str, key: str) -> None:
        """Every key and click is noted, since a second press must come straight after the first.

        An action with no key is a click on the smiley.
        """
        self._pressed, self._key = action, key
        self._warned_last_time, self._warned = self._warned, ""

    async def ask(self, asked: Confirmation | None, then: Then | None) -> None:
        async def go_on(_yes: bool = True) -> None:
            if asked:
                asked.proceed()
            await run(then)

        action, player = self._pressed, self._app.controller.player
        again, now = action and action == self._warned_last_time, player.clock.now()
        if not again:
            self._first_warned_at = now
        double_click = not self._key and now - self._first_warned_at < _DOUBLE_CLICK_SECONDS
        if asked is None or (again and not double_click):
            await go_on()
        elif action in _SECOND_PRESSES:
            self._warned = action
            player.remarks.append(self._warning(action))
        else:
            from fiorito.ui.parts.dialog import Question

            title, text, yes = _QUESTIONS[asked.cost]
            await self._app.open_screen(Question(_(title), _(text), yes), go_on)

    def _warning(self, action: str) -> str:
        """Names the key that was pressed, unless that only looks like one of the action's."""
        key, keys = self._key, self._app.keys
        if not key:
            return _(_SECOND_CLICK)
        label = symbol(key) if key in keys_for(action, keys) else key_label(keys, action)
        spoils_try = self._app.controller.live.never_stops and action not in ("new", "retry")
        in_club = " " + _("It will not count in the club.")
        return _(_SECOND_PRESSES[action]).format(key=label) + in_club * spoils_try
