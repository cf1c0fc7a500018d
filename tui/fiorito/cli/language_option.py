"""Settles the language before any command is loaded, since help texts are made on import."""

import gettext
import os

from fiorito import language
from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.storage.home import Home
from fiorito.storage.settings import SettingsFile


def is_served() -> bool:
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def choose(arguments: list[str]) -> list[str]:
    """Returns the arguments without --lang, which every command takes."""
    (spoken := language.Language(usual=language.of_locale())).use()
    rest, chosen, words = [], None, iter(arguments)
    for word in words:
        option, equals, value = word.partition("=")
        if option == "--lang":
            chosen = (value if equals else next(words, "")).lower()
        else:
            rest += [word, *words] if word == "--" else [word]
    visiting = rest[:1] == ["visit"]
    if chosen is None:
        guest = "--guest" in rest or visiting or is_served()
        chosen = SettingsFile.language_in(None if guest else Home.of_player().settings)
    elif chosen not in language.LANGUAGES:
        raise FioritoError(_("--lang must be en or it."))
    elif visiting:
        spoken.usual = chosen  # The host chose it, so a visitor's own setting comes first.
    spoken.chosen = chosen
    # click looks its own messages up in the default domain, by this variable.
    os.environ["LANGUAGE"] = spoken.code
    gettext.bindtextdomain(language.DOMAIN, language.CATALOGUES)
    gettext.textdomain(language.DOMAIN)
    return rest
