"""The widget that paints a field."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.geometry import Size as ScreenSize
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from fiorito.game.position import Position
from fiorito.game.shape import Cell
from fiorito.game.size import Size
from fiorito.ui.field import colours, geometry
from fiorito.ui.field.cell_art import LEAST_WIDTH_FOR_FIGURES, CellArt, Look
from fiorito.ui.field.view import FieldView, Mark
from fiorito.ui.parts.base_app import BaseApp
from fiorito.ui.parts.kept_lines import KeptLines

_CHARACTERS_A_NOTCH = ScreenSize(4, 2)


@lru_cache(maxsize=256)
def _without_figure(mark: Mark | None) -> Mark | None:
    """A figure that has no room to be shown is no reason to paint a cell again."""
    return mark and mark._replace(percent=None)


class Field(ScrollView, KeptLines, can_focus=False, inherit_bindings=False):
    """Shows a view. Whatever changes, only the cells that now look different are repainted."""

    app: BaseApp
    view = var(FieldView(Position(Size(1, 1), 0, b"H")), init=False)
    cell_size = var(ScreenSize(2, 1), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._art: CellArt | None = None
        self._painted: dict[int, tuple[range, list[Look]]] = {}
        self._looked_at: dict[int, tuple[range, list[Look]]] = {}
        """The looks of the present view, which finding a change and painting it both need."""
        self._followed: Cell | None = None
        self._rules: colours.ThemeRules | None = None
        self._blank = Style()
        self._turned = 0, 0
        """A field that wraps is scrolled round, so that this cell is at its top left."""
        self._lit_around: Cell | None = None
        self._window = (range(0), range(0)), Offset(), ScreenSize()

    @property
    def position(self) -> Position:
        return self.view.position

    @property
    def in_view(self) -> tuple[range, range]:
        """The columns and the rows of cells that can be seen, wholly or in part."""
        (left, top), (width, height), size = self.scroll_offset, self.cell_size, self.position.size
        right, bottom = Offset(left, top) + Offset(*self.size)
        return (
            range(max(left // width - size.is_staggered, 0), min(-(-right // width), size.width)),
            range(
                max(top // height - size.is_staggered, 0), min(-(-bottom // height), size.height)
            ),
        )

    def cell_at(self, point: Offset) -> Cell | None:
        view = self.scrollable_content_region
        if not view.contains_point(point):
            return None
        x, y = point - view.offset + self.scroll_offset
        size = self.position.size
        x, y = geometry.place_at(size, self.cell_size, x, y)
        if not (0 <= x < size.width and 0 <= y < size.height):
            return None
        x, y = (x + self._turned[0]) % size.width, (y + self._turned[1]) % size.height
        return size.cell(x, y) if size.holds(x, y) else None

    def _place_of(self, cell: Cell) -> tuple[int, int]:
        (x, y), size = self.position.size.xy(cell), self.position.size
        return (x - self._turned[0]) % size.width, (y - self._turned[1]) % size.height

    def _turn(self, columns: int, rows: int) -> None:
        size, (x, y) = self.position.size, self._turned
        self._turned = (x + columns) % size.width, (y + rows) % size.height
        self._looked_at.clear()
        self.refresh()

    def turn_with_cursor(self, old: Cell, new: Cell) -> None:
        """A step over an edge turns the field instead, so that the cursor never leaps."""
        size, (x, y), (to_x, to_y) = self.position.size, self._place_of(old), self._place_of(new)
        if (abs(to_x - x), to_y) == (size.width - 1, y):
            self._turn(1 if x else -1, 0)
        elif (to_x, abs(to_y - y)) == (x, size.height - 1):
            self._turn(0, 1 if y else -1)

    def follow(self, cell: Cell | None) -> None:
        """Keeps the cell in sight, through any resize, until the player scrolls or clicks."""
        self._followed = cell
        self._reveal()

    def scroll_by_cells(self, x: int, y: int) -> None:
        self._followed = None
        if self.position.size.wraps:
            self._turn(x, y)
            return
        step_x, step_y = map(max, self.cell_size, _CHARACTERS_A_NOTCH)
        self.scroll_relative(x * step_x, y * step_y, animate=False, immediate=True, force=True)

    def _reveal(self) -> None:
        """Recentres when the cell nears an edge: a slow link cannot carry a repaint a step."""
        cell = self._followed
        if cell is None or not (self.max_scroll_x or self.max_scroll_y):
            return
        scroll = []
        view = self.scrollable_content_region.size
        axes = zip(self._place_of(cell), self.cell_size, self.scroll_offset, view, strict=True)
        for index, step, start, length in axes:
            margin = step if length >= 5 * step else 0
            seen = start + margin <= index * step <= start + length - step - margin
            scroll.append(start if seen else (index - (length // step - 1) // 2) * step)
        if tuple(scroll) != self.scroll_offset:
            self.scroll_to(*scroll, animate=False, immediate=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self._reveal)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._art = None

    def watch_cell_size(self) -> None:
        self.virtual_size = geometry.extent(self.position.size, self.cell_size)
        self._art = None
        self._painted.clear()
        self._looked_at.clear()
        self.refresh()
        self.call_after_refresh(self._reveal)

    def watch_view(self, old: FieldView, new: FieldView) -> None:
        self._looked_at.clear()
        width, (columns, rows) = new.position.size.width, self.in_view
        if new.pointer != old.pointer and new.pointer is not None:
            self._lit_around = new.pointer
        elif (new.cursor, new.pointer) != (old.cursor, old.pointer):
            self._lit_around = new.cursor
        if old.position.size != new.position.size:
            self._turned, self._lit_around = (0, 0), new.cursor
            self.watch_cell_size()
        elif old.caption != new.caption:
            self.refresh()
        elif (
            old.marks != new.marks
            or (old.flag_mode, old.lit) != (new.flag_mode, new.lit)
            or new.position.size.touches_far
        ):
            self._repaint(columns, rows)
        else:
            touched = {*(old.pressed ^ new.pressed), *({old.cursor} ^ {new.cursor})}
            touched |= {old.pointer} ^ {new.pointer}
            changed = {cell // width for cell in touched if cell is not None}
            if (before := old.position.faces) != (after := new.position.faces):
                spans = ((y, slice(y * width, (y + 1) * width)) for y in rows)
                changed.update(y for y, span in spans if before[span] != after[span])
            self._repaint(columns, (y for y in changed if y in rows))

    def _repaint(self, columns: range, rows: Iterable[int]) -> None:
        width, height = self.cell_size
        for y in rows:
            looks = self._looks(y, columns)
            before_columns, before = self._painted.get(y, (None, []))
            self._painted[y] = columns, looks
            changed = [
                x
                for index, x in enumerate(columns)
                if before_columns != columns or before[index] != looks[index]
            ]
            if changed:
                cells = changed[-1] + 1 - changed[0]
                region = Region(changed[0] * width, y * height, cells * width, height)
                if (size := self.position.size).is_staggered:
                    region = region.grow((0, width // 2, geometry.zigzags(size, self.cell_size), 0))
                self.refresh(region.translate(-self.scroll_offset).intersection(self.size.region))

    def _looks(self, y: int, columns: range) -> list[Look]:
        if y not in self._looked_at or self._looked_at[y][0] != columns:
            self._looked_at[y] = columns, self._find_looks(y, columns)
        return self._looked_at[y][1]

    def _find_looks(self, y: int, columns: range) -> list[Look]:
        view, size = self.view, self.view.position.size
        faces, y = view.position.faces, (y + self._turned[1]) % size.height
        row, mark = y * size.width, view.mark if view.marks else None
        touches: dict[Cell | None, str] = dict.fromkeys(view.lit, "near")
        if size.touches_far and self._lit_around is not None:
            touches = dict.fromkeys(size.neighbours(self._lit_around), "near")
        touches |= {view.pointer: "hover", view.cursor: "cursor"}
        touches.update(dict.fromkeys(view.pressed, "pressed"))
        cells: Sequence[Cell] = range(row + columns.start, row + columns.stop)
        if self._turned[0]:
            cells = [row + (x + self._turned[0]) % size.width for x in columns]
        marks = map(mark, cells) if mark else repeat(None)
        if mark and self.cell_size.width < LEAST_WIDTH_FOR_FIGURES:
            marks = map(_without_figure, marks)
        untouched = "flagging" * view.flag_mode
        shades, shift = (3, 2 * (y % 2) - row) if size.is_staggered else (2, y - row)
        return [
            (faces[cell], (cell + shift) % shades, touches.get(cell, untouched), own)
            for cell, own in zip(cells, marks, strict=False)
        ]

    def _part(self, part: str) -> Style:
        style = colours.style_of(part, self.app.look)
        return style + self._rules.style_of(part) if self._rules else style

    def heed_theme_rules(self) -> None:
        if self._rules is None and "field--" in self.app.look.rules:
            self._rules = colours.ThemeRules()
            self.mount(self._rules)
            self._art = None

    def render_lines(self, crop: Region) -> list[Strip]:
        self._window = self.in_view, self.scroll_offset, self.size  # Each is slow to ask for.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        shape, (width, height) = self.view.position.size, self.cell_size
        zigzags = geometry.zigzags(shape, self.cell_size)
        if self._art is None:
            body = ScreenSize(width, height - zigzags)
            self._art = CellArt(self.app.look, body, self._part, shape.is_staggered)
            self._blank = self.rich_style
        (columns, rows), scroll, size = self._window
        row, line = divmod(y + scroll.y, height)
        if zigzags and not line:
            strip = self._zigzag(self._art, row, columns)
        elif row in rows:
            looks, art, line = self._looks(row, columns), self._art, line - zigzags
            self._painted[row] = columns, looks
            parts = [part for look in looks for part in art[look][line]]
            if indent := geometry.indent(shape, self.cell_size, row):
                parts.insert(0, Segment(" " * indent, self._blank))
            strip = Strip(parts, len(looks) * width + indent)
        else:
            return Strip.blank(size.width, self._blank)
        left = scroll.x - columns.start * width
        strip = strip.crop_extend(left, left + size.width, self._blank)
        return self._captioned(strip) if y == size.height // 2 and self.view.caption else strip

    def _zigzag(self, art: CellArt, row: int, columns: range) -> Strip:
        shape, width, around = self.position.size, self.cell_size.width, self._blank.bgcolor

        def grounds(row: int) -> list[Color | None]:
            looks = self._looks(row, columns) if 0 <= row < shape.height else []
            found = [around] * geometry.indent(shape, self.cell_size, row)
            found += [art.grounds[look] for look in looks if art[look] for _x in range(width)]
            return found + [around] * (len(columns) * width + width // 2 - len(found))

        start, segments = geometry.indent(shape, self.cell_size, row), []
        for x, (above, below) in enumerate(zip(grounds(row - 1), grounds(row), strict=True)):
            filled = geometry.eighths((x - start) % width, width)
            if self.app.look.ascii or above == below:
                segments.append(Segment(" ", Style(bgcolor=below if filled >= 4 else above)))
            else:
                segments.append(Segment(" ▁▂▃▄▅▆▇█"[filled], Style(color=below, bgcolor=above)))
        return Strip(segments, len(segments)).simplify()

    def _captioned(self, strip: Strip) -> Strip:
        label = Strip([Segment(f"  {self.view.caption}  ", self._part("caption"))])
        left = (strip.cell_length - label.cell_length) // 2
        if left < 0:
            return strip
        return Strip.join([strip.crop(0, left), label, strip.crop(left + label.cell_length)])
