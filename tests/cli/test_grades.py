from fiorito import Board, Size
from tests.support.grading import counted
from tests.support.program import objects, refusal, run


def test_generate_and_show_give_the_grade_and_the_knots():
    (dealt,) = objects("generate", "--grade", "hard", "--seed", 3, "--first", "0,0")
    size = Size(9, 9)
    board = Board(size, frozenset(size.cell(*mine) for mine in dealt["mine_cells"]))
    assert dealt["grade"] == "hard"
    assert dealt["knots"] == len(counted(board, 0)[1])
    (shown,) = objects("show", dealt["code"])
    assert shown["needs_guess"] is False
    assert shown["grade"] == "hard"
    assert shown["knots"] == dealt["knots"]
    assert shown["logic_ends"] is None


def test_the_grade_is_told_apart_from_the_layout():
    done = run("generate", "--grade", "easy")
    assert len(done.stdout.splitlines()) == 9
    assert "This board is easy" in done.stderr


def test_show_draws_where_logic_ends_from_a_given_first_cell(tmp_path):
    (path := tmp_path / "board").write_text("*.\n..\n..\n")
    (unknown,) = objects("show", path)
    assert [unknown[key] for key in ("needs_guess", "grade", "knots")] == [None] * 3
    (shown,) = objects("show", path, "--first", "0,2")
    assert shown["needs_guess"] is True
    assert shown["grade"] is None
    assert shown["knots"] is None
    assert shown["logic_ends"] == ["HH", "11", "00"]
    told = run("show", path, "--first", "0,2").stderr
    assert "with 1 safe cell still covered" in told
    assert told.endswith("HH\n11\n00\n")
    assert "which is a flower" in refusal("show", path, "--first", "0,0")
