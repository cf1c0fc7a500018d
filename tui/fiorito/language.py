"""The words that players read.

Messages are written once, about flowers. Where the theme hides mines, the English word is
swapped before the catalogue is consulted, so a language with genders translates both sentences.
"""

import gettext
import re
from dataclasses import dataclass, field
from functools import cache

_FLOWER = re.compile(r"(?<!\{)\b([Ff])lower(s?)\b")


@dataclass
class _Voice:
    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)
    mines: bool = False


_voice = _Voice()


def speak_of_mines(mines: bool) -> None:
    _voice.mines = mines


@cache
def about_mines(message: str) -> str:
    return _FLOWER.sub(lambda word: ("Mine" if word[1] == "F" else "mine") + word[2], message)


def _themed(message: str) -> str:
    return about_mines(message) if _voice.mines else message


def _(message: str) -> str:
    return _voice.catalogue.gettext(_themed(message))


def ngettext(one: str, many: str, count: int) -> str:
    return _voice.catalogue.ngettext(_themed(one), _themed(many), count)


def N_(message: str) -> str:
    """Marks a message in a table, to be translated when it is shown."""
    return message
