"""Repairs what the terminal sends, before Textual reads it.

Textual has no hook for this, but it decodes its input with the UTF-8 codec's defaults. Files are
not affected, since they always say how errors are handled.
"""

import codecs
import re
import sys
from encodings.utf_8 import IncrementalDecoder

_OLD_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_OLD_MOUSE_CUT_SHORT = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
_ASK_FOR_NEW_MOUSE = "\x1b[?1006h"
_NO_BUTTON, _MOTION_OR_WHEEL = 3, 32 | 64
# Textual drops the alt from alt+ctrl+x, and takes alt+b and alt+f for ctrl+left and ctrl+right.
_MISREAD_ALT = re.compile(rb"\x1b([\x01-\x07\x0b\x0c\x0e-\x1abf])")


class Decoder(IncrementalDecoder):
    """Drops bytes that are not UTF-8, any one of which would end the game."""

    def __init__(self, errors: str | None = None) -> None:
        super().__init__(errors or "ignore")
        self._is_terminal = errors is None
        self._waiting, self._button = b"", 0

    def decode(self, input: bytes, final: bool = False) -> str:  # type: ignore[override]
        if self._is_terminal:
            input, self._waiting = self._waiting + input, b""
            input = _MISREAD_ALT.sub(_in_kitty_s_form, _OLD_MOUSE.sub(self._in_new_form, input))
            if not final and (cut := _OLD_MOUSE_CUT_SHORT.search(input)):
                input, self._waiting = input[: cut.start()], cut[0]
        return super().decode(input, final)

    def _in_new_form(self, report: re.Match[bytes]) -> bytes:
        """A terminal that reconnects may fall back to X10's mouse reports, which Textual drops."""
        code, x, y = (max(byte - 32, 0) for byte in report[1])
        if sys.__stderr__ and sys.__stderr__.isatty():  # The old form stops at column 223.
            print(_ASK_FOR_NEW_MOUSE, end="", file=sys.__stderr__, flush=True)
        if code & _MOTION_OR_WHEEL:
            return b"\x1b[<%d;%d;%dM" % (code, x, y)
        if code & _NO_BUTTON == _NO_BUTTON:  # A release, which does not name its button.
            return b"\x1b[<%d;%d;%dm" % (self._button, x, y)
        self._button = code
        return b"\x1b[<%d;%d;%dM" % (code, x, y)


def _in_kitty_s_form(key: re.Match[bytes]) -> bytes:
    alt, alt_and_ctrl, code = 3, 7, key[1][0]
    return b"\x1b[%d;%du" % ((code, alt) if code > 32 else (code + 96, alt_and_ctrl))


def install() -> None:
    codecs.lookup("utf-8").incrementaldecoder = Decoder  # type: ignore[misc]
