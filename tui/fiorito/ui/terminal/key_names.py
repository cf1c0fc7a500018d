"""One name for each key, however it was written in the settings or reported by the terminal."""

import re

from textual import events

from fiorito.ui.terminal.capabilities import reports_every_key

_MODIFIERS = ("alt", "ctrl", "shift", "super")
_NAMED = re.compile(
    r"left|right|up|down|home|end|pageup|pagedown|enter|space|tab|backspace|delete|insert"
    r"|f[1-9]|f1[0-9]|f2[0-4]"
)
_ALIASES = {"return": "enter", "del": "delete", "pgup": "pageup", "pgdn": "pagedown"}
# A terminal sends these as tab, enter and backspace, so they could never be told apart.
_UNREACHABLE = ("ctrl+i", "ctrl+m", "ctrl+h")
# Only the kitty protocol has a way to send these.
_RARE = re.compile(
    r".*super\+.*|.*ctrl\+(shift\+[a-z]|(shift\+)?\d)|alt\+ctrl\+[him]|.*shift\+\d"
    r"|(?!shift\+tab|ctrl\+space).*\+(enter|space|tab|backspace)"
)
_BARE_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_meta", "_hyper", "_lock")

# What the letter keys of Russian, Ukrainian and Greek keyboards have printed beside their own.
_LATIN = dict(
    zip(
        "йцукенгшщзфывапролдячсмитьі" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
        "qwertyuiopasdfghjklzxcvbnms" + "wertyuiopasdfghjklzxcvbnm",
        strict=True,
    )
)


def spelled(key: object) -> str | None:
    """The key's one proper name, if it is a key that can be bound. Escape always closes."""
    if not isinstance(key, str):
        return None
    if len(key) == 1:
        return "space" if key == " " else key if key.isprintable() else None
    text = re.sub(r"\s|_", "", key.lower()).replace("-", "+").replace("control", "ctrl")
    *written, base = text.split("+")
    base, modifiers = _ALIASES.get(base, base), sorted(set(written))  # Textual sorts them too.
    is_character = bool(re.fullmatch("[a-z0-9]", base))
    if modifiers == ["shift"] and is_character:
        return base.upper() if base.isalpha() else None
    name = "+".join([*modifiers, base])
    known = set(modifiers) <= set(_MODIFIERS) and (_NAMED.fullmatch(base) or is_character)
    return name if known and name not in _UNREACHABLE else None


def may_never_arrive(name: str) -> bool:
    return bool(_RARE.fullmatch(name)) and not reports_every_key()


def is_bare_modifier(event: events.Key) -> bool:
    """The kitty protocol reports a Shift by itself, which is only half of a key press."""
    return event.key.endswith(_BARE_MODIFIERS)


def name_of(event: events.Key) -> str:
    """The key as the settings spell it, whichever keyboard protocol reported it."""
    modifiers, _plus, key = event.key.rpartition("+")
    if modifiers in ("", "shift") and event.is_printable and event.character != " ":
        return event.character or key
    if modifiers == "shift" and len(key) == 1:
        return key.upper()
    return "ctrl+space" if event.key == "ctrl+@" else event.key


def look_alikes(name: str) -> list[str]:
    """The key, and then what it would be without Caps Lock and on a Latin keyboard."""
    if len(name) > 1:
        return [name]
    latin = _LATIN.get(name.lower(), name)
    return [name, name.lower(), latin.upper() if name.isupper() else latin, latin]
