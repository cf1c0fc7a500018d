from pathlib import Path

from textual.screen import ModalScreen

from fiorito.ui.parts.screen import Answer, OrderedScreen


class Dialog(OrderedScreen[Answer | None], ModalScreen[Answer | None]):
    """Escape closes it, with None for an answer."""

    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]

    async def take_key(self, key: str) -> bool:
        typing = self.focused is not None and self.focused.check_consume_key(key, key[:1])
        return not (typing and len(key) == 1) and await super().take_key(key)

    def action_close(self) -> None:
        self.answer(None)
