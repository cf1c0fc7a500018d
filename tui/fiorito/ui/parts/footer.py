"""The row of keys and buttons at the bottom of every screen."""

from textual.content import Content
from textual.reactive import reactive

from fiorito.language import _
from fiorito.ui.actions import Scope, buttons_in
from fiorito.ui.keymap import group_label, key_label
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.kept_lines import KeptLines

_SHORT_SCREEN = 24
_MENU_SIGN = "≡"


def footer_rows(touch: bool, screen_height: int) -> int:
    """On a touch screen the buttons are a finger high."""
    return 1 if not touch else 2 if screen_height < _SHORT_SCREEN else 3


class Footer(KeptLines):
    """The keys in force, each also a button. Textual's own would double the start-up time."""

    app: BaseApp
    offered: reactive[tuple[Scope, tuple[str, ...]]] = reactive((Scope(0), ()))
    labels: reactive[dict[str, str]] = reactive(dict)
    """Labels that take the place of the table's."""

    def get_content_height(self, *_sizes: object) -> int:
        return footer_rows(self.app.controller.player.touch, self.app.size.height)

    def _buttons(self) -> dict[str, Content]:
        """A narrow footer drops its least needed buttons. The menu has them all, and stays."""
        (scope, actions), touch = self.offered, self.app.controller.player.touch
        declared, shown = buttons_in(scope), {}
        for action in actions:
            button = declared[action]
            key = (group_label if button.for_group else key_label)(self.app.keys, action)
            key = _MENU_SIGN if action == "palette" else "" if touch else key
            label = _(self.labels.get(action) or button.label)
            if not (touch and button.needs_keys):
                shown[action] = Content.assemble(
                    " " * bool(key), (key, "bold $accent"), f" {label} "
                )
        gap = int(touch)
        while len(shown) > 1 and sum(t.cell_length + gap for t in shown.values()) > self.size.width:
            del shown[max(shown, key=lambda action: declared[action].rank)]
        if touch and shown:  # The buttons share the whole width.
            spare = max(self.size.width - sum(t.cell_length for t in shown.values()), 0) // len(
                shown
            )
            return {
                name: t.pad_left(spare // 2).pad_right(-(-spare // 2)) for name, t in shown.items()
            }
        return shown

    def _indent(self, buttons: dict[str, Content]) -> int:
        return max(self.size.width - sum(text.cell_length for text in buttons.values()), 0) // 2

    def render(self) -> Content:
        buttons, rows = self._buttons(), self.size.height
        indent = Content(" " * self._indent(buttons))
        if rows < 2:
            return Content().join([indent, *buttons.values()])

        def line(labelled: bool) -> Content:
            """Every other button is shaded, so that a finger can tell where each one ends."""
            faces = (
                text if labelled else Content(" " * text.cell_length) for text in buttons.values()
            )
            shaded = (face.stylize("on $panel") if x % 2 else face for x, face in enumerate(faces))
            return Content().join([indent, *shaded])

        return Content("\n").join(line(y == (rows - 1) // 2) for y in range(rows))

    def action_at(self, screen_x: int) -> str:
        buttons = self._buttons()
        x = screen_x - self.content_region.x - self._indent(buttons)
        for action, text in buttons.items():
            if 0 <= x < text.cell_length:
                return buttons_in(self.offered[0])[action].click or action
            x -= text.cell_length
        return ""
