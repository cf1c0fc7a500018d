"""Where the player is, kept so that a reload or a broken connection brings them back to it."""

from typing import Any, TypeAlias

from fiorito.storage import run_memory
from fiorito.storage.database import Database

Screens: TypeAlias = dict[str, Any]
"""JSON values by the name of a screen, from the game's screen up to the one on show."""

_SCREENS, _REPLAY = "left-screens", "left-replay"


class Bookmark:
    def __init__(self, database: Database) -> None:
        self._database, self._closed = database, False
        self._screens: Screens = run_memory.claim(database, _SCREENS, dict) or {}
        self._replay = (
            run_memory.claim(database, _REPLAY, str) if "review" in self._screens else None
        )
        self.left: Screens = self._screens | {"replay": self._replay or ""}
        """This is where the last run ended."""

    def keep(self, screens: Screens) -> None:
        """A review's replay is large and its place changes often, so they are stored apart."""
        if self._closed:
            return
        if (replay := screens.pop("replay", None)) != self._replay:
            self._replay = replay
            self._store(_REPLAY, replay)
        if screens != self._screens:
            self._screens = screens
            self._store(_SCREENS, screens)

    def close(self) -> None:
        """Someone who quits has finished with the screens. Flag mode stays with their game."""
        game = self._screens.get("game", {})
        self.keep({"game": game} if game.get("flag_mode") and "result" not in game else {})
        self._closed = True

    def _store(self, name: str, values: object) -> None:
        if values:
            run_memory.store(self._database, name, values, is_work=False)
        else:
            run_memory.forget(self._database, name)
