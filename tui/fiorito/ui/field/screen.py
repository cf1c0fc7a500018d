"""The screens that put a field, its status bar and its words in their places."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.geometry import Size as ScreenSize
from textual.widget import Widget

from fiorito.game.shape import Cell
from fiorito.ui.field.arrangement import CHOSEN_CELL_SIZES, Arrangement, Needs, arrange, words_width
from fiorito.ui.field.drawing import LevelDrawing
from fiorito.ui.field.view import FieldView
from fiorito.ui.field.widget import Field
from fiorito.ui.parts.footer import footer_rows
from fiorito.ui.parts.kept_lines import KeptLines
from fiorito.ui.parts.notice import Notice, rows_of
from fiorito.ui.parts.screen import Answer, BaseScreen
from fiorito.ui.parts.status_bar import Status, StatusBar

_WHEEL = {
    events.MouseScrollUp: (0, -1),
    events.MouseScrollDown: (0, 1),
    events.MouseScrollLeft: (-1, 0),
    events.MouseScrollRight: (1, 0),
}


class PlacingScreen(BaseScreen[Answer], KeptLines):
    """A screen that places its widgets itself, since Textual visits every container at a paint."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._places: dict[Widget, Region] = {}

    @property
    def space(self) -> ScreenSize:
        """This is the room above the footer."""
        width, height = self.app.size
        return ScreenSize(width, max(height - footer_rows(self.player.touch, height), 1))

    @property
    def cell_sizes(self) -> tuple[ScreenSize, ...]:
        choice = self.player.settings.cell_size
        sizes = CHOSEN_CELL_SIZES["touch" if self.player.touch and choice == "auto" else choice]
        # ASCII has no digits of two rows, and a small one cannot stand in the middle of them.
        return tuple(size for size in sizes if size.height != 2 or not self.player.ascii)

    def put(self, widget: Widget, region: Region | None) -> None:
        """Moves a widget to its place. With none, it is not displayed and costs nothing."""
        region = region if region and region.area else Region()
        if self._places.get(widget) != region:
            self._places[widget], styles = region, widget.styles
            widget.display = bool(region.area)
            styles.position = "absolute"
            styles.offset, (styles.width, styles.height) = region.offset, region.size

    def take_away(self, widget: Widget) -> None:
        self.put(widget, None)
        del self._places[widget]
        widget.remove()

    def on_resize(self) -> None:
        self.redraw()


class FieldScreen(PlacingScreen[Answer]):
    """A screen around the field. All that it shows is derived from its state at each redraw."""

    def __init__(self) -> None:
        super().__init__()
        self.status_bar, self.notice, self.field = StatusBar(), Notice(), Field()
        self._drawing = LevelDrawing()
        self._to_reveal: Cell | None = None
        self._laid_out: tuple[object, Arrangement] | None = None

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self._drawing, self.field, self.notice, self.footer)

    def view(self) -> FieldView | None:
        raise NotImplementedError

    def status(self) -> Status:
        raise NotImplementedError

    def words(self) -> str | Content:
        """Gives what is said near the field while there is no message."""
        return ""

    def needs(self, word_rows: int) -> Needs:
        return Needs(word_rows)

    def reveal(self, cell: Cell | None) -> None:
        """Scrolls to the cell at the next redraw."""
        self._to_reveal = cell

    def words_with_message(self) -> str | Content:
        return self.message or self.words()

    def draw(self) -> None:
        view, words = self.view(), self.words_with_message()
        if view:
            self.field.heed_theme_rules()
            self.field.view = view
        arranged = self._layout_for(self.field.view, words)
        self._drawing.lines, self.field.cell_size = arranged.lines, arranged.cell
        self.put(self.status_bar, arranged.status)
        self.put(self._drawing, arranged.drawing if view and arranged.lines else None)
        self.put(self.field, arranged.field if view else None)
        if self._to_reveal is not None:
            self.field.follow(self._to_reveal)
            self._to_reveal = None
        self.status_bar.show(self.status())
        self.draw_words(words, arranged)

    def hide_field(self) -> None:
        for widget in (self.field, self._drawing):
            self.put(widget, None)

    def draw_words(self, words: str | Content, arranged: Arrangement) -> None:
        rows = rows_of(str(words), arranged.words.width) + str(words).count("\n")
        self.notice.text, self.notice.spaced = (
            words,
            arranged.beside and rows <= arranged.words.height,
        )
        self.put(self.notice, arranged.words if words else None)

    def _layout_for(self, view: FieldView, words: str | Content) -> Arrangement:
        wanted = view.position.size, view.drawing, self.space, self.cell_sizes
        state = wanted, self.needs(0), str(words)
        if self._laid_out is None or self._laid_out[0] != state:
            # Words under a wide field have long lines, and so take fewer rows from it.
            bare = arrange(*wanted, self.needs(0))
            width = max(words_width(self.space), 0 if bare.beside else bare.words.width)
            self._laid_out = state, arrange(*wanted, self.needs(rows_of(str(words), width)))
        return self._laid_out[1]

    async def take_mouse(self, event: events.MouseEvent) -> bool:
        """The wheel scrolls the field wherever the pointer is. With shift or ctrl, sideways."""
        if isinstance(event, events.MouseDown):
            self.field.follow(None)
        if (way := _WHEEL.get(type(event))) is None:
            return False
        x, y = way
        self.field.scroll_by_cells(*((x + y, 0) if event.shift or event.ctrl else way))
        return True
