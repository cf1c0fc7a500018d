"""The newer spellings must not change what a level or a layout meant before they were read."""

import pytest

from fiorito.formats import recognise
from fiorito.formats.content import as_diagram, as_level, size_of
from fiorito.storage import levels
from fiorito.storage.home import Home


def read(text):
    return recognise.read(text.encode())


@pytest.mark.parametrize("between", ["", "# lower half"])
def test_a_level_with_a_line_in_its_middle_is_one_board(tmp_path, between):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/orto.txt").write_text(f"*...\n....\n.*..\n{between}\n....\n..*.\n...*")
    board = levels.find(Home(tmp_path, tmp_path), "orto").setup.board
    assert (str(board.size), sorted(board.mines)) == ("4x6", [0, 9, 18, 23])


@pytest.mark.parametrize("numbers", ["8 8 2 3 9", "10 10 2 2 12", "9 9 1 4 9"])
@pytest.mark.parametrize("banner", ["* * * * *", ". . . . .", "- - - - -"])
def test_a_drawing_may_begin_like_a_row_of_cells(numbers, banner):
    setup = as_level(read(f"{numbers}\n{banner}\nMy garden\n")).setup
    width, height, *_corner, mines = numbers.split()
    assert (str(setup.level.size), setup.level.mines) == (f"{width}x{height}", int(mines))
    assert setup.board is None


@pytest.mark.parametrize("text", ["*1 \n11", "*1\n11 ", " *1\n11", "*1  \n11  "])
def test_a_stray_space_adds_no_column_to_a_layout(text):
    assert str(size_of(read(text))) == "2x2"


def test_dots_in_a_mine_file_stay_covered_unless_they_can_be_blanks():
    assert str(as_diagram(read("4x2x2\nHH..\n12..")).position) == "HHHH\n12HH"
    assert str(as_diagram(read("3x2x1\nH1.\n11.")).position) == "H10\n110"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("1 1 1\n???", [("3x2", None)]),
        ("3x3\n??1\n?21\n?10", [("3x3", None)]),
        ("1?\n??\nmines: 1\n2?\n??\nmines: 2", [("2x2", 1), ("2x2", 2)]),
    ],
)
def test_sizes_and_totals_are_told_from_rows(text, found):
    diagrams = [as_diagram(item.content) for item in recognise.read_all(text.encode())]
    assert [(str(one.size), one.mines) for one in diagrams] == found
