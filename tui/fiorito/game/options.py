"""An option is a rule of play or a setting. Each is declared once, as a field of a dataclass.

The settings file, both dialogs, the command line, saved games and the records read the declaration.
"""

from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any, NamedTuple, TypeVar

from fiorito.game import checks
from fiorito.language import N_

Value = TypeVar("Value")

_SWITCH: Mapping[Any, str] = {True: N_("yes"), False: N_("no")}


class Option(NamedTuple):
    name: str
    default: Any
    label: str
    values: Mapping[Any, str] = {}
    """Each value has its label. An option with none takes a name, such as a theme's."""
    short_label: str = ""
    """The difficulty dialog uses this. With two values, it describes the first."""
    help: str = ""
    """A rule that has this is an option of the command line too."""
    record_word: str = ""
    """A switch that has records of its own is stored there as this word. A choice gives "*"."""
    tag: str = ""
    """This follows a level's name in the records, unless the rule has its default."""

    @property
    def dashed(self) -> str:
        return self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def spellings(self) -> dict[Any, Any]:
        """Each value, by the way that a file writes it."""
        return {spelled(value): value for value in self.values}

    def checked(self, value: Any) -> Any:
        """Takes a value as the public API does, or refuses it by the option's name."""
        if self.is_switch:
            return checks.switch(self.name, value)
        if value is None and self.default is None:
            return None
        return checks.choice(self.name, value, type(next(filter(None, self.values))))

    def word_for(self, value: Any) -> str:
        """Says how a value sets a game's records apart from others, if it does."""
        if not self.record_word or value == self.default:
            return ""
        return self.record_word if self.is_switch else str(value)


def spelled(value: object) -> object:
    """TOML has no null, so a choice of nothing in particular is written "any"."""
    return "any" if value is None else str(value) if isinstance(value, str) else value


def option(default: Value, label: str, values: Mapping[Any, str] = {}, **more: str) -> Value:
    """Declares a field. `more` takes the rest of what an `Option` holds."""
    values = _SWITCH if isinstance(default, bool) else values
    return field(default=default, metadata={"option": Option("", default, label, values, **more)})


def options_of(kind: Any) -> dict[str, Option]:
    declared = (one for one in fields(kind) if one.metadata)
    return {one.name: one.metadata["option"]._replace(name=one.name) for one in declared}


def values_of(owner: object, options: Mapping[str, Option]) -> dict[str, Any]:
    return {name: getattr(owner, name) for name in options}


def check(owner: object, options: Mapping[str, Option]) -> None:
    """Gives a frozen dataclass the checked form of its options, while it is being built."""
    checks.store(
        owner, **{name: one.checked(getattr(owner, name)) for name, one in options.items()}
    )
