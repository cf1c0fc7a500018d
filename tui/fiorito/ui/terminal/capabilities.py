"""What the terminal can do, as far as its variables say."""

import os
import sys

# SSH forwards TERM but not COLORTERM, without which these would be taken for far less.
_MODERN = ("xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm")
_TRUE_COLOUR = (*_MODERN, "xterm-direct")


def speaks_utf8() -> bool:
    if os.name == "nt":
        return True
    names = {name: os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")}
    if sys.flags.utf8_mode and names["LC_CTYPE"] == "C.UTF-8" and names["LANG"]:
        del names["LC_CTYPE"]  # Python sets it by itself, in place of a locale that it lacks.
    return "utf8" in next(filter(None, names.values()), "").lower().replace("-", "")


def can_suspend() -> bool:
    """A shell that can bring a job back gives it a process group apart from the session's own."""
    return sys.platform != "win32" and os.getpgrp() != os.getsid(0)


def reports_every_key() -> bool:
    """Whether it is known to speak kitty's keyboard protocol."""
    return os.environ.get("TERM") in _MODERN


def _tmux_has_true_colour() -> bool:
    import subprocess

    command = ["tmux", "display-message", "-p", "#{client_termfeatures}"]
    try:
        return b"RGB" in subprocess.run(command, capture_output=True, timeout=2, check=False).stdout
    except (OSError, subprocess.SubprocessError):
        return False


def correct_variables() -> None:
    """Textual reads these when the App is made."""
    if os.environ.get("TERM") in _TRUE_COLOUR:
        os.environ.setdefault("COLORTERM", "truecolor")
    if "STY" in os.environ:
        # GNU screen passes on the outer terminal's COLORTERM, and then drops every 24-bit colour.
        os.environ.pop("COLORTERM", None)
    elif "TMUX" in os.environ and "COLORTERM" in os.environ and not _tmux_has_true_colour():
        # tmux would round each colour by itself, which turns the field grey, pink and olive.
        del os.environ["COLORTERM"]
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # Empty, it means nothing. Textual would obey it.
