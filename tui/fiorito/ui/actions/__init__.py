"""The actions that apply in each scope, with their keys and their buttons."""

from collections.abc import Mapping
from functools import cache

from textual.binding import Binding, BindingType

from fiorito.ui.actions.entries import Button, Scope, UiAction
from fiorito.ui.actions.table import ACTIONS, ANALYSIS, HISTORY, RACE

__all__ = ["ACTIONS", "ANALYSIS", "HISTORY", "RACE", "Scope", "UiAction"]

DEFAULT_KEYS = {name: action.keys for name, action in ACTIONS.items() if action.keys}


@cache
def actions_in(scopes: Scope) -> tuple[UiAction, ...]:
    return tuple(action for action in ACTIONS.values() if action.scopes & scopes)


@cache
def buttons_in(scope: Scope) -> dict[str, Button]:
    return {
        action.name: button
        for action in actions_in(scope)
        for where, button in action.buttons.items()
        if where & scope
    }


def keys_for(name: str, keys: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """An action's keys, given those in force for the actions that have their own."""
    action = ACTIONS[name]
    own = (key for owner in (name, *action.keys_of.split()) for key in keys.get(owner, ()))
    return tuple(dict.fromkeys((*action.fixed, *own)))


def binding_keys(name: str, keys: Mapping[str, tuple[str, ...]]) -> str:
    """The same as Textual lists them. It cannot bind to nothing, so a key that none has is used."""
    return ",".join("comma" if key == "," else key for key in keys_for(name, keys)) or "unbound"


def bindings(scopes: Scope) -> list[BindingType]:
    """Each has priority, so that a widget with the focus does not take its key."""
    return [
        Binding(binding_keys(action.name, DEFAULT_KEYS), action.name, id=action.name, priority=True)
        for action in actions_in(scopes)
    ]
