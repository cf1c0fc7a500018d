from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from fiorito.controller.analysing.placed import Placed
from fiorito.game.diagram import Diagram
from fiorito.storage import seat_memory
from fiorito.storage.database import Database, NotSaved

Value = TypeVar("Value", Diagram, Placed)

_MOST_CELLS_KEPT, _LEAST_STEPS = 500_000, 10
"""Each step holds a whole field, so a large field can be undone less far."""


class Editor(Generic[Value]):
    """This holds a value that is being edited, with undo and redo, and stores every change.

    What was there before the last wholesale change is stored too, so that one undo can bring it
    back even after a restart.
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
        self._write: Callable[[Value], object] = write
        stored = seat_memory.claim(database, name, lambda values: list(map(read, values)))
        self._done: list[Value] = stored or [fresh]
        self._undone: list[Value] = []
        self._replaced: list[Value] = self._done[:-1]

    @property
    def now(self) -> Value:
        return self._done[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def change(self, value: Value, same_step: bool = False) -> None:
        """All the changes of one drag are the same step, and are undone together."""
        if value != self.now:
            if same_step:
                self._done.pop()
            self._done.append(value)
            del self._done[: -max(_MOST_CELLS_KEPT // value.size.area, _LEAST_STEPS)]
            self._undone.clear()
            self._store()

    def replace(self, value: Value) -> None:
        if value != self.now:
            self._replaced = [self.now]
            self.change(value)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._done.pop())
            if self._replaced == [self.now]:
                self._replaced = self._undone[-1:]
            self._store()

    def redo(self) -> None:
        if self.can_redo:
            self._done.append(self._undone.pop())
            if self._replaced == [self.now]:
                self._replaced = self._done[-2:-1]
            self._store()

    def _store(self) -> None:
        with suppress(NotSaved):
            values = [*map(self._write, self._replaced), self._write(self.now)]
            seat_memory.store(self._database, self._name, values)
