"""Bytes become events however they are cut, and Textual's private parts do what we rely on."""

import codecs
import re
import time
from encodings import utf_8
from importlib.metadata import version

import pytest
from textual import events

from fiorito.language import CATALOGUES
from fiorito.ui.sharing.load import LONGEST
from fiorito.ui.terminal.input_parser import InputParser

START, END = b"\x1b[200~", b"\x1b[201~"


def described(event):
    if isinstance(event, events.MouseEvent):
        return type(event).__name__, event.x, event.y
    if isinstance(event, events.Resize):
        return tuple(event.size)
    return [event.text] if isinstance(event, events.Paste) else event.key


def parsed(*reads):
    parser = InputParser()
    return [described(event) for data in reads for event in parser.feed(data)]


@pytest.mark.parametrize(
    ("pasted", "text"),
    [
        ("1\x1b[31m2\x1b[0m nnb", "12 nnb"),
        ("\x1b]8;;link\x1b\\1\x1b]0;title\a2\0", "12"),
        ("1\x1bb\x1b[200~2\x1b[48;9;9;0;0t\x1b", "1b2"),
        ("🚩è\n" * 3, "🚩è\n" * 3),
    ],
)
def test_a_paste_is_one_event_wherever_it_is_cut(pasted, text):
    data = b"a" + START + pasted.encode() + END + b"\x1b[A"
    cuts = [(data[:at], data[at:]) for at in range(len(data))]
    for reads in [*cuts, [bytes([byte]) for byte in data]]:
        assert parsed(*reads) == ["a", [text], "up"]


def test_a_paste_may_hold_its_own_end_and_another_may_follow_at_once():
    data = START + b"1" + END + b"nn" + END + b"a" + START + b"2" + END
    assert parsed(data) == [["1nn"], "a", ["2"]]


@pytest.mark.parametrize("filling", ["🚩", "\x1b[38;2;10;20;30m1"])
def test_a_huge_paste_is_kept_in_part_and_stays_too_long_for_the_box(filling):
    reads = [filling.encode() * 10_000] * 300
    (text,), key = parsed(START, *reads, END + b"a")
    assert LONGEST < len(text) < 5_000_000
    assert ("\x1b" in text, key) == (False, "a")


def test_an_old_style_report_may_come_in_pieces_and_reach_past_ascii():
    found = parsed(b"a\x1b[M \xc8", b"!\x1b[M#\xc8!")
    assert found == ["a", ("MouseDown", 167, 0), ("MouseUp", 167, 0)]


def test_the_mouse_stays_in_cells_after_a_report_of_the_size():
    found = parsed(b"\x1b[?2048;2$y\x1b[48;24;80;384;640t\x1b[<0;41;11M")
    assert found == [(80, 24), ("MouseDown", 40, 10)]


def test_silence_makes_an_escape_a_key():
    parser = InputParser()
    assert list(parser.feed(b"\x1b")) == []
    time.sleep(0.2)
    assert [event.key for event in parser.feed(b"")] == ["escape"]


def test_only_the_parser_imports_private_parts_of_the_textual_that_it_was_written_for():
    private = re.compile(r"(from|import) textual[\w.]*(\._| import _)")
    sources = CATALOGUES.parent.rglob("*.py")
    users = [path.name for path in sources if private.search(path.read_text("utf-8"))]
    assert users == ["input_parser.py"]
    assert version("textual").startswith("8.2."), "Read its drivers again, and move the pin."
    assert codecs.getincrementaldecoder("utf-8") is utf_8.IncrementalDecoder
