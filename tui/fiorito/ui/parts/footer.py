from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from fiorito.language import _
from fiorito.ui.actions import Place, buttons_in
from fiorito.ui.keymap import group_label
from fiorito.ui.parts.base_app import BaseApp


class Footer(Widget):
    """The keys in force, each also a button. Textual's own would double the start-up time."""

    app: BaseApp
    offered: reactive[tuple[Place, tuple[str, ...]]] = reactive((Place(0), ()))
    labels: dict[str, str] = {}
    """Labels that take the place of the table's."""

    def _buttons(self) -> dict[str, Content]:
        place, actions = self.offered
        declared, shown = buttons_in(place), {}
        for action in actions:
            key = group_label(self.app.keys, action)
            label = _(self.labels.get(action) or declared[action].label)
            shown[action] = Content.assemble(" " * bool(key), (key, "bold $accent"), f" {label} ")
        while len(shown) > 1 and sum(text.cell_length for text in shown.values()) > self.size.width:
            del shown[max(shown, key=lambda action: declared[action].rank)]
        return shown

    def render(self) -> Content:
        return Content().join(self._buttons().values())

    def action_at(self, screen_x: int) -> str:
        x = screen_x - self.content_region.x
        for action, text in self._buttons().items():
            if (x := x - text.cell_length) < 0:
                return buttons_in(self.offered[0])[action].click or action
        return ""
