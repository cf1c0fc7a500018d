"""Turns the bytes that a terminal or a browser sends into Textual's events.

Textual's drivers have no hook between reading and parsing, so ours do the reading, and need three
of its private classes. Only this file imports them. `pyproject.toml` pins Textual's minor version
for that reason, and `tests/ui/test_input_parser.py` checks what is relied on.
"""

import re
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers._byte_stream import ByteStream
from textual.drivers._input_reader import InputReader
from textual.message import Message
from textual.messages import InBandWindowResize

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_PASTE_BYTES_KEPT = 1 << 22
"""Even in emoji this is more than any box takes, so a paste that was cut is refused there."""
_NOT_TEXT = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|[\x1b\0]")
_OLD_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_OLD_MOUSE_CUT_SHORT = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
_ASK_FOR_NEW_MOUSE = "\x1b[?1006h"
_NO_BUTTON, _MOTION_OR_WHEEL = 3, 32 | 64
# Textual drops the alt from alt+ctrl+x, and takes alt+b and alt+f for ctrl+left and ctrl+right.
_MISREAD_ALT = re.compile(rb"\x1b([\x01-\x07\x0b\x0c\x0e-\x1abf])")


class InputParser:
    """It reads pastes itself, and repairs the rest for Textual's parser."""

    def __init__(self, write: Callable[[str], None] = lambda _text: None) -> None:
        """`write` sends text back to a terminal."""
        self._write, self._keys = write, _CellParser()
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._paste: bytearray | None = None
        self._latest = b""
        """The last few bytes, since either end of a paste can be split between two reads."""
        self._half_report, self._button = b"", 0

    def feed(self, data: bytes) -> Iterator[Message]:
        """Call it with no bytes too, now and then: only silence tells escape from a sequence."""
        while data:
            seen = self._latest + data
            if self._paste is None:
                before, mark, data = seen.partition(_PASTE_START)
            else:
                before, mark, data = _split_at_end_of_paste(seen)
            part, self._latest = (before + mark)[len(self._latest) :], (before + mark)[-5:]
            if self._paste is None:
                yield from self._parse(part)
                if mark:
                    self._paste, self._keys = bytearray(), _CellParser()
            else:
                self._paste += part[: _PASTE_BYTES_KEPT - len(self._paste)]
                if mark:
                    yield events.Paste(_text_of(self._paste))
                    self._paste = None
        yield from self._keys.tick()

    def _parse(self, data: bytes) -> Iterator[Message]:
        data, self._half_report = self._half_report + data, b""
        data = _MISREAD_ALT.sub(_in_kitty_s_form, _OLD_MOUSE.sub(self._in_new_form, data))
        if cut := _OLD_MOUSE_CUT_SHORT.search(data):
            data, self._half_report = data[: cut.start()], cut[0]
        if text := self._decode(data):
            # Told of this mode, Textual would ask for the mouse in pixels, which not all then send.
            found = self._keys.feed(text)
            yield from (event for event in found if not isinstance(event, InBandWindowResize))

    def _in_new_form(self, report: re.Match[bytes]) -> bytes:
        """A terminal that reconnects may fall back to X10's mouse reports, which Textual drops."""
        code, x, y = (max(byte - 32, 0) for byte in report[1])
        self._write(_ASK_FOR_NEW_MOUSE)  # The old form stops at column 223.
        if code & _MOTION_OR_WHEEL:
            return b"\x1b[<%d;%d;%dM" % (code, x, y)
        if code & _NO_BUTTON == _NO_BUTTON:  # A release, which does not name its button.
            return b"\x1b[<%d;%d;%dm" % (self._button, x, y)
        self._button = code
        return b"\x1b[<%d;%d;%dM" % (code, x, y)


class _CellParser(XTermParser):
    def parse_mouse_code(self, code: str) -> Message | None:
        """After a report of the window's size, Textual would take the mouse to be in pixels."""
        self.mouse_pixels = False
        return super().parse_mouse_code(code)


def served_packets() -> Iterator[tuple[str, bytes]]:
    """Gives the kind and the content of each packet from a server, and empty data in between."""
    packets = ByteStream()
    for data in InputReader():
        yield from packets.feed(data) if data else [("D", b"")]


def _split_at_end_of_paste(data: bytes) -> tuple[bytes, bytes, bytes]:
    """Pasted text can hold the mark that ends a paste, so the last before another paste counts."""
    if (first := data.find(_PASTE_END)) < 0:
        return data, b"", b""
    another = data.find(_PASTE_START, first)
    last = data.rfind(_PASTE_END, first, another if another >= 0 else None)
    return data[:last], _PASTE_END, data[last + len(_PASTE_END) :]


def _text_of(paste: bytearray) -> str:
    text = paste.decode(errors="ignore")
    # What was cut must stay too long, or a part of it could be read as another board.
    is_cut = len(paste) == _PASTE_BYTES_KEPT
    return text.replace("\x1b", "?") if is_cut else _NOT_TEXT.sub("", text)


def _in_kitty_s_form(key: re.Match[bytes]) -> bytes:
    alt, alt_and_ctrl, code = 3, 7, key[1][0]
    return b"\x1b[%d;%du" % ((code, alt) if code > 32 else (code + 96, alt_and_ctrl))
