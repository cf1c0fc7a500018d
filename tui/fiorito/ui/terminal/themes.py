"""Themes as Textual sees them."""

import re

from textual.app import App
from textual.color import Color, ColorParseError
from textual.css.errors import StylesheetError
from textual.css.stylesheet import Stylesheet, StylesheetParseError
from textual.css.tokenizer import TokenError
from textual.theme import Theme as TextualTheme

from fiorito.controller.player import Player
from fiorito.formats.player.theme import Theme
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage import files, themes
from fiorito.storage.home import Home

_TEXTUALS_OWN = (
    *("primary", "secondary", "accent", "success", "warning", "error"),
    *("foreground", "background", "surface", "panel"),
)


def for_textual(theme: Theme) -> TextualTheme:
    colours = {name: theme.variables[name] for name in _TEXTUALS_OWN}
    name = re.sub(r"[^a-z0-9_-]", lambda odd: f"_{ord(odd[0]):x}", theme.name)
    return TextualTheme(
        name,
        dark=theme.dark,
        variables=theme.variables,
        luminosity_spread=0.15,
        text_alpha=1.0,
        ansi=False,
        **colours,
    )


def apply(app: App[None], theme: Theme) -> None:
    own = for_textual(theme)
    app.register_theme(own)
    app.stylesheet.add_source(theme.rules, read_from=("theme", ""), tie_breaker=1)
    if app.is_running:
        app.theme = own.name
        return
    # Textual's own way would parse every stylesheet a second time before the first frame.
    app.set_reactive(App.theme, own.name)
    app.stylesheet.set_variables(app.get_css_variables())
    classes = {f"-theme-{own.name}": True, "-dark-mode": own.dark, "-light-mode": not own.dark}
    app.update_classes(classes, update=False)


def find(home: Home, name: str) -> Theme:
    """A theme that Textual is sure to accept: a bad stylesheet would end the program."""
    theme = themes.find(home, name)
    with files.naming(f"{theme.name}.tcss"):
        for variable, value in theme.variables.items():
            try:
                Color.parse(value)
            except (ColorParseError, ValueError):
                message = _("${name} is {value!r}, which is not a colour.")
                raise FioritoError(message.format(name=variable, value=value[:40])) from None
        if theme.rules.strip():
            _check_rules(theme)
    return theme


def _check_rules(theme: Theme) -> None:
    variables = for_textual(theme).to_color_system().generate() | theme.variables
    stylesheet = Stylesheet(variables=variables)
    stylesheet.add_source(theme.rules)
    try:
        stylesheet.parse()
        return
    except TokenError as error:
        line = error.start[0]
    except StylesheetParseError as error:
        line = next(token for rule in error.errors.rules for token, _why in rule.errors).start[0]
    except (StylesheetError, RecursionError):
        line = 1
    raise FioritoError(_("Line {line} is not valid Textual CSS.").format(line=line))


def starting(player: Player, name: str | None) -> Theme:
    """The theme asked for by name must load. Otherwise nothing may stop the game starting."""
    if name is not None:
        return find(player.home, name)
    try:
        return find(player.home, player.settings.theme)
    except FioritoError as error:
        player.remarks.append(str(error))
        return themes.default()


def after(player: Player, current: Theme) -> Theme:
    """The next theme that loads. Broken ones are passed over with a remark."""
    names = list(themes.paths(player.home))
    place = names.index(current.name) + 1 if current.name in names else 0
    for name in names[place:] + names[:place]:
        try:
            return find(player.home, name)
        except FioritoError as error:
            player.remarks.append(str(error))
    return current
