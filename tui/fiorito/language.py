"""This module translates the words that players read.

Messages are written once, about flowers. Where the theme hides mines, the English word is
swapped before the catalogue is consulted, so a language with genders translates both sentences.
"""

import gettext
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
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
class Language:
    """How one player is spoken to. A change to it shows in all the work that is done for them."""

    chosen: str = AUTOMATIC
    usual: str = "en"
    """This is what "auto" stands for: the locale's language, or the browser's."""
    mines: bool = False
    ascii: bool = False

    @property
    def code(self) -> str:
        return self.usual if self.chosen == AUTOMATIC else self.chosen

    def use(self) -> None:
        """It then holds for this task, and for the tasks and Textual workers that it starts."""
        _in_use.set(self)


_in_use = ContextVar[Language]("language")


def in_use() -> Language:
    return _in_use.get(None) or Language()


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


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _in_use.set(replace(in_use(), chosen=code))
    try:
        yield
    finally:
        _in_use.reset(before)


@cache
def about_mines(message: str) -> str:
    return _FLOWER.sub(lambda word: ("Mine" if word[1] == "F" else "mine") + word[2], message)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [language])


@cache
def _translated(message: str, code: str, mines: bool, ascii: bool) -> str:
    text = _catalogue(code).gettext(about_mines(message) if mines else message)
    return text.translate(_UNACCENTED) if ascii else text


def _(message: str) -> str:
    language = in_use()
    return message and _translated(message, language.code, language.mines, language.ascii)


def ngettext(one: str, many: str, count: int) -> str:
    language = in_use()
    one, many = map(about_mines, (one, many)) if language.mines else (one, many)
    text = _catalogue(language.code).ngettext(one, many, count)
    return text.translate(_UNACCENTED) if language.ascii else text


def N_(message: str) -> str:
    """Marks a message in a table, to be translated when it is shown."""
    return message


def decimal(figure: str) -> str:
    return figure if in_use().code == "en" else figure.replace(".", ",")
