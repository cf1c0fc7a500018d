"""This module reads the TOML that a player writes, and refuses what Python cannot handle."""

import re
import tomllib
from typing import Any

from fiorito.language import _

_DEEP_KEY = re.compile(r"^(?:[^.#\n]*+\.){100}", re.MULTILINE)
"""A dotted key takes tomllib memory that grows with the square of its length."""
_LONG_NUMBER = re.compile(r"^[^#\n]*?(?<!\w)\d\w{100}", re.MULTILINE)
"""Python refuses to read or print a number of some thousands of digits."""


def read(text: str) -> dict[str, Any]:
    """Raises ValueError with the reason."""
    if found := _LONG_NUMBER.search(text) or _DEEP_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ValueError(_("line {line} has too long a number or key").format(line=line))
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise ValueError(error) from None
