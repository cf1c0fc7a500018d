"""What an entry of the table of actions holds."""

from collections.abc import Mapping
from enum import Flag, auto
from typing import NamedTuple


class Scope(Flag):
    """Where an action applies: a screen, or one state of a screen."""

    PLAY = auto()
    RESULT = auto()
    TODAY = auto()
    CLUB = auto()
    DEVICES = auto()
    NEW_RACE = auto()
    GATHERING = auto()
    RACING = auto()
    STANDINGS = auto()
    PUZZLES = auto()
    PUZZLE = auto()
    TRAINER = auto()
    DRILL = auto()
    REVIEW = auto()
    CLICKS = auto()
    PAR = auto()
    POSITION = auto()
    MINES = auto()
    QUIZ = auto()
    GAMES = auto()
    STATISTICS = auto()
    ADVICE = auto()
    SETTINGS = auto()
    HELP = auto()
    DIFFICULTY = auto()
    FIELD_SIZE = auto()
    SAVE = auto()
    LOAD = auto()
    MARKS = auto()
    EXPORT = auto()
    CODE = auto()
    PICKER = auto()
    QUESTION = auto()
    WAITING = auto()
    MENU = auto()


class Button(NamedTuple):
    """An action's entry in the footer."""

    label: str
    rank: int = 0
    """The higher it is, the sooner the button is dropped from a narrow footer."""
    click: str = ""
    """The action for a click, where that differs from the key's."""
    for_group: bool = False
    """It shows the keys of the action's whole group."""
    needs_keys: bool = False
    """It only names keys, and so is left out on a touch screen."""


class UiAction(NamedTuple):
    name: str
    label: str
    scopes: Scope
    keys: tuple[str, ...] = ()
    """Its default keys, which the player may change."""
    keys_of: str = ""
    """Other actions, whose keys it uses on a screen where they do not apply."""
    fixed: tuple[str, ...] = ()
    """Keys that are the same for every player."""
    buttons: Mapping[Scope, Button] = {}
    group: tuple[str, ...] = ()
    """The actions whose keys are shown together in its place, such as the four arrows."""
    group_label: str = ""
    in_menu: bool = True
    in_help: bool = True


def unlisted(name: str, label: str, scopes: Scope, *keys: str, keys_of: str = "") -> UiAction:
    """An action that is only listed in the settings, or as one of a group."""
    return UiAction(name, label, scopes, keys, keys_of, in_menu=False, in_help=False)


def menu_only(name: str, label: str, scopes: Scope, *keys: str, keys_of: str = "") -> UiAction:
    """An action that the menu lists, and the help has no room for."""
    return UiAction(name, label, scopes, keys, keys_of, in_help=False)


def fixed_button(
    name: str, label: str, scope: Scope, key: str, rank: int = 0, needs_keys: bool = False
) -> UiAction:
    """A button whose key is the same for every player."""
    button = Button(label, rank, needs_keys=needs_keys)
    return UiAction(name, label, scope, fixed=(key,), buttons={scope: button})
