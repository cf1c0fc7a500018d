"""A theme is a stylesheet of colour variables, and an optional TOML file beside it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from fiorito.formats.player import toml_file
from fiorito.formats.player.art import Art
from fiorito.formats.text import columns
from fiorito.game.errors import FioritoError
from fiorito.language import _

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|^[ \t]*# .*?$", re.DOTALL | re.MULTILINE)
_VARIABLE = re.compile(r"^[ \t]*\$([\w-]+)[ \t]*:([^;\n]*);?", re.MULTILINE)
_HUGE_NUMBER = re.compile(r"(?<![\w.#$])\d{20}")
"""Textual reads numbers as floats, and fails on one that overflows."""
_FIRST_SELECTORS = {
    r"\bKeyBar\b": "Footer",
    r"\bStage\b": "LevelDrawing",
    r"\bTick\b": "Checkbox",
    r"\bTimeline\b": "ProgressChart",
    r">(?=\s*\.field--)": " ",
}
_MOST_HOPS = 100
"""A variable may name another, but a chain this long is taken for a circle."""


@dataclass(frozen=True)
class Theme:
    name: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    rules: str = ""
    """This is whatever the stylesheet holds besides its variables."""
    glyphs: dict[str, str] = field(default_factory=dict)
    own_glyphs: frozenset[str] = frozenset()
    """The theme has changed these, so no inherited picture may take their place."""
    art: Art = field(default_factory=dict)
    """These are the theme's own pictures. Inherited ones are read when a cell needs them."""
    dark: bool = True
    hides: str = "flowers"
    bevel: bool = False
    colours: int = 1 << 24
    """The theme has been fitted to a terminal with this many."""
    ascii: bool = False


def read(name: str, stylesheet: str, options: str, base: Theme) -> Theme:
    """Whatever the two files leave out comes from `base`."""
    stylesheet = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), stylesheet)
    if huge := _HUGE_NUMBER.search(stylesheet):
        line = stylesheet.count("\n", 0, huge.start()) + 1
        raise FioritoError(_("The number on line {line} is too large.").format(line=line))
    stylesheet = re.sub(r";[ \t]*(?=\$)", ";\n", stylesheet)
    own = {match[1]: match[2].strip() for match in _VARIABLE.finditer(stylesheet)}
    if "flag" in own:
        own.setdefault("cloth", "$flag")  # A large flag follows the colour of the small one.
    variables = base.variables | own
    resolved = {variable: _resolve(variable, variables) for variable in variables}
    rules = _up_to_date(_VARIABLE.sub("", stylesheet))
    theme = replace(base, name=name, variables=resolved, rules=rules)
    try:
        table = toml_file.read(options)
    except ValueError as error:
        message = _("{name}.toml is not valid TOML: {reason}")
        raise FioritoError(message.format(name=name, reason=error)) from None
    return _with_options(theme, table)


def _up_to_date(rules: str) -> str:
    """A theme from the first release may select widgets by the names that they had then."""
    for then, now in _FIRST_SELECTORS.items():
        rules = re.sub(then, now, rules)
    return rules


def _resolve(variable: str, variables: dict[str, str]) -> str:
    value = variables[variable]
    for _hop in range(_MOST_HOPS):
        if not value.startswith("$"):
            return value
        value = variables.get(value[1:], value)
    raise FioritoError(
        _("${name} refers to {value}, which has no colour.").format(name=variable, value=value)
    )


def _with_options(theme: Theme, options: dict[str, Any]) -> Theme:
    glyphs = options.pop("glyphs", {})
    for key, value in options.items():
        is_switch = key in ("dark", "bevel") and isinstance(value, bool)
        if not is_switch and not (key == "hides" and value in ("flowers", "mines")):
            message = _("{key} = {value!r} is not an option: see dark, bevel, hides and [glyphs].")
            raise FioritoError(message.format(key=key, value=value))
    if not isinstance(glyphs, dict):
        raise FioritoError(_("glyphs must be a table, written as [glyphs]."))
    for key, glyph in glyphs.items():
        if theme.glyphs and key not in theme.glyphs:
            message = _("There is no glyph called {key}. The glyphs are: {known}.")
            raise FioritoError(message.format(key=key, known=", ".join(theme.glyphs)))
        if not (isinstance(glyph, str) and glyph.isprintable() and columns(glyph) == [glyph[:1]]):
            raise FioritoError(_("The glyph {key} must be one narrow character.").format(key=key))
    changed = {key for key, glyph in glyphs.items() if theme.glyphs.get(key, glyph) != glyph}
    own = theme.own_glyphs | changed
    return replace(theme, glyphs=theme.glyphs | glyphs, own_glyphs=own, **options)
