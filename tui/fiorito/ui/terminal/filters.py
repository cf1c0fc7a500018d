"""The last step before the terminal, which every screen passes, Textual's own included."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_LOOK_ALIKES = {
    **dict.fromkeys("✿❀●•", "*"),
    **dict.fromkeys("·…", "."),
    **dict.fromkeys("▪■░▒", ":"),
    **dict.fromkeys("█▇▆▓", "#"),
    **dict.fromkeys("▌▐▏▕▎▊▍▋▉", "|"),
    **dict.fromkeys("▁▂", "_"),
    **dict.fromkeys("▃▄▅", "="),
    **dict.fromkeys("▔▀–—", "-"),
    **dict(zip("⚑←‹→›↑▲↓▼×≡", "F<<>>^^vvx=", strict=True)),
}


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
