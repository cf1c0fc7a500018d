"""Dialogs with number boxes and switches, which work by keys, by mouse and by touch."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from textual import events
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Checkbox as TextualCheckbox
from textual.widgets import Input, Static

from fiorito.game.errors import FioritoError
from fiorito.game.shape import MAX_SIDE, Shape
from fiorito.game.size import Size
from fiorito.language import _
from fiorito.ui.parts.dialog import Dialog
from fiorito.ui.parts.screen import Answer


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


class Checkbox(TextualCheckbox):
    """A checkbox whose state shows by its shape. Textual's own shows it by colour alone."""

    def __init__(self, label: str, value: bool, id: str, signs: str = "") -> None:
        """With `signs` for off and on, it unfolds something instead of ticking it."""
        super().__init__(Content(label), value, id=id, compact=True)
        self._signs = [f" {sign}  " for sign in signs] or ["[ ] ", "[x] "]

    def render(self) -> Content:
        return Content.assemble((self._signs[self.value], "bold"), self.label)


class _Stepper(Static):
    """A click on it changes a box's number by one, for those who have no keyboard."""

    def __init__(self, box: Input, step: int, least: int) -> None:
        super().__init__("+" if step > 0 else "-", classes="stepper")
        self.box, self._step, self._least = box, step, least

    def step(self) -> None:
        typed = self.box.value
        with suppress(ValueError):  # The dialog says what is wrong with anything else.
            number = max(int(typed.strip().removesuffix("%") or 0) + self._step, self._least)
            self.box.value = str(number) + "%" * ("%" in typed)


class NumberRow(Horizontal):
    def __init__(self, label: str, value: str, id: str, least: int = 1) -> None:
        box = Input(value, id=id, compact=True, max_length=8)
        steppers = _Stepper(box, -1, least), box, _Stepper(box, 1, least)
        super().__init__(Static(label, classes="label"), *steppers, classes="row")


class Form(Dialog[Answer]):
    def typed(self, box: str) -> str:
        return self.query_one(f"#{box}", Input).value.strip()

    def typed_size(self) -> Shape:
        width, height = self.typed("width"), self.typed("height")
        if not (width.isdecimal() and height.isdecimal()):
            message = _("Width and height must be whole numbers from 1 to {most}.")
            raise FioritoError(message.format(most=MAX_SIDE))
        return Size(int(width), int(height))

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        if not isinstance(stepper := self.under(event), _Stepper):
            return False
        if isinstance(event, events.MouseUp):
            self.set_focus(stepper.box)
            stepper.step()
        return isinstance(event, events.MouseDown | events.MouseUp)

    def action_line_up(self) -> None:
        self.focus_previous()

    def action_line_down(self) -> None:
        self.focus_next()

    def action_switch(self) -> None:
        if isinstance(self.focused, Checkbox):
            self.focused.toggle()
        elif isinstance(self.focused, Choice):
            self.focused.action_step()
