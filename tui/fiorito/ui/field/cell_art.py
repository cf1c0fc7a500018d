"""How one cell is drawn, at any size."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeAlias

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size as ScreenSize

from fiorito.formats.player.art import Picture
from fiorito.formats.player.theme import Theme
from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION, SILENT
from fiorito.game.shape import HOLE
from fiorito.ui.field import pictures
from fiorito.ui.field.colours import dimmed, faint, ink_of, legible, tinted
from fiorito.ui.field.pictures import Row
from fiorito.ui.field.view import Mark

LEAST_WIDTH_FOR_FIGURES = 3
_ROWS_OF_A_SHORT_FRAME = 3
_MARKERS = {COVERED: "covered", FLAG: "flag", QUESTION: "question", BLANK: "blank"}
_MARKERS |= {HOLE: "hole", SILENT: "silent"}
_SIGNS = {"hole": " ", "silent": "━"}
_SHADE, _LIT = {"covered": 0.14, "open": 0.08}, 0.45
_OPEN, _MARK_S_TINT = DIGITS + bytes([SILENT]), {True: 0.2, False: 0.65}
_PICTURE_OF_SIGN = {"?": "question", "silent": "-", "start": "+"}
_IN_FULL_COLOUR = ("", "found", "petal-1", "petal-2", "petal-3", "fatal")
"""On the grounds of other marks a picture's own colours would clash, so it is a silhouette."""


Look: TypeAlias = tuple[int, int, str, Mark | None]
"""A face, its square of the chequerboard, what the player is doing to it, and its mark."""


