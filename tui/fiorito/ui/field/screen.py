from textual import events
from textual.content import Content

from fiorito.game.size import Cell
from fiorito.ui.field.area import FieldArea
from fiorito.ui.field.view import FieldView
from fiorito.ui.parts.notice import Notice
from fiorito.ui.parts.screen import Answer, BaseScreen
from fiorito.ui.parts.status_bar import Status, StatusBar

_WHEEL = {
    events.MouseScrollUp: (0, -1),
    events.MouseScrollDown: (0, 1),
    events.MouseScrollLeft: (-1, 0),
    events.MouseScrollRight: (1, 0),
}


class FieldScreen(BaseScreen[Answer]):
    """A screen around the field. All that it shows is derived from its state at each redraw."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (50, "-wide")]

    def __init__(self, rows_for_messages: int = 3) -> None:
        super().__init__()
        self.status_bar, self.notice = StatusBar(), Notice()
        self.area = FieldArea(rows_for_messages)
        self.field = self.area.field
        self._to_reveal: Cell | None = None

    def view(self) -> FieldView | None:
        raise NotImplementedError

    def status(self) -> Status:
        raise NotImplementedError

    def words(self) -> str | Content:
        """What is said below the field while there is no message."""
        return ""

    def reveal(self, cell: Cell | None) -> None:
        """Scrolls to the cell at the next redraw."""
        self._to_reveal = cell

    def draw(self) -> None:
        self.area.show(self.view(), self.player.settings.cell_size)
        if self._to_reveal is not None:
            self.field.follow(self._to_reveal)
            self._to_reveal = None
        self.status_bar.show(self.status())
        self.tell(self.message or self.words())

    def tell(self, text: str | Content) -> None:
        self.notice.text = text

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        """The wheel scrolls the field wherever the pointer is. With shift or ctrl, sideways."""
        if isinstance(event, events.MouseDown):
            self.field.follow(None)
        if (way := _WHEEL.get(type(event))) is None:
            return False
        x, y = way
        self.field.scroll_by_cells(*((x + y, 0) if event.shift or event.ctrl else way))
        return True
