"""What the legend does not know, or could read in two ways, is asked and never guessed."""

import pytest

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.content import as_board
from fiorito.formats.grids.reading import UnclearMarks
from tests.support.driving import playing
from tests.support.program import objects, refusal
from tests.support.stored import FRESH

CORNER = "001HH\n001HH\n111HH\nHHHHH"


def spelled(blank, covered, between=""):
    marks = {"0": blank, "H": covered}
    return "\n".join(between.join(marks.get(c, c) for c in row) for row in CORNER.split())


@pytest.mark.parametrize(
    ("blank", "covered", "between", "asked"),
    [
        ("⬛", "⬜", "", "⬛ ⬜"),
        ("■", "□", " ", "■ □"),
        ("0", "11", ",", "11"),
        ("0", "@", "", "@"),
        ("~", "=", " ", "~ ="),
        ("0", "🌱", "", "🌱"),
        ("0", "-2", ";", "-2"),
    ],
)
def test_an_unclear_mark_is_asked_about_and_then_read_as_told(blank, covered, between, asked):
    data = spelled(blank, covered, between).encode()
    with pytest.raises(UnclearMarks, match="--marks") as refused:
        recognise.read_all(data)
    assert sorted(refused.value.marks) == sorted(asked.split())
    [(seen, _name)] = recognise.read_all(data, marks={blank: "blank", covered: "covered"})
    assert (str(seen.position), seen.remarks) == (CORNER, ())


@pytest.mark.parametrize("mark", [",", "|", "'", "[", "9", "c", "x", "."])
def test_a_given_mark_overrules_a_separator_or_a_usual_meaning(mark):
    [(seen, _name)] = recognise.read_all(spelled("0", mark).encode(), marks={mark: "covered"})
    assert str(seen.position) == CORNER


def test_the_commands_take_marks_and_name_a_wrong_one():
    [shown] = objects("show", "@~~\n~~~", "--marks", "mine=@", "--marks", "Blank=~")
    assert shown["mine_cells"] == [[0, 0]]
    assert "covered, flag, mine or blank" in refusal("show", "1?\n??", "--marks", "hidden=?")
    assert "two meanings" in refusal("solve", "1?\n??", "--marks", "flag=?", "--marks", "mine=?")


@pytest.mark.parametrize(
    ("code", "rows"),
    [("adadaaacUlsld", "HHH/121/000"), ("adacaaac2bOblS", "F2H/13H"), ("acabaaab9l", "F1")],
)
def test_an_analysis_link_adds_flags_and_inferred_mines_back_to_its_numbers(code, rows):
    seen = recognise.read(f"See https://example.org/?board=3x3x2&analysis={code}.".encode())
    assert str(seen.position).replace("\n", "/") == rows


@pytest.mark.parametrize("code", ["adadaaacUlsl", "adadaaacUlsldd", "adad", "adadaaac" + "Z" * 99])
def test_a_damaged_analysis_link_is_refused(code):
    with pytest.raises(FioritoError, match="analysis link"):
        recognise.read(f"https://example.org/?analysis={code}".encode())


async def test_the_load_box_shows_the_grid_and_asks():
    async with playing(FRESH) as player:
        await player.paste("1!2@@\n112@@\n001@@")
        await player.press("enter")
        assert "1 ! 2 @ @" in player.text
        player.time.seconds += 1
        await player.press("enter")
        assert str(player.app.screen.position) == "1F2HH\n112HH\n001HH"


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("..1##\n..1X#\n..1##", {"X": "flag"}),
        ("[[-1,-1,-1],[1,2,1],[0,0,0]]", {"-1": "covered"}),
        ("1!2@@\n112@@\n001@@", {"!": "flag", "@": "covered"}),
        ("1!2..\n112..\n001..", {"!": "flag"}),
        ("9 9 9\n9 1 9\n9 9 ?", {"9": "flag"}),
        ("o o o\no 1 o\no o ?", {"o": "flag"}),
    ],
)
def test_a_doubtful_mark_is_asked_about_with_its_likely_meaning(text, likely):
    with pytest.raises(UnclearMarks) as refused:
        recognise.read(text.encode())
    assert refused.value.likely() == likely


def test_a_given_mark_does_not_turn_covered_dots_into_blanks():
    [(seen, _name)] = recognise.read_all(b"1!2..\n112..\n001..", marks={"!": "covered"})
    assert str(seen.position) == "1H2HH\n112HH\n001HH"


def test_labels_that_share_a_corner_are_no_cells():
    seen = recognise.read(b"0 1 2 3\n1 ? ? ?\n2 1 2 1\n3 0 0 0")
    assert str(seen.position) == "HHH\n121\n000"
    assert seen.remarks


@pytest.mark.parametrize("title", ["My board,,,,", "My board,,,,\nSaved today,,,,\n,,,,"])
def test_a_title_that_a_spreadsheet_has_padded_is_no_mark(title):
    found = recognise.read(f"{title}\n1,*,1,0,0\n1,1,1,0,0\n".encode())
    assert str(as_board(found)[0]) == "1*100\n11100"
