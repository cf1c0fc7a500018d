from collections.abc import Mapping
from typing import Any

from textual.content import Content
from textual.message import Message
from textual.widget import Widget


class Choice(Widget, can_focus=True):
    """One line that steps through a few values, by a click or the left and right arrows."""

    BINDINGS = [("left", "step(-1)"), ("right", "step(1)")]

    class Changed(Message):
        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

    def __init__(
        self, label: str, names: Mapping[Any, str], value: Any, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._label, self._names, self.value = label, names, value

    def render(self) -> Content:
        return Content.assemble(f"{self._label}: ", (f"< {self._names[self.value]} >", "bold"))

    def show(self, value: object) -> None:
        self.value = value
        self.refresh(layout=True)

    def action_step(self, step: int = 1) -> None:
        values = list(self._names)
        self.show(values[(values.index(self.value) + step) % len(values)])
        self.post_message(self.Changed(self))

    def on_click(self) -> None:
        self.action_step()
