"""Chooses a theme's picture for a large cell, and turns it into characters."""

from collections.abc import Callable
from typing import TypeAlias

from rich.style import Style

from fiorito.formats.player.art import GROUND, INK, MINES, Art, Picture
from fiorito.formats.player.theme import Theme
from fiorito.storage import themes

Row: TypeAlias = list[tuple[str, Style]]
LEAST_ROWS = 2


def for_cells(theme: Theme, rows: int) -> dict[str, Picture]:
    """The largest picture of each name that fits. Any other name is shown by its glyph."""
    art = themes.built_in_art(themes.DEFAULT)
    if theme.hides == "mines":
        art = _over(art, themes.built_in_art(themes.WITH_MINES))
    replaced = theme.own_glyphs | set(MINES if "mine" in theme.own_glyphs else ())
    art = _over({name: art[name] for name in art if name not in replaced}, theme.art)
    tables = ["ascii"] if theme.ascii else [f"rows-{n}" for n in range(LEAST_ROWS, rows + 1)]
    return {name: art[name][table] for table in tables for name in art if table in art[name]}


def _over(base: Art, own: Art) -> Art:
    """A new mine stands in for every kind, so that no flower is left among a theme's mines."""
    return base | (dict.fromkeys(MINES, own["mine"]) if "mine" in own else {}) | own


def paint(
    picture: Picture, grid: list[Row], ink: Style, colour: Callable[[str], Style] | None
) -> int:
    """Draws in the middle of the grid, and returns the column after the picture.

    Without `colour` it is a silhouette: capital letters take the ink, and small ones are holes.
    """
    left = (len(grid[0]) - len(picture.rows[0]) + 1) // 2
    if picture.inks is None:
        top = (len(grid) - len(picture.rows)) // 2
        rows = [[(character, ink) for character in row] for row in picture.rows]
        for x, bar in enumerate(picture.underlined[: len(rows[0])]):
            rows[0][x] = rows[0][x][0], ink + Style(underline=bar == "_" or None)
    else:
        inks: dict[str, Style | None] = {GROUND: None, INK: ink}
        for letter, variable in picture.inks.items():
            inks[letter] = ink + colour(variable) if colour else ink if letter.isupper() else None
        top, odd = divmod((2 * len(grid) - len(picture.rows) + 1) // 2, 2)
        gap = GROUND * len(picture.rows[0])
        pixels = [gap] * odd + [*picture.rows, gap]
        rows = [
            [_halves(inks[upper], inks[lower], ink) for upper, lower in zip(*pair, strict=True)]
            for pair in zip(pixels[::2], pixels[1::2], strict=False)
        ]
    for line, row in zip(grid[top:], rows, strict=False):
        for x, drawn in enumerate(row, left):
            if drawn[0] == "▄":  # What is behind it, such as a bevel, shows in the upper half.
                line[x] = "▄", drawn[1] + Style(bgcolor=line[x][1].bgcolor)
            elif drawn[0] != " " or drawn[1].underline:
                line[x] = drawn
    return min(left + len(picture.rows[0]), len(grid[0]) - 1)


def _halves(upper: Style | None, lower: Style | None, blank: Style) -> tuple[str, Style]:
    """A character is two pixels high: its ink colours one, and its background the other."""
    if upper is None:
        return (" ", blank) if lower is None else ("▄", lower)
    if upper == lower:
        return "█", upper
    return "▀", upper if lower is None else upper + Style(bgcolor=lower.color)
