from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.language import _
from fiorito.wording import key_label

if TYPE_CHECKING:
    from fiorito.ui.app import FioritoApp


class Offer(NamedTuple):
    action: str
    label: str
    rank: int = 0
    """The higher it is, the sooner the offer is dropped from a narrow bar."""
    clicked: str = ""
    """What a click does, where that differs from the key."""


class KeyBar(Widget):
    """The keys in force, each also a button. Textual's Footer alone would double the start-up."""

    app: "FioritoApp"
    offers: reactive[Sequence[Offer]] = reactive(())

    def __init__(self, *offers: Offer) -> None:
        super().__init__()
        self.set_reactive(KeyBar.offers, offers)

    def _buttons(self) -> list[tuple[Offer, Content]]:
        buttons = [
            (offer, Content.assemble(" ", (key, "bold $accent"), f" {_(offer.label)} "))
            for offer in self.offers
            if (key := key_label(self.app.player.keys, offer.action))
        ]
        while sum(text.cell_length for _offer, text in buttons) > self.size.width and buttons[1:]:
            buttons.remove(max(buttons, key=lambda button: button[0].rank))
        return buttons

    def render(self) -> Content:
        return Content().join(text for _offer, text in self._buttons())

    def action_at(self, screen_x: int) -> str:
        x = screen_x - self.content_region.x
        for offer, text in self._buttons():
            if (x := x - text.cell_length) < 0:
                return offer.clicked or offer.action
        return ""
