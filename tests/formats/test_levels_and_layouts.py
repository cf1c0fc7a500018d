import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.content import LevelFile, as_level
from fiorito.formats.grids import reading
from tests.support.fields import DATA, GARDEN, board, boards

EXPECTED = json.loads((DATA / "boards/expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_people_save_them(name):
    expected, data = EXPECTED[name], (DATA / "boards" / name).read_bytes()
    if "error" in expected:
        with pytest.raises(FioritoError, match=expected["error"]):
            recognise.read(data)
        return
    content = recognise.read(data)
    setup = as_level(content).setup
    size = setup.level.size
    assert size.width == expected["width"]
    assert size.height == expected["height"]
    assert setup.level.mines == expected["mines"]
    mines = setup.board and [list(size.xy(mine)) for mine in sorted(setup.board.mines)]
    assert mines == expected.get("mine_cells")


def test_the_old_console_s_accents_and_frame_survive():
    drawing = recognise.read((DATA / "boards/console-cp437-crlf.txt").read_bytes()).setup.drawing
    assert "QUAL è IL FIORE" in drawing.lines[0]
    assert drawing.lines[drawing.y][drawing.x - 1 :] == "║         ║"


def test_accents_from_a_windows_editor_survive():
    assert recognise.read("2 1 1 1 0\nIl più bel prato".encode("cp1252")).setup.drawing.lines == (
        "Il più bel prato",
    )


def test_a_drawing_that_no_longer_fits_is_left_out_with_a_remark():
    level = recognise.read((DATA / "boards/header-edited-only.txt").read_bytes())
    assert level.setup.drawing is None
    assert "does not fit" in level.remark


def test_a_drawing_cannot_carry_escape_sequences():
    text = "2 1 1 1 0\n\x1b[31mred\x1b]0;title\x07\x9b\u202e\x1b"
    assert recognise.read(text.encode()).setup.drawing.lines == ("red??",)


@pytest.mark.parametrize(
    ("text", "is_level"),
    [
        ("1 1 1 0 0\n1 * 1 0 0", False),
        ("0 0 0 0 0", False),
        ("9 9 1 1 9", True),
        ("5 5 1 0 3", True),
    ],
)
def test_five_numbers_start_a_layout_only_in_a_consistent_grid(text, is_level):
    assert isinstance(recognise.read(text.encode()), LevelFile) == is_level


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: "\r".join(rows).encode(),
        lambda rows: "\n\n".join(rows).encode("utf-16-le"),
        lambda rows: "\n".join("\t".join(row) for row in rows).encode("utf-16"),
        lambda rows: "\n".join(
            ",".join(f'"{cell}"' for cell in row) + "," for row in rows
        ).encode(),
        lambda rows: "\n".join(";".join(row).replace(".", "") for row in rows).encode(),
        lambda rows: (
            "# mine\n" + "\n".join(f"  {row} " for row in rows) + "\nThe end\x1a"
        ).encode(),
    ],
)
def test_other_spellings_of_a_layout(form):
    assert recognise.read(form(GARDEN)).board == board(*GARDEN)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (".*..\n...\n....", "line 2: the row is 3 wide"),
        (".*.q\n....\n....", "line 1: 'q' is not a cell"),
        ("....\n.*..\n..z.", "line 3: 'z' is not a cell"),
        ("**\n**", "no safe cell"),
        ("." * 501, "from 1 to 500"),
        (" \n", "empty"),
        ("Dear diary", "five numbers"),
    ],
)
def test_a_bad_layout_is_refused_and_never_misread(text, told):
    with pytest.raises(FioritoError, match=told):
        recognise.read(text.encode())


def test_a_matrix_of_floats_under_comments():
    text = "# saved\n# today\n-1.000e+00 1.000e+00\n1.0 1"
    assert recognise.read(text.encode()).board == board("*.", "..")


def test_a_spreadsheet_error_is_not_a_comment():
    with pytest.raises(FioritoError, match="#N/A"):
        recognise.read(b"#N/A;.;.\n.;*;.")


def test_the_dump_has_a_space_after_every_cell():
    assert reading.write(board("*..", "...")) == "* 1 o \n1 1 o \n"


@given(boards())
def test_every_dump_reads_back(dealt):
    assert recognise.read(reading.write(dealt).encode()).board == dealt


@given(st.binary(max_size=60) | st.text("0129-*o.,;# \t\n[]x", max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert recognise.read(data) is not None
    except FioritoError as error:
        assert str(error)
