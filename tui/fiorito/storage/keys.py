"""Which keys do what. Key names are Textual's, but a printable key is written as itself."""

from collections.abc import Mapping
from typing import TypeAlias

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
    "theme": ("t",),
    "help": ("?",),
    "palette": ("ctrl+p",),
    "quit": ("q", "ctrl+c", "ctrl+q"),
}
