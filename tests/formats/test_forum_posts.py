"""Positions as people post them: with notes, labels, counts and tables."""

from types import SimpleNamespace

import pytest

from fiorito import FioritoError
from fiorito.formats import recognise
from fiorito.formats.content import remarks_of
from fiorito.storage import sources

WALL = "HHHHH/11211/HHHHH"
CORNER = "001HH/001HH/111HH"


def read(text):
    return recognise.read(text.encode())


def faces(seen):
    return str(seen.position).replace("\n", "/")


@pytest.mark.parametrize(
    ("text", "rows", "remark"),
    [
        ("?????\n11211\n????? <- here", WALL, "Line 3 was read as a row"),
        ("????? (top)\n11211\n?????", WALL, "Line 1 was read as a row"),
        ("?????\n11211 stuck here\n?????", WALL, "Line 2 was read as a row"),
        ("? ? ? ? ?\n1 1 2 1 1 # look, here\n? ? ? ? ?", WALL, "Line 2 was read as a row"),
        ("My board: ?????\n11211\n?????", WALL, "Line 1 was read as a row"),
        ("????? top\n11211 middle\n????? bottom", WALL, "Lines 1, 2, 3 were read as rows"),
        ("1 1 2 1 1 # note\n? ? ? ? ?", "11211/HHHHH", "Line 1 was read as a row"),
        ("+-----+\n|  1??|\n|  1??| <- here\n|111??|\n+-----+", CORNER, "Line 3 was read as a row"),
        ("Help!\n?????\n11211\n?????\n? = unknown", WALL, "Lines 1, 5 were taken for titles"),
        ("Size: 16x16\n?????\n11211\n?????", WALL, "Line 1 was taken for a title"),
        ("Any safe move?\n\n?????\n11211\n?????\n\nThanks", WALL, ""),
        ("|?|?|?|?|?|\n|-|-|-|-|-|\n|1|1|2|1|1|\n|?|?|?|?|?|", WALL, ""),
        ("1|2|1\n:-:|:-:|:-:\n?|?|?", "121/HHH", ""),
        ("| | | |\n|-|-|-|\n|?|?|?|\n|1|2|1|", "HHH/121", "table's header"),
        ("|A|B|C|\n|---|---|---|\n|?|?|?|\n|1|2|1|", "HHH/121", "count the columns"),
        ("| |A|B|C|\n|-|-|-|-|\n|1|?|?|?|\n|2|1|2|1|", "HHH/121", "count the columns"),
        ("1 2 3 4\n? ? ? ?\n? ? ? ?", "1234/HHHH/HHHH", ""),
        ("1 2 3 ?\n2 ? ? ?\n3 ? ? ?", "123H/2HHH/3HHH", ""),
        ("1|?|?\n2|?|?", "1HH/2HH", ""),
        *((mark.join(["001??", "001??", "111??"]), CORNER, "") for mark in ("/", " ", ", ", "\\n")),
        ("0 0 1 ? ? / 0 0 1 ? ? / 1 1 1 ? ?", CORNER, ""),
        ("[code]001??\n001??\n111??[/code]", CORNER, ""),
        ("1| 001??\n2| 001??\n3| 111??", CORNER, "label"),
        ("Row 1: 0 0 1 ? ?\nRow 2: 0 0 1 ? ?\nRow 3: 1 1 1 ? ?", CORNER, "label"),
        ("  A B C D E\n1 0 0 1 ? ?\n2 0 0 1 ? ?\n3 1 1 1 ? ?", CORNER, "Line 1 was taken to count"),
        ("3 0 0 1 ? ?\n2 0 0 1 ? ?\n1 1 1 1 ? ?\n  a b c d e", CORNER, "Line 4 was taken to count"),
        ("  1 2 3 4 5\n +-----\n1|001??\n2|001??\n3|111??", CORNER, "Line 1 was taken to count"),
        ("[ ][ ][ ]\n[1][2][1]", "HHH/121", "covered"),
        ("__1##\n__1##\n111##\n#####", f"{CORNER}/HHHHH", "'_' was read as an open blank"),
        ("□□□\n111\n1■1\n111", "000/111/1H1/111", "'□' was read as an open blank"),
        ("🟩🟦🟩\n1️⃣2️⃣1️⃣", "HHH/121", "'🟦' '🟩' were read as covered"),
    ],
)
def test_a_post_is_read_with_one_remark_at_most(text, rows, remark):
    seen = read(text)
    assert faces(seen) == rows
    assert [remark in said for said in remarks_of(seen)] == [True] * bool(remark)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("?????\n11211\nccccc", "line 3: 'c'"),
        ("?????\n11211\na b c d e", "line 3: 'a'"),
        ("A B C D E\n1 1 2 1 1", "line 1: 'A'"),
        ("?????\n11211\n???? <- here", "line 3: the row is 4 wide"),
        ("5x4x3\n001HH\n001HH\n111HH", "should have 4 rows"),
        ("001??/001?/111??", "the row is 4 wide"),
        ("['?', '(here) ?', '?'],\n['1', '2', '1']", "line 1"),
        ("Hello there", "nor a position"),
    ],
)
def test_a_post_in_doubt_is_refused(text, told):
    with pytest.raises(FioritoError, match=told):
        read(text)


@pytest.mark.parametrize(
    ("line", "last_row", "total", "is_assumed"),
    [
        ("mines: 3", "?????", 3, False),
        ("mines: 3", "F????", 3, True),
        ("**Mines: 3**", "?????", 3, False),
        ("3 mines left", "?????", 3, False),
        ("3 mines left", "F????", 4, False),
        ("mines left: 3", "FF???", 5, False),
        ("Remaining bombs = 3", "F????", 4, False),
        ("Restano 3 mine", "F????", 4, False),
        ("Mines: 10\nMines left: 3", "F????", 4, False),
        ("Mines: 3/10", "?????", 3, True),
        ("Mines: 1/4", "F????", 4, True),
        ("Mines: 3/4", "F????", 4, True),
        ("I have three mines left, any safe move?", "F????", 4, True),
        ("Why does the 2 touch 2 mines?", "?????", None, False),
    ],
)
@pytest.mark.parametrize("order", ["{0}\n{1}", "{1}\n\n{0}"])
def test_a_stated_count_gives_the_total(order, line, last_row, total, is_assumed):
    seen = read(order.format(line, f"?????\n11211\n{last_row}"))
    assert seen.diagram.mines == total
    assert any("a total of" in said for said in seen.remarks) == is_assumed
    assert total or "title or a note" in seen.remarks[0]


@pytest.mark.parametrize("text", ["[[10,10,10],[1,2,1]]\n2 mines left", "???\n121 (2 mines left)"])
def test_a_count_may_follow_an_array_or_a_row(text):
    assert (faces(read(text)), read(text).diagram.mines) == ("HHH/121", 2)


@pytest.mark.parametrize("may_name_paths", [True, False])
@pytest.mark.parametrize(
    ("text", "rows"), [("1?1", "1H1"), ("1H1", "1H1"), ("001??/001??/111??", CORNER)]
)
def test_one_word_of_cells_is_no_path(text, rows, may_name_paths):
    home = SimpleNamespace(may_name_paths=may_name_paths)
    assert faces(sources.pasted(text, home)) == rows


@pytest.mark.parametrize("name", ["foo", "9x9", "12", "1.txt", "../1", "*.mine"])
def test_a_missing_file_is_not_read_as_cells(name):
    with pytest.raises(FioritoError, match="no such file"):
        sources.fetch(name)
