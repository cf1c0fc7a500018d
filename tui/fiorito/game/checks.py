"""These checks let the public API refuse a bad argument at once, and by its name."""

from collections.abc import Callable
from enum import StrEnum
from operator import index
from reprlib import repr as abridged
from typing import Any, TypeVar

from fiorito.game.errors import FioritoError
from fiorito.language import _

_Choice = TypeVar("_Choice", bound=StrEnum)


def wrong_type(name: str, value: object, wanted: str) -> FioritoError:
    message = _("The argument {name} must be of type {wanted}, not {value}.")
    return FioritoError(message.format(name=name, wanted=wanted, value=abridged(value)))


def require(name: str, value: object, kind: type, optional: bool = False) -> None:
    if not (isinstance(value, kind) or (optional and value is None)):
        raise wrong_type(name, value, kind.__name__)


def require_function(name: str, value: Callable[..., object]) -> None:
    if not callable(value):
        raise wrong_type(name, value, "Callable")


def whole_number(name: str, value: Any) -> int:
    """Returns a plain int for any integer, such as NumPy's. True and False are refused."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, value, "int")
    return index(value)


def count(name: str, value: object) -> int:
    if (number := whole_number(name, value)) < 0:
        message = _("The argument {name} cannot be negative, as {value} is.")
        raise FioritoError(message.format(name=name, value=number))
    return number


def switch(name: str, value: object) -> bool:
    """Takes 1 and 0 too, but no other value: the text "no" would otherwise count as true."""
    if value not in (True, False):
        raise wrong_type(name, value, "bool")
    return bool(value)


def choice(name: str, value: Any, kind: type[_Choice]) -> _Choice:
    """Takes a member of the enumeration, or the text that the member stands for."""
    try:
        return kind(value)
    except ValueError:
        message = _("The argument {name} must be one of {choices}, not {value}.")
        choices = ", ".join(kind)
        raise FioritoError(
            message.format(name=name, choices=choices, value=abridged(value))
        ) from None


def store(frozen: object, **values: object) -> None:
    """Gives a frozen dataclass the checked form of its fields, while it is being built."""
    for name, value in values.items():
        object.__setattr__(frozen, name, value)
