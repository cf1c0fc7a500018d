"""Any board survives any spelling, and a damaged text is refused or read, but never crashes."""

import json
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.content import LoadedPosition, as_board, as_diagram, remarks_of
from fiorito.formats.exports import diagram_file, export
from fiorito.game.setup import Setup
from tests.support.fields import DATA, boards
from tests.support.needs import examples

SAMPLES = [path.read_bytes() for path in sorted((DATA / "inputs").iterdir())]
PIECES = [*"01289*.?xHF#_|+-[],;: \n\t", "||", "10", "-1", "💣", "\n\n", "[view]", "&m=", "4 5\n"]


def framed(rows):
    rule = f"+{'-' * len(rows[0])}+"
    return "\n".join([rule, *(f"|{row.replace('0', ' ')}|" for row in rows), rule])


def numbers(rows):
    return [[int({"*": -1, "H": 10}.get(cell, cell)) for cell in row] for row in rows]


SPELLINGS = {
    "array": lambda rows: json.dumps(numbers(rows)),
    "indented array": lambda rows: json.dumps(numbers(rows), indent=2),
    "strings": lambda rows: str([list(row) for row in rows]),
    "exercise": lambda rows: f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n0 0",
    "frame": framed,
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "emoji": lambda rows: "\n".join(rows).translate(
        {ord("*"): "💣", ord("H"): "❓"} | {ord(n): f"{n}\ufe0f\u20e3" for n in "012345678"}
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@given(boards(), st.randoms(use_true_random=False))
def test_a_board_and_a_view_of_it_survive_every_spelling(spelling, dealt, chance):
    def read(rows):
        return recognise.read(SPELLINGS[spelling](rows).encode())

    rows = str(dealt).split()
    assert as_board(read(rows))[0] == dealt
    view = ["".join("H" if c == "*" or chance.random() < 0.4 else c for c in row) for row in rows]
    assume("H" in "".join(view))
    assert str(read(view).position).split() == view


@pytest.mark.parametrize("extension", [".query", ".chat", ".board"])
@given(boards(side=20))
def test_a_written_board_reads_back(extension, dealt):
    first = max(set(range(dealt.size.area)) - dealt.mines)
    setup = Setup.of_layout(dealt, first)
    again = recognise.read(export(setup, extension))
    assert as_board(again)[0] == dealt
    if extension != ".query" and dealt.mines:  # With no mine, a chat board has no spoiler.
        assert as_diagram(again) == as_diagram(setup)


@given(boards(), st.data())
def test_one_typo_never_costs_a_row_in_silence(dealt, data):
    assume(dealt.size.width > 1 and dealt.size.height > 1)
    mine, between = data.draw(st.sampled_from("*#x")), data.draw(st.sampled_from(["", " ", ","]))
    cells = [mine if cell in dealt.mines else "." for cell in range(dealt.size.area)]
    cells[data.draw(st.integers(0, len(cells) - 1))] = data.draw(st.sampled_from("lIq/!="))
    text = "\n".join(map(between.join, dealt.size.rows(cells)))
    with suppress(FioritoError):
        assert remarks_of(recognise.read_all(text.encode())[0].content)


NOTES = [
    "<- here",
    "(stuck)",
    "# why?",
    "// this one",
    "is it safe?",
    "← 50/50",
    "3 mines left",
    "!",
]
CHANGES = [
    lambda line, note: f"{line} {note}",
    lambda line, note: f"{line}{note}",
    lambda line, note: f"{line[:-2]} {note}",
    lambda line, note: f"{note} {line}",
    lambda line, note: f"{note}: {line}",
    lambda line, note: f"{line[:2]} {note} {line[2:]}",
    lambda line, note: line.translate(dict.fromkeys(b"012345678?*", "c")),
    lambda line, note: (
        "".join(chr(97 + at) if c.isalnum() else c for at, c in enumerate(line)) + "z"
    ),
    lambda line, note: f"// {line}",
    lambda line, note: f"-> {line}",
    lambda line, note: f"~~{line}~~",
    lambda line, note: "see the picture",
]


@settings(max_examples=examples(1000))
@given(boards(), st.randoms(use_true_random=False), st.booleans())
def test_a_changed_line_gives_the_same_grid_or_a_refusal_or_a_remark(dealt, chance, is_view):
    assume(dealt.size.width > 2 and dealt.size.height > 1)
    rows = str(dealt).split()
    if is_view:
        rows = [["?" if c == "*" or chance.random() < 0.5 else c for c in row] for row in rows]
    lines = list(map(chance.choice(["", " ", ",", "\t", " | "]).join, rows))
    line_break = chance.choice(["\n", "\n\n"])
    whole = recognise.read(line_break.join(lines).encode())
    at = chance.randrange(len(lines))
    lines[at] = chance.choice(CHANGES)(lines[at], chance.choice(NOTES))
    text = line_break.join(lines)
    with suppress(FioritoError):
        for content, _name in recognise.read_all(text.encode()):
            assert content == whole or set(remarks_of(content)) - set(remarks_of(whole)), text


@settings(max_examples=examples(1000))
@given(
    st.sampled_from([b"", *SAMPLES]),
    st.lists(
        st.tuples(st.integers(0, 300), st.integers(0, 9), st.sampled_from(PIECES)), max_size=9
    ),
)
def test_whatever_a_mutated_text_is_read_as_can_be_saved(data, edits):
    for at, dropped, added in edits:
        at %= len(data) + 1
        data = data[:at] + added.encode() + data[at + dropped // 3 :]
    items = []
    with suppress(FioritoError):
        items = recognise.read_all(data)
    for content, _name in items:
        if isinstance(content, LoadedPosition):
            assert recognise.read(diagram_file(content.diagram)[1]).diagram == content.diagram
