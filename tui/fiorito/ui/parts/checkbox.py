from textual.content import Content
from textual.widgets import Checkbox as TextualCheckbox


class Checkbox(TextualCheckbox):
    """A checkbox whose state shows by its shape. Textual's own shows it by colour alone."""

    def __init__(self, label: str, value: bool, id: str) -> None:
        super().__init__(Content(label), value, id=id, compact=True)

    def render(self) -> Content:
        return Content.assemble(("[x] " if self.value else "[ ] ", "bold"), self.label)
