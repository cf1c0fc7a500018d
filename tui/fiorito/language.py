"""This module translates the words that players read.

Messages are written once, about flowers. Where the theme hides mines, the English word is
swapped before the catalogue is consulted, so a language with genders translates both sentences.
"""

import gettext
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "it": "Italiano"}
AUTOMATIC = "auto"
DOMAIN, CATALOGUES = "fiorito", Path(__file__).with_name("locale")

_FLOWER = re.compile(r"(?<!\{)\b([Ff])lower(s?)\b")
# As Italians type on a keyboard without accents.
_UNACCENTED = str.maketrans(
    {accented: f"{bare}'" for accented, bare in zip("àèéìòùÈ", "aeeiouE", strict=True)}
    | {"…": "..."}
)


@dataclass
class _Preferences:
    language: str = "en"
    usual: str = "en"
    mines: bool = False
    ascii: bool = False


_preferences = _Preferences()


def first_spoken(wishes: Iterable[str]) -> str:
    """Picks the first language that we speak from these locale names or language tags."""
    return next((code for wish in wishes if (code := wish[:2].lower()) in LANGUAGES), "en")


def of_locale() -> str:
    """Reads only the variables, since the locale that they name need not be installed."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and os.name == "nt":
        import locale

        name = locale.getlocale()[0] or ""
    preferred = "" if name in ("C", "POSIX") else os.environ.get("LANGUAGE", "")
    return first_spoken([*preferred.split(":"), name])


def set_usual(language: str) -> None:
    """Sets what "auto" stands for: the locale's language, or the browser's."""
    _preferences.usual = language


def speak(language: str) -> str:
    _preferences.language = _preferences.usual if language == AUTOMATIC else language
    return _preferences.language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before, _preferences.language = _preferences.language, language
    try:
        yield
    finally:
        _preferences.language = before


def speak_of_mines(mines: bool) -> None:
    _preferences.mines = mines


def spell_in_ascii(ascii: bool) -> None:
    _preferences.ascii = ascii


@cache
def about_mines(message: str) -> str:
    return _FLOWER.sub(lambda word: ("Mine" if word[1] == "F" else "mine") + word[2], message)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [language])


def _themed(message: str) -> str:
    return about_mines(message) if _preferences.mines else message


def _spelled(text: str) -> str:
    return text.translate(_UNACCENTED) if _preferences.ascii else text


def _(message: str) -> str:
    return _spelled(_catalogue(_preferences.language).gettext(_themed(message))) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _spelled(_catalogue(_preferences.language).ngettext(_themed(one), _themed(many), count))


def N_(message: str) -> str:
    """Marks a message in a table, to be translated when it is shown."""
    return message


def decimal(figure: str) -> str:
    return figure if _preferences.language == "en" else figure.replace(".", ",")