class CellArt(dict[Look, list[list[Segment]]]):
    """The lines of each look, drawn the first time that it is needed."""

    def __init__(
        self, theme: Theme, cell: ScreenSize, style: Callable[[str], Style], is_hex: bool = False
    ) -> None:
        self._bevels, self._is_hex = theme.bevel and not is_hex, is_hex
        self._theme, self._cell, self._style = theme, cell, style
        self.grounds: dict[Look, Color | None] = {}
        """This is the colour at the edge of each look that has been drawn."""

    def __missing__(self, look: Look) -> list[list[Segment]]:
        face, square, touch, mark = look
        if face == HOLE and mark and mark.dim and not mark.glyph:
            return self._same_as(look, (face, square, touch, None))
        if touch == "flagging" and (face != COVERED or mark):
            return self._same_as(look, (face, square, "", mark))
        lit = mark._replace(dim=False) if mark and (mark.part or mark.glyph) else None
        if mark and mark.dim and touch == "cursor":  # The player must always be able to find it.
            grid = self._draw(face, square, touch, lit)
        elif mark and mark.dim:
            # Few colours cannot fade, so there a cell steps back by being drawn small.
            grid = self._draw(face, square, touch, lit, small=self._theme.colours <= 16)
            faded = {style: dimmed(style, self._theme) for row in grid for _text, style in set(row)}
            grid = [[(text, faded[style]) for text, style in row] for row in grid]
        else:
            grid = self._draw(*look)
        self[look] = lines = [_segments(row) for row in grid]
        self.grounds[look] = grid[0][0][1].bgcolor
        return lines

    def _same_as(self, look: Look, other: Look) -> list[list[Segment]]:
        self[look] = self[other]
        self.grounds[look] = self.grounds[other]
        return self[look]

    @cached_property
    def _pictures(self) -> dict[str, Picture]:
        rows = self._cell.height
        return pictures.for_cells(self._theme, rows) if rows >= pictures.LEAST_ROWS else {}

    def _draw(
        self, face: int, square: int, touch: str, mark: Mark | None, small: bool = False
    ) -> list[Row]:
        width, height = self._cell
        paper, ink = self._colours(face, square, touch, mark)
        grid = [[(" ", paper)] * width for _row in range(height)]
        sign = (mark and mark.glyph) or _MARKERS.get(face) or chr(face)
        picture = None if small or sign in ("blank", "covered") else self._picture(sign, mark)
        raised = face in b"HF?" and self._bevels and touch in ("", "hover", "flagging") and not mark
        if raised:
            self._bevel(grid, paper)
        if mark and mark.percent is not None and width >= LEAST_WIDTH_FOR_FIGURES:
            self._write(grid, f"{mark.percent}{'%' * (width > 4)}", ink, mark.badge)
        elif touch == "flagging":
            self._cover(grid, ink, small)
            self._write(grid, "^" if self._theme.ascii else "·", paper + self._style("flag"), "")
        elif sign == "covered":
            self._cover(grid, ink, small)
            if mark and mark.badge:
                self._write(grid, " ", ink, mark.badge)
        elif picture:
            coloured = self._theme.colours > 2 and (not mark or mark.part in _IN_FULL_COLOUR)
            colour = partial(ink_of, theme=self._theme) if coloured else None
            after = pictures.paint(picture, grid, ink + Style(bold=False), colour)
            if mark and mark.badge:
                grid[height // 2][after] = (mark.badge, ink)
        else:
            glyph = self._theme.glyphs.get(sign) or _SIGNS.get(sign, sign)
            self._write(grid, glyph, ink, mark.badge if mark else "")
        if touch == "near" and self._theme.colours <= 16:
            grid[-1] = [(text, style + Style(underline=True)) for text, style in grid[-1]]
        elif touch == "cursor" and height > 1 and not self._is_hex:
            self._frame(grid, paper)
        elif touch == "cursor":
            self._point(
                grid[height // 2], paper, sign in ("covered", "blank"), bool(mark and mark.part)
            )
        return grid

    def _colours(
        self, face: int, square: int, touch: str, mark: Mark | None
    ) -> tuple[Style, Style]:
        """The style of the cell's ground, and that of what is drawn on it."""
        theme, ground = self._theme, "covered" if face in b"HF?" else "open"
        paper = self._style("hole" if face == HOLE else f"{ground}-alt" if square else ground)
        if square > 1 and face != HOLE:  # Hexagons need a third shade.
            paper = tinted(paper, theme, "background", _SHADE[ground])
        part = "open" if face == SILENT else _MARKERS.get(face, f"number-{chr(face)}")
        ink = paper if face == BLANK else self._style(part)
        if mark and mark.tint:
            paper = tinted(paper, theme, mark.tint, _MARK_S_TINT[face in _OPEN])
            ink = ink if face in _OPEN else legible(ink, paper, theme)
        # A mark's own colours stay under the cursor, which then shows by its frame.
        if mark and mark.part:
            own = self._style(mark.part)
            paper, ink = paper + own, own if own.color else ink
        elif touch in ("flagging", "near"):
            is_lit = touch == "near" and not (mark and mark.tint)
            paper = tinted(paper, theme, "accent", _LIT) if is_lit else tinted(paper, theme)
        elif touch:
            touched = self._style(touch if touch == "pressed" else f"{touch}-{ground}")
            # A palette with no colour to spare shows the pointer by an underline.
            same = touch == "hover" and touched.bgcolor == paper.bgcolor
            paper += touched + Style(underline=same or None)
            ink = paper if face == HOLE else ink
        ink = paper + Style(color=ink.color, bold=ink.bold)
        return paper, faint(ink, theme) if mark and mark.faint else ink

    def _picture(self, sign: str, mark: Mark | None) -> Picture | None:
        if mark and mark.part == "petal-3" and "blossom" in self._pictures:
            sign = "blossom"
        elif sign == "start" and sign in self._theme.own_glyphs:
            return None
        return self._pictures.get(_PICTURE_OF_SIGN.get(sign, sign))

    def _cover(self, grid: list[Row], ink: Style, small: bool) -> None:
        glyphs, width = self._theme.glyphs, self._cell.width
        if glyphs["fill"] != " " and width > 2 and not small:
            for row in grid[1:] or grid:
                row[: width - 1] = [(glyphs["fill"], ink)] * (width - 1)
        else:
            self._write(grid, "·" if small else glyphs["covered"], ink, "")

    def _write(self, grid: list[Row], glyph: str, ink: Style, badge: str) -> None:
        row = grid[len(grid) // 2]
        left = (len(row) - len(glyph)) // 2
        if glyph != " ":
            row[left : left + len(glyph)] = [(character, ink) for character in glyph]
        if badge and left + len(glyph) < len(row):
            row[left + len(glyph)] = (badge, ink)

    def _frame(self, grid: list[Row], paper: Style) -> None:
        """A corner at each corner. In ASCII those would be plus signs, which mean safe."""
        theme = self._theme
        if theme.ascii or theme.own_glyphs & {"cursor-left", "cursor-right"}:
            for row in grid:
                row[0] = (theme.glyphs["cursor-left"], paper)
                row[-1] = (theme.glyphs["cursor-right"], paper)
            return
        for row, (left, right) in ((grid[0], "┏┓"), (grid[-1], "┗┛")):
            row[0], row[-1] = (left, paper), (right, paper)
            if len(grid) > _ROWS_OF_A_SHORT_FRAME and row[1][0] == row[-2][0] == " ":
                row[1] = row[-2] = ("━", paper)

    def _point(self, row: Row, paper: Style, plain: bool, marked: bool) -> None:
        """Brackets where there is space. Half a pair beside a 1 would read as part of it."""
        glyphs = self._theme.glyphs
        if len(row) > 2 or (plain and row[0][0] == " "):
            row[0], row[-1] = (glyphs["cursor-left"], paper), (glyphs["cursor-right"], paper)
        else:
            # A mark keeps its own ground, so only swapping its colours makes it stand out.
            pointed = Style(underline=True, reverse=marked or None)
            row[:] = [(text, row[0][1] + pointed) for text, _style in row]

    def _bevel(self, grid: list[Row], paper: Style) -> None:
        """Thin lines cannot meet in one character, so the edges are half a column thick."""
        light, dark = paper + self._style("bevel-light"), paper + self._style("bevel-dark")
        inner = self._cell.width - 2
        if len(grid) == 1:  # One row has room only for the shadow.
            grid[0] = [(sign, dark + Style(underline=True)) for sign in " " * inner + " ▕"]
            return
        for row in grid:
            row[0], row[-1] = ("▌", light), ("▐", dark)
        lit, shaded = (Style(color=paper.bgcolor, bgcolor=edge.color) for edge in (light, dark))
        grid[0] = [("▗", lit), *[("▆", lit)] * inner, ("▖", shaded)]
        grid[-1] = [("▝", lit), *[("▂", dark)] * inner, ("▘", shaded)]


def _segments(row: Row) -> list[Segment]:
    """As few runs as possible: a space joins its neighbour, and needs no ink of its own."""
    runs: list[tuple[str, Style]] = []
    for text, style in row:
        if runs and _can_join(*runs[-1], text, style):
            before, own = runs.pop()
            text, style = before + text, style if before.isspace() else own
        runs.append((text, style))
    return [
        Segment(text, Style(bgcolor=style.bgcolor))
        if text.isspace() and not (style.underline or style.reverse)
        else Segment(text, style)
        for text, style in runs
    ]


def _can_join(before: str, first: Style, after: str, second: Style) -> bool:
    if first.underline or second.underline or first.reverse or second.reverse:
        return first == second
    return first == second or (
        first.bgcolor == second.bgcolor and (before.isspace() or after == " ")
    )
