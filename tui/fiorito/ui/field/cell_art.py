"""How one cell is drawn, at any size."""

from collections.abc import Callable
from typing import TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size as ScreenSize

from fiorito.formats.theme import Theme
from fiorito.game.position import BLANK, COVERED, DIGITS, FLAG, QUESTION
from fiorito.ui.field.colours import dimmed
from fiorito.ui.field.view import Mark

_MARKERS = {COVERED: "covered", FLAG: "flag", QUESTION: "question", BLANK: "blank"}


Look: TypeAlias = tuple[int, int, str, Mark | None]
"""A face, its square of the chequerboard, what the player is doing to it, and its mark."""


class CellArt(dict[Look, list[list[Segment]]]):
    """The lines of each look, drawn the first time that it is needed."""

    def __init__(self, theme: Theme, cell: ScreenSize, style: Callable[[str], Style]) -> None:
        self._theme, self._cell, self._style = theme, cell, style

    def __missing__(self, look: Look) -> list[list[Segment]]:
        face, square, touch, mark = look
        if mark and mark.dim:
            lit = self[face, square, touch, mark._replace(dim=False) if mark.part else None]
            self[look] = [self._dimmed(line) for line in lit]
            return self[look]
        ground = "open" if face in DIGITS else "covered"
        paper = self._style(f"{ground}-alt" if square else ground)
        name = _MARKERS.get(face, "")
        glyph = self._theme.glyphs[name] if name else chr(face)
        ink = self._style(name or f"number-{glyph}") if name != "blank" else paper
        if mark:
            glyph = self._theme.glyphs.get(mark.glyph, mark.glyph) or glyph
            if mark.percent is not None and self._cell.width > 2:
                glyph = f"{mark.percent}{'%' * (self._cell.width > 4)}"
            paper += self._style(mark.part)
            ink = self._style(mark.part) if self._style(mark.part).color else ink
        # A mark's own colours stay under the cursor, which then shows by its brackets.
        if touch and not mark:
            touched = self._style(touch if touch == "pressed" else f"{touch}-{ground}")
            # A palette with no colour to spare shows the pointer by an underline.
            same = touch == "hover" and touched.bgcolor == paper.bgcolor
            paper += touched + Style(underline=same or None)

        width, height = self._cell
        grid = [[(" ", paper)] * width for _row in range(height)]
        if self._theme.bevel and ground == "covered" and touch in ("", "hover") and not mark:
            self._bevel(grid, paper)
        fill = self._theme.glyphs["fill"]
        plain = face in (COVERED, BLANK) and not (mark and mark.glyph)
        if fill != " " and plain and face == COVERED and width > 2:
            for line in grid[1:]:
                line[: width - 1] = [(fill, paper)] * (width - 1)
            glyph = fill
        row = grid[height // 2]
        self._write(row, glyph, ink, mark.badge if mark else "", paper)
        if touch == "cursor":
            self._point(row, paper, plain)
        self[look] = lines = [_segments(line) for line in grid]
        return lines

    def _dimmed(self, line: list[Segment]) -> list[Segment]:
        return [Segment(text, style and dimmed(style, self._theme)) for text, style, _ in line]

    def _write(
        self, row: list[tuple[str, Style]], glyph: str, ink: Style, badge: str, paper: Style
    ) -> None:
        left = (len(row) - len(glyph)) // 2
        if glyph != " ":
            style = paper + Style(color=ink.color, bold=ink.bold)
            # The spaces beside it share its style, so the line is sent as one run.
            row[:] = [(text, style if text == " " else own) for text, own in row]
            row[left : left + len(glyph)] = [(character, style) for character in glyph]
        if badge and left + len(glyph) < len(row):
            row[left + len(glyph)] = (badge, paper)

    def _point(self, row: list[tuple[str, Style]], paper: Style, plain: bool) -> None:
        """Brackets where there is space. In two characters, the cell's content comes first."""
        glyphs = self._theme.glyphs
        if len(row) > 2 or (plain and row[0][0] == " "):
            row[0], row[-1] = (glyphs["cursor-left"], paper), (glyphs["cursor-right"], paper)
        elif row[1][0] == " " and (plain or row[0][0].isascii()):
            row[1] = (glyphs["cursor-right"], paper)
        else:
            # Symbols spill into the next character in many fonts, so it has to stay empty.
            row[:] = [(text, style + Style(underline=True)) for text, style in row]

    def _bevel(self, grid: list[list[tuple[str, Style]]], paper: Style) -> None:
        light, dark = paper + self._style("bevel-light"), paper + self._style("bevel-dark")
        width = len(grid[0])
        grid[0] = [("▔", light)] * width
        grid[-1] = [("▁", dark)] * width
        for row in grid[1:-1]:
            row[0] = ("▏", light)
        for row in grid:
            row[-1] = ("▕", dark)


def _segments(line: list[tuple[str, Style]]) -> list[Segment]:
    """Spaces drop their ink, which halves what a field of empty cells sends."""
    segments = list(Segment.simplify(Segment(text, style) for text, style in line))
    return [
        Segment(text, Style(bgcolor=style.bgcolor))
        if style and text.isspace() and not (style.underline or style.reverse)
        else Segment(text, style)
        for text, style, _control in segments
    ]
