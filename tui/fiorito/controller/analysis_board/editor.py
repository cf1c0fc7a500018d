"""Undo, redo and saving for whatever is edited on the analysis board."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fiorito.controller.analysis_board.placed import Placed
from fiorito.game.diagram import Diagram
from fiorito.storage import run_memory
from fiorito.storage.database import Database

Value = TypeVar("Value", bound=Diagram | Placed)

_MOST_CELLS_KEPT, _LEAST_STEPS = 500_000, 10
"""Each step holds a whole field, so a large field can be undone less far."""
_MOST_EARLIER, _MOST_CELLS_EARLIER = 10, 50_000
"""Earlier work is written again at every edit, so there is a limit on it."""


class Editor(Generic[Value]):
    """This holds a value that is being edited, with undo and redo, and stores every change.

    Work that was edited by hand and then replaced is stored too, so that an undo can bring it back
    even after a restart. So is the work of a window that has closed.
    """

    def __init__(
        self,
        database: Database,
        name: str,
        fresh: Value,
        write: Callable[[Value], object],
        read: Callable[[Any], Value],
    ) -> None:
        self._database, self._name = database, name
        self._write = write

        def read_all(stored: dict[str, Any]) -> tuple[list[Value], Value, bool]:
            return [*map(read, stored["earlier"])], read(stored["now"]), stored["edited"]

        run_memory.gather(database, name, _checked, _joined)
        earlier, now, edited = run_memory.claim(database, name, read_all) or ([], fresh, False)
        self._earlier: list[Value] = [value for value in earlier if value != now]
        self._done: list[Value] = [*self._earlier, now]
        self._undone: list[Value] = []
        self._unedited: list[Value] = [] if edited else [now]
        """These came whole from elsewhere, where they can be had again."""

    @property
    def now(self) -> Value:
        return self._done[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def covers_work(self) -> bool:
        """Something from elsewhere has taken the place of what the player typed."""
        return self.can_undo and self.now in self._unedited and self._done[-2] in self._earlier

    def change(self, value: Value, same_step: bool = False) -> None:
        """All the changes of one drag are the same step, and are undone together."""
        if value != self.now:
            if same_step:
                self._done.pop()
            self._done.append(value)
            del self._done[: -max(_MOST_CELLS_KEPT // value.size.area, _LEAST_STEPS)]
            self._undone.clear()
            self._store()

    def replace(self, value: Value, edited: bool = False) -> None:
        """Makes a wholesale change. `edited` says that the value still holds the player's work."""
        if value == self.now:
            return
        passing = self.covers_work and not edited  # The work stays one undo away.
        if self.now not in self._unedited:
            most = min(max(_MOST_CELLS_EARLIER // self.now.size.area, 1), _MOST_EARLIER)
            others = (earlier for earlier in self._earlier if earlier != self.now)
            self._earlier = [*others, self.now][-most:]
        if not edited:
            self._unedited = [*self._unedited, value][-_MOST_EARLIER:]
        self.change(value, same_step=passing)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._done.pop())
            self._store()

    def redo(self) -> None:
        if self.can_redo:
            self._done.append(self._undone.pop())
            self._store()

    def _store(self) -> None:
        earlier, edited = list(map(self._write, self._earlier)), self.now not in self._unedited
        stored = {"earlier": earlier, "now": self._write(self.now), "edited": edited}
        run_memory.store(self._database, self._name, stored)


def _checked(stored: dict[str, Any]) -> dict[str, Any]:
    return {"earlier": list(stored["earlier"]), "now": stored["now"], "edited": stored["edited"]}


def _joined(windows: list[dict[str, Any]]) -> dict[str, Any]:
    own, *others = windows
    earlier = [value for window in reversed(windows) for value in window["earlier"]]
    earlier += [window["now"] for window in others if window["edited"]]
    return own | {"earlier": earlier[-_MOST_EARLIER:]}
