"""The keys that sit beside the playing keys, and would spoil a game under way by a slip."""

from fiorito import wording
from fiorito.game.live_game import LiveGame
from fiorito.language import N_, _
from fiorito.storage.settings import Settings

_GIVING_UP = {
    "new": N_("Press {key} again to give up this game and start a new one."),
    "retry": N_("Press {key} again to give up this game and restart its board."),
}
_ASSISTS = {
    "undo": N_("Press {key} again to undo. The game will count as assisted."),
    "hint": N_("Press {key} again for a hint. The game will count as assisted."),
    "odds": N_("Press {key} again to see the odds. The game will count as assisted."),
    "copy": N_("Press {key} again to copy the code. The game will count as assisted."),
    "export": N_("Press {key} again to export. The game will count as assisted."),
}


class SecondPress:
    def __init__(self) -> None:
        self._armed = ""

    def warning(self, action: str, live_game: LiveGame, settings: Settings) -> str:
        """What to say in place of acting, or nothing if the action may go ahead."""
        armed, self._armed = self._armed, ""
        message = _GIVING_UP.get(action) or (not live_game.game.assisted and _ASSISTS.get(action))
        if not (message and live_game.under_way and settings.second_press) or armed == action:
            return ""
        self._armed = action
        return _(message).format(key=wording.key_label(settings.keys, action))
