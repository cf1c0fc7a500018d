from datetime import date

import pytest

from fiorito import FioritoError, Grade
from fiorito.analysis.puzzles import dealing
from fiorito.controller.puzzles import choosing
from fiorito.formats import recognise
from fiorito.formats.boards import puzzle_code, puzzle_file
from fiorito.game.puzzle import Endless
from fiorito.game.shapes import KINDS
from tests.support.program import objects, refusal, run

SMALL = "Fiorito puzzle\nrows: 1\no . * ?\n. . ? *\n* 1 - .\nbeds:\n. . a a\n. . a a\n. . . .\n"


def read(text):
    return recognise.read(text.encode())


def test_every_puzzle_comes_back_from_its_file_and_its_code():
    holed = read("Fiorito puzzle\nshape: hex\nrows: 0\n_ * .\n o ? _\n. . *")
    for puzzle in (*choosing.path().values(), holed):
        assert read(puzzle_file.write(puzzle)) == puzzle
        assert read(f"Try http://host/?code={puzzle_code.write(puzzle)}, it is good.") == puzzle


def test_a_puzzle_as_people_save_it_reads_like_a_clean_one():
    for text in (SMALL.upper(), SMALL.replace("\n", " \r\n\r\n"), SMALL.replace(" ", "\t")):
        assert read(text) == read(SMALL)
    assert recognise.read(SMALL.encode("utf-16")) == read(SMALL)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("* 1", "* 2", "the 2 at 1,2 should be 1"),
        ("rows: 1", "mines: 4", "number 3, not 4"),
        ("rows: 1", "rows: 3", "no row 3"),
        ("rows: 1", "rows: one", "rows"),
        ("rows: 1", "shape: hex\ncolumns: 1", "only rows have counts"),
        ("rows: 1", "shape: ring", "not a shape"),
        ("o . *", "o . . *", "same length"),
        ("o . *", "o @ *", "'@' is not a mark"),
        (". . . .\n", "", "as many rows"),
        ("beds:\n", "", "'a' is not a mark"),
        ("beds:\n. . a a\n. . a a\n. . . .\n", ". . . .\nbeds:\n", "as many rows"),
    ],
)
def test_a_wrong_puzzle_is_refused_with_the_cause(old, new, said):
    with pytest.raises(FioritoError, match=said):
        read(SMALL.replace(old, new))


def test_show_gives_the_grade_or_draws_where_logic_ends():
    assert "Grade: easy" in run("show", "Fiorito puzzle\no . * .\n. . . .\n. . . .").stderr
    stuck = "Fiorito puzzle\n0 . .\n. . *"
    assert "0 1 H\n0 1 H" in run("show", stuck).stderr
    (shown,) = objects("show", stuck)
    assert (shown["grade"], shown["logic_ends"]) == (None, ["01H", "01H"])
    assert "only be played or shown" in refusal("solve", SMALL)


def test_generated_puzzles_have_the_contract_s_keys_and_read_back(tmp_path):
    options = "--puzzle", "--shape", "hex", "--grade", "hard", "--seed", 3, "--count", 2
    dealt = objects("generate", *options)
    keys = "width height mines shape cells mine_cells open silent counts grade knots seed code"
    assert dealt[0].keys() >= set(keys.split())
    assert [(one["shape"], one["grade"]) for one in dealt] == [("hex", "hard")] * 2
    (tmp_path / "two.txt").write_text(run("generate", *options).stdout)
    assert [one["code"] for one in objects("show", tmp_path / "two.txt")] == [
        o["code"] for o in dealt
    ]
    assert "goes only with" in refusal("generate", "--puzzle", "--size", "9x9")


def test_seeded_and_daily_puzzles_never_change(snapshot):
    dealt = [dealing.deal_endless(Endless(Grade.HARD, kind, 7)) for kind in KINDS]
    dealt += [dealing.deal_daily(date(2027, 1, day)) for day in (4, 7)]
    assert list(map(puzzle_code.write, dealt)) == snapshot


@pytest.mark.parametrize("kind", ["hex", "wrap", "knight"])
def test_a_shape_goes_through_our_formats_and_is_refused_by_others(kind, tmp_path):
    (dealt,) = objects("generate", "--shape", kind, "--no-guess", "--seed", 1)
    (shown,) = objects("show", dealt["code"])
    assert (shown["shape"], shown["mine_cells"], shown["needs_guess"]) == (
        kind,
        dealt["mine_cells"],
        False,
    )
    assert run("convert", dealt["code"], tmp_path / "a.position").returncode == 0
    assert (
        objects("solve", tmp_path / "a.position")[0]["safe"]
        == objects("solve", dealt["code"])[0]["safe"]
    )
    for ending in (".mbf", ".txt", ".mine", ".tatham"):
        assert "only plain rectangles" in refusal("convert", dealt["code"], tmp_path / f"a{ending}")


def test_a_field_too_small_for_its_shape_is_refused():
    assert "too small for its shape" in refusal("generate", "--shape", "wrap", "--size", "2x9")


def test_an_outline_keeps_its_holes_free_of_mines():
    (dealt,) = objects("generate", "--level", "anello", "--no-guess")
    assert len(dealt["cells"]) < dealt["width"] * dealt["height"]
    assert all(mine in dealt["cells"] for mine in dealt["mine_cells"])
    assert objects("show", dealt["code"])[0]["cells"] == dealt["cells"]
