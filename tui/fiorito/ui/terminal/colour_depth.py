"""Themes and painted lines, fitted to a terminal with few colours or only ASCII."""

import unicodedata
from dataclasses import replace
from functools import cache, lru_cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, rgb_to_lab
from textual.filter import LineFilter

from fiorito.formats.player.theme import Theme
from fiorito.storage import themes
from fiorito.storage.home import built_in

_FILES = {16: "sixteen.tcss", 2: "none.tcss"}
_STATES = (
    *("covered", "open", "hover-covered", "hover-open"),
    *("pressed", "cursor-covered", "cursor-open"),
)
_LOOK_ALIKES = {
    **dict.fromkeys("✿❀●•", "*"),
    **dict.fromkeys("·…", "."),
    **dict.fromkeys("▪■░▒", ":"),
    **dict.fromkeys("█▇▆▓", "#"),
    **dict.fromkeys("▌▐▏▕▎▊▍▋▉", "|"),
    **dict.fromkeys("▁▂", "_"),
    **dict.fromkeys("▃▄▅", "="),
    **dict.fromkeys("▔▀–—", "-"),
    **dict(zip("⚑←‹→›▸↑▲↓▼▾×≡", "F<<>>>^^vvvx=", strict=True)),
}


def colours_of(system: str | None, no_colour: bool) -> int:
    if no_colour or system is None:
        return 2
    return {"truecolor": 1 << 24, "256": 256}.get(system, 16)


def fitted(theme: Theme, colours: int, ascii: bool) -> Theme:
    if colours in _FILES:
        # Left to be rounded one by one, a theme's digits would merge with each other or the ground.
        palette = themes.load(built_in("themes") / "palettes" / _FILES[colours], theme)
        theme = replace(palette, name=theme.name)
    elif colours == 256:
        # The nearest two colours would make a garish chequer, so a dot shows each covered cell.
        variables = _within_256(theme.variables)
        variables |= {f"{ground}-alt": variables[ground] for ground in ("covered", "open")}
        dot = theme.glyphs["covered"].strip() or (" " if theme.bevel and not ascii else "·")
        theme = replace(theme, variables=variables, glyphs=theme.glyphs | {"covered": dot})
    return replace(theme, bevel=theme.bevel and not ascii, colours=colours, ascii=ascii)


@cache
def _xterm() -> dict[str, tuple[float, float, float]]:
    """The first sixteen differ from one terminal to the next, and are left out."""
    colours = (Color(*RichColor.from_ansi(number).get_truecolor()) for number in range(16, 256))
    return {colour.hex: rgb_to_lab(colour) for colour in colours}


def _within_256(variables: dict[str, str]) -> dict[str, str]:
    """The nearest to the eye, lightness first. No two digits share one, nor two states."""
    fitted, digits, states = {}, set[str](), set[str]()
    for name, value in variables.items():
        light, a, b = rgb_to_lab(Color.parse(value))
        taken = digits if name.startswith("number-") else states if name in _STATES else set()
        # Greens are far apart here, and the next lighter one would drown a white flag.
        lightest = light + 5 if name == "covered" else 101
        fitted[name] = min(
            (2 * (light - lab[0]) ** 2 + (a - lab[1]) ** 2 + (b - lab[2]) ** 2, hex)
            for hex, lab in _xterm().items()
            if hex not in taken and lab[0] <= lightest
        )[1]
        taken.add(fitted[name])
    return fitted


class _Ascii(dict[int, str]):
    """Each replacement is as wide as what it replaces."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        name, width = unicodedata.name(character, ""), cell_len(character)
        bare = unicodedata.normalize("NFKD", character)[:1]
        if character in _LOOK_ALIKES:
            bare = _LOOK_ALIKES[character]
        elif name.startswith("BOX DRAWINGS"):
            straight = " AND " not in name
            bare = "-" if straight and "HORIZONTAL" in name else "|" if straight else "+"
        self[code] = found = (bare if bare.isascii() else "?").ljust(width)[:width]
        return found


class OnlyAscii(LineFilter):
    _table = _Ascii()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else segment._replace(text=segment.text.replace(" · ", " - ").translate(self._table))
            for segment in segments
        ]


@lru_cache(maxsize=1024)
def _colourless(style: Style | None) -> Style | None:
    if style is None:
        return None
    lit = bool(style.bgcolor and Color.from_rich_color(style.bgcolor).brightness > 0.5)
    return Style(
        bold=style.bold, underline=style.underline, reverse=lit != bool(style.reverse) or None
    )


class NoColour(LineFilter):
    """The terminal's own two colours, swapped wherever the palette has a light background."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(style=_colourless(segment.style)) for segment in segments]
