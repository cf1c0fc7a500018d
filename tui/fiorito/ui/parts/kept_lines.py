"""A widget that keeps its lines between paints.

At every paint Textual asks each widget of the screen for all its lines, and works its styles out
again, even if one cell of another widget changed. That took half the time of a key.
"""

from typing import Self

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class KeptLines(Widget):
    _crop = Region()
    _kept: dict[int, Strip] = {}

    def refresh(self, *regions: Region, **options: bool) -> Self:
        if regions and not self.styles.gutter.top:
            for y in {y for region in regions for y in region.line_range}:
                self._kept.pop(y, None)
        else:
            self._kept = {}
        return super().refresh(*regions, **options)

    def notify_style_update(self) -> None:
        self._kept = {}
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        if crop != self._crop:
            self._crop, self._kept = crop, {}
        kept = self._kept
        if missing := [y for y in crop.line_range if y not in kept]:
            first, rows = missing[0], missing[-1] + 1 - missing[0]
            lines = super().render_lines(Region(crop.x, first, crop.width, rows))
            kept.update(enumerate(lines, first))
        return [kept[y] for y in crop.line_range]
