"""Which of a theme's colours each part of the field has.

This is a table and not a stylesheet, because Textual would work out every part's style twice
before the first frame. A theme's own rules for `.field--PART` still apply on top.
"""

from typing import NamedTuple

from rich.color import Color as RichColor
from rich.style import Style
from textual.color import Color
from textual.widget import Widget

from fiorito.formats.player.theme import Theme

_FADE, _GREY_SPREAD, _TINT, _FAINT = 0.42, 0.1, 0.3, 0.62


class Part(NamedTuple):
    ground: str = ""
    ink: str = ""
    bold: bool = False


PARTS = {
    "covered": Part("covered", "covered-ink"),
    "covered-alt": Part("covered-alt", "covered-ink"),
    "open": Part("open", "open-ink"),
    "open-alt": Part("open-alt", "open-ink"),
    "bevel-light": Part(ink="bevel-light"),
    "bevel-dark": Part(ink="bevel-dark"),
    "caption": Part("surface", "foreground", bold=True),
    "hole": Part("background", "foreground", bold=True),
    "hover-covered": Part("hover-covered"),
    "hover-open": Part("hover-open"),
    "pressed": Part("pressed"),
    "cursor-covered": Part("cursor-covered", "cursor-covered-ink", bold=True),
    "cursor-open": Part("cursor-open", "cursor-open-ink", bold=True),
    **{f"number-{n}": Part(ink=f"number-{n}", bold=True) for n in range(1, 9)},
    "flag": Part(ink="flag"),
    "question": Part(ink="question", bold=True),
    "start": Part("cursor-covered", "cursor-covered-ink"),
    "found": Part("bed", "found"),
    **{f"petal-{n}": Part("bed", f"petal-{n}") for n in range(1, 4)},
    "fatal": Part("fatal", "fatal-ink", bold=True),
    "wrong": Part("wrong", "wrong-ink", bold=True),
    "clue": Part("clue", "clue-ink", bold=True),
    "limit": Part("limit", "limit-ink", bold=True),
    "limited": Part("limited", "coach-ink", bold=True),
    "known-safe": Part("bed", "found", bold=True),
    "supposed": Part("supposed", "coach-ink", bold=True),
    "followed": Part("bed", "petal-1", bold=True),
    "safe": Part("safe", "coach-ink", bold=True),
    "mine": Part("mine", "mine-ink", bold=True),
    "shared": Part("shared", "coach-ink", bold=True),
    **{f"heat-{n}": Part(f"heat-{n}", "coach-ink") for n in range(1, 6)},
}


def style_of(part: str, theme: Theme) -> Style:
    ground, ink, bold = PARTS[part]
    if theme.colours == 16 and part.startswith("heat-"):
        ground, ink = "covered", ground  # A whole field of these colours would glare.
    paper = Color.parse(theme.variables["background"])
    paper += Color.parse(theme.variables[ground]) if ground else paper
    return Style(
        bgcolor=paper.rich_color if ground else None,
        color=(paper + Color.parse(theme.variables[ink])).rich_color if ink else None,
        bold=bold or None,
    )


def ink_of(variable: str, theme: Theme) -> Style:
    paper = Color.parse(theme.variables["background"])
    return Style(color=(paper + Color.parse(theme.variables[variable])).rich_color)


def tinted(style: Style, theme: Theme, colour: str = "accent", share: float = _TINT) -> Style:
    """Mixes a colour, which may be the theme's by name, into the ground, if any are to spare."""
    if theme.colours <= 16 or not style.bgcolor:
        return style
    tint = Color.parse(theme.variables.get(colour, colour))
    return style + Style(bgcolor=Color.from_rich_color(style.bgcolor).blend(tint, share).rich_color)


def legible(ink: Style, paper: Style, theme: Theme) -> Style:
    """A ground that has been tinted needs black or white on it."""
    if theme.colours <= 16 or not paper.bgcolor:
        return ink
    return Style(color=Color.from_rich_color(paper.bgcolor).get_contrast_text(1).rich_color)


def faint(ink: Style, theme: Theme) -> Style:
    if theme.colours <= 16 or not (ink.color and ink.bgcolor):
        return ink + Style(bold=False, dim=True)
    colour, ground = map(Color.from_rich_color, (ink.color, ink.bgcolor))
    return ink + Style(color=colour.monochrome.blend(ground, _FAINT).rich_color, bold=False)


def dimmed(style: Style, theme: Theme) -> Style:
    """Fades a style towards the background. With few colours, it only loses its ink."""
    if theme.colours <= 16:
        muted = Color.parse(theme.variables["muted"]).rich_color
        return style + Style(bold=False, color=None if style.color is None else muted)
    background = Color.parse(theme.variables["background"])
    fade = _FADE
    if theme.colours == 256 and style.bgcolor:
        # Only lightness will tell covered from open, so the ground that stands out fades less.
        apart = abs(Color.from_rich_color(style.bgcolor).brightness - background.brightness)
        fade = _FADE - _GREY_SPREAD if apart > 0.5 else _FADE + _GREY_SPREAD

    def faded(colour: RichColor | None, fade: float = _FADE) -> RichColor | None:
        if colour is None:
            return None
        blend = Color.from_rich_color(colour).blend(background, fade)
        # Among 256 colours a faded one would change its hue, but there are plenty of greys.
        return (blend.monochrome if theme.colours == 256 else blend).rich_color

    return style + Style(color=faded(style.color), bgcolor=faded(style.bgcolor, fade))


class ThemeRules(Widget):
    """An unseen widget inside the field, which Textual applies a theme's own rules to."""

    COMPONENT_CLASSES = {f"field--{part}" for part in PARTS}
    DEFAULT_CSS = "ThemeRules { display: none; }"

    def style_of(self, part: str) -> Style:
        return self.get_component_rich_style(f"field--{part}", partial=True, default=Style())
