"""What the terminal can do, as far as its variables say, and its rough edges."""

import codecs
import os
import sys
from encodings.utf_8 import IncrementalDecoder

# SSH forwards TERM but not COLORTERM, without which these would be taken for far less.
_TRUE_COLOUR = ("xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm", "xterm-direct")


def speaks_utf8() -> bool:
    if os.name == "nt":
        return True
    names = {name: os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")}
    if sys.flags.utf8_mode and names["LC_CTYPE"] == "C.UTF-8" and names["LANG"]:
        del names["LC_CTYPE"]  # Python sets it by itself, in place of a locale that it lacks.
    return "utf8" in next(filter(None, names.values()), "").lower().replace("-", "")


def can_suspend() -> bool:
    """Run straight from sshd, the game has no shell behind it to bring it back."""
    if sys.platform == "win32":
        return False
    return not ("SSH_CONNECTION" in os.environ and os.getpgrp() == os.getsid(0))


class _Forgiving(IncrementalDecoder):
    def __init__(self, errors: str = "ignore") -> None:
        super().__init__(errors)


def prepare() -> None:
    if os.environ.get("TERM") in _TRUE_COLOUR:
        os.environ.setdefault("COLORTERM", "truecolor")
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # Empty, it means nothing. Textual would obey it.
    # Textual decodes keys with this codec's defaults, and one stray byte would end the game.
    # Files are not affected, since they always say how errors are handled.
    codecs.lookup("utf-8").incrementaldecoder = _Forgiving  # type: ignore[misc]
