"""Which keys do what. Key names are Textual's, but a printable key is written as itself."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from fiorito.language import _

Keys: TypeAlias = Mapping[str, tuple[str, ...]]

DEFAULT_KEYS: Keys = {
    "left": ("left", "h"),
    "down": ("down", "j"),
    "up": ("up", "k"),
    "right": ("right", "l"),
    "jump_left": ("shift+left", "H"),
    "jump_down": ("shift+down", "J"),
    "jump_up": ("shift+up", "K"),
    "jump_right": ("shift+right", "L"),
    "next": ("tab",),
    "previous": ("shift+tab",),
    "edge_left": ("home",),
    "edge_right": ("end",),
    "edge_up": ("pageup",),
    "edge_down": ("pagedown",),
    "open": ("b", "enter", "space"),
    "flag": ("a", "f"),
    "flag_mode": ("m",),
    "new": ("n",),
    "retry": ("r",),
    "difficulty": ("d",),
    "undo": ("u",),
    "pause": ("p",),
    "hint": ("i",),
    "odds": ("o",),
    "review": ("v",),
    "faster": ("+", "="),
    "slower": ("-",),
    "next_mistake": ("]",),
    "previous_mistake": ("[",),
    "practise": ("w",),
    "load": ("g",),
    "copy": ("c",),
    "export": ("e",),
    "history": ("s",),
    "sort": ("z",),
    "delete": ("x", "delete"),
    "theme": ("t",),
    "settings": (",",),
    "help": ("?",),
    "palette": ("ctrl+p",),
    "suspend": ("ctrl+z",),
    "quit": ("q", "ctrl+c", "ctrl+q"),
}

YIELDING = frozenset(
    [
        "flag_mode",
        "sort",
        "delete",
        "faster",
        "slower",
        "next_mistake",
        "previous_mistake",
        "practise",
        "load",
        "copy",
        "export",
    ]
)
"""Extras, whose default keys give way to a player's own without a word. A new action belongs
here, so that it breaks nobody's settings."""

_NAMED = re.compile(
    r"((ctrl|alt|shift|super)\+)*"
    r"(left|right|up|down|home|end|pageup|pagedown|enter|space|tab|backspace|delete|insert"
    r"|f[1-9]|f1[0-9]|f2[0-4])|((ctrl|alt|super)\+)+(shift\+)?[a-z0-9]"
)
_ALIASES = {"return": "enter", "del": "delete", "pgup": "pageup", "pgdn": "pagedown"}
# A terminal sends these as tab, enter and backspace, so they could never be told apart.
_UNREACHABLE = ("ctrl+i", "ctrl+m", "ctrl+h")


def spelled(key: object) -> str | None:
    """The key's one proper name, if it is a key that can be bound. Escape always closes."""
    if not isinstance(key, str):
        return None
    if len(key) == 1:
        return "space" if key == " " else key if key.isprintable() else None
    name = re.sub(r"\s|_", "", key.lower()).replace("-", "+").replace("control", "ctrl")
    name = _ALIASES.get(name, name)
    if re.fullmatch(r"shift\+[a-z]", name):
        return name[-1].upper()
    return name if _NAMED.fullmatch(name) and name not in _UNREACHABLE else None


def remapped(wishes: Mapping[str, object]) -> tuple[Keys, list[str]]:
    """The keys in force, and a sentence for each wish that is wrong or clashes."""
    chosen, problems = {}, []
    for written, value in wishes.items():
        action, listed = (
            written.lower().replace("-", "_"),
            value if isinstance(value, list) else [value],
        )
        names = [spelled(key) for key in listed]
        if action not in DEFAULT_KEYS:
            problems.append(_("There is no action called {name!r}.").format(name=written[:40]))
        elif None in names:
            message = _("{key!r} is not a key that {action} can have.")
            problems.append(message.format(key=str(listed[names.index(None)])[:40], action=action))
        else:
            chosen[action] = tuple(dict.fromkeys(filter(None, names)))

    keys, clashes = _settled(chosen)
    message = _("The key {key} is given to both {keeper} and {loser}. It stays with {keeper}.")
    for key, keeper, loser in clashes:
        problems.append(message.format(key=key, keeper=keeper, loser=loser))
    return keys, problems


def _settled(chosen: Keys) -> tuple[Keys, list[tuple[str, str, str]]]:
    """Gives each key to one action, and lists each clash as its key, its keeper and its loser.

    The player's choices come first. An action that this leaves with no key takes a default one
    back. No two actions share a default, so it is never taken again, and the repairs must end.
    """
    wanted = {**chosen, **{name: keys for name, keys in DEFAULT_KEYS.items() if name not in chosen}}
    owners: dict[str, str] = {}
    for action, keys in wanted.items():
        for key in keys:
            owners.setdefault(key, action)
    needy = [name for name in wanted if wanted[name] and (name in chosen or name not in YIELDING)]
    unrepaired = list(needy)
    while action := next((name for name in unrepaired if name not in owners.values()), ""):
        unrepaired.remove(action)
        free = [key for key in DEFAULT_KEYS[action] if key not in owners]
        taken_back = () if action in YIELDING else DEFAULT_KEYS[action][:1]
        owners |= dict.fromkeys(free or taken_back, action)
    bound = {
        action: tuple(k for k in dict.fromkeys(wanted[action] + keys) if owners.get(k) == action)
        for action, keys in DEFAULT_KEYS.items()
    }
    clashes = [
        (key, owners[key], action)
        for action in needy
        for key in wanted[action]
        if owners[key] != action
    ]
    return bound, clashes
