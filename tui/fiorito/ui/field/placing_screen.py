from textual.geometry import Region
from textual.geometry import Size as ScreenSize
from textual.widget import Widget

from fiorito.ui.field.arrangement import CHOSEN_CELL_SIZES
from fiorito.ui.parts.footer import footer_rows
from fiorito.ui.parts.screen import Answer, BaseScreen


class PlacingScreen(BaseScreen[Answer]):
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
        return CHOSEN_CELL_SIZES["touch" if self.player.touch and choice == "auto" else choice]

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
