from pathlib import Path

from textual.screen import ModalScreen

from fiorito.ui.parts.screen import Answer, BaseScreen

DIALOG_CSS = Path(__file__).with_suffix(".tcss")


class Dialog(BaseScreen[Answer], ModalScreen[Answer]):
    """A card over the screen behind. Escape closes it, with None for an answer."""

    CSS_PATH = [DIALOG_CSS]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-tall")]

    @property
    def shows_remarks(self) -> bool:
        return False

    def action_next_box(self) -> None:
        self.focus_next()

    def action_previous_box(self) -> None:
        self.focus_previous()
