"""The keys in force: the table's defaults, changed by the player's settings."""

from collections.abc import Mapping
from typing import TypeAlias

from fiorito.game.errors import FioritoError
from fiorito.language import _
from fiorito.ui.actions import ACTIONS, DEFAULT_KEYS, keys_for
from fiorito.ui.terminal import key_names

Keys: TypeAlias = Mapping[str, tuple[str, ...]]

_SYMBOLS = {"left": "←", "up": "↑", "right": "→", "down": "↓", "escape": "esc", "backspace": "bksp"}


def resolve(wishes: Mapping[str, object]) -> tuple[Keys, list[str]]:
    """Returns the keys in force, and a sentence for each wish that is wrong or clashes."""
    chosen, problems = {}, []
    for action, value in wishes.items():
        listed = value if isinstance(value, list) else [value]
        names = [key_names.spelled(key) for key in listed]
        if action not in DEFAULT_KEYS:
            problems.append(_("There is no action called {name!r}.").format(name=action[:40]))
        elif None in names:
            message = _("{key!r} is not a key that {action} can have.")
            problems.append(message.format(key=str(listed[names.index(None)])[:40], action=action))
        else:
            chosen[action] = tuple(dict.fromkeys(filter(None, names)))
            message = _("This terminal may be unable to send {key}, which you chose for {action}.")
            rare = filter(key_names.may_never_arrive, chosen[action])
            problems += [message.format(key=key, action=action) for key in rare]
    owners: dict[str, str] = {}
    message = _("The key {key} is given to both {keeper} and {loser}. It stays with {keeper}.")
    for action, keys in chosen.items():
        for key in keys:
            if (keeper := owners.setdefault(key, action)) != action:
                problems.append(message.format(key=key, keeper=keeper, loser=action))
    # A default gives way to a choice, so a new action breaks nobody's settings.
    bound = {}
    for action, defaults in DEFAULT_KEYS.items():
        own = tuple(key for key in chosen.get(action, ()) if owners[key] == action)
        free = tuple(key for key in defaults if key not in owners)
        bound[action] = own or (() if chosen.get(action) == () else free)
        if not (bound[action] or action in chosen or ACTIONS[action].in_menu):
            problems.append(_("{action} is left with no key.").format(action=action))
    return bound, problems


def rebound(keys: Keys, action: str, wanted: tuple[str, ...]) -> tuple[Keys, str]:
    """Gives keys to an action. Returns the keys then in force, and who lost one, if anyone did.

    A key that the action gives up goes back to the action that it was taken from.
    """
    bound, note = dict(keys), ""
    for key in wanted:
        if key_names.spelled(key) != key:
            raise FioritoError(_("That key cannot be used."))
        for other in [name for name in bound if key in bound[name] and name != action]:
            names = {"key": key, "action": _(ACTIONS[other].label)}
            bound[other] = tuple(kept for kept in bound[other] if kept != key)
            if not (bound[other] or ACTIONS[other].in_menu):
                message = _('{key} is the only key for "{action}": change that first.')
                raise FioritoError(message.format(**names))
            note = _('{key} no longer does "{action}".').format(**names)
    freed, bound[action] = set(keys[action]) - set(wanted), wanted
    for other, defaults in DEFAULT_KEYS.items():
        if other != action and freed & set(defaults) and set(bound[other]) <= set(defaults):
            bound[other] = tuple(key for key in defaults if key in freed or key in bound[other])
    return bound, note


def as_wishes(wishes: Mapping[str, object], before: Keys, after: Keys) -> dict[str, object]:
    """The player's wishes after a change. Those that it did not touch stay as they were written."""
    changed = {name: list(keys) for name, keys in after.items() if keys != before[name]}
    usual = {name for name in changed if after[name] == DEFAULT_KEYS[name]}
    return {name: wish for name, wish in {**wishes, **changed}.items() if name not in usual}


def symbol(key: str) -> str:
    return _SYMBOLS.get(key, key)


def key_label(keys: Keys, action: str, most: int = 1) -> str:
    """Writes the first keys of an action as the player reads them."""
    return " ".join(map(symbol, keys_for(action, keys)[:most]))


def group_label(keys: Keys, action: str, most: int = 1) -> str:
    """Labels the keys of the action's whole group, if it has one."""
    group = [keys_for(name, keys) for name in ACTIONS[action].group]
    if not group:
        return key_label(keys, action, most)
    return " ".join(_together(row) for row in list(zip(*group, strict=False))[:most])


def _together(group: tuple[str, ...]) -> str:
    modifier = "shift+" if all(key.startswith("shift+") for key in group) else ""
    symbols = [_SYMBOLS.get(key.removeprefix(modifier), key) for key in group]
    if any(len(symbol) > 1 for symbol in symbols):
        return "/".join(symbols)
    if len(group) == 4 and not group[0].endswith("left"):
        symbols[1:3] = symbols[2], symbols[1]  # Letters are known in the order of "hjkl".
    return modifier + "".join(symbols)
