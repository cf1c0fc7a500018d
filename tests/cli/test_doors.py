"""A file, an argument and standard input all lead to the same reader."""

import json

import pytest

from tests.support.archives import zipped
from tests.support.fields import DATA
from tests.support.program import PROGRAM, objects, refusal, run, terminal

INPUTS = DATA / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text())
POSITION = "001??\n001??\n111??\n?????"
TWO = "2 3\n*..\n...\n1 4\n..**\n0 0\n"


@pytest.mark.parametrize("command", ["show", "solve"])
def test_inputs_as_people_bring_them(command, tmp_path):
    wanted = {name: case[command] for name, case in EXPECTED.items() if command in case}
    for name in [name for name in wanted if "options" in EXPECTED[name]]:
        [found] = objects(command, INPUTS / name, *EXPECTED[name]["options"])
        assert wanted.pop(name).items() <= found.items()
        assert "--marks" in refusal(command, INPUTS / name)
    paths = [INPUTS / name for name in wanted]
    if command == "show":
        paths = [tmp_path / "all.zip"]
        paths[0].write_bytes(zipped({name: (INPUTS / name).read_bytes() for name in wanted}))
    for found, expected in zip(objects(command, *paths), wanted.values(), strict=True):
        assert {key: found[key] for key in expected} == expected


def test_a_typo_in_the_first_row_is_named():
    name = "typo-in-first-row.txt"
    assert EXPECTED[name]["refused"] in refusal("show", INPUTS / name)


def test_a_position_has_odds_only_with_a_total():
    (without,), (with_total,) = objects("solve", POSITION), objects("solve", POSITION, "--mines", 3)
    assert (without["probabilities"], without["best_guess"]) == (None, None)
    assert without["safe"] == [[3, 2], [2, 3]]
    assert sum(risk or 0 for row in with_total["probabilities"] for risk in row) == pytest.approx(3)
    told = run("solve", "-", input=POSITION, stdin=None).stdout
    assert "no odds, because they depend on the total" in told
    assert "%" not in told


def test_a_typed_flag_is_trusted_and_that_is_said():
    done = run("solve", "1*\n??", "--json")
    assert json.loads(done.stdout)["safe"] == [[0, 1], [1, 1]]
    assert "flags are taken to be right" in done.stderr


def test_several_boards_are_all_shown_and_one_can_be_chosen(tmp_path):
    (path := tmp_path / "two.txt").write_text(TWO)
    assert [(o["item"], o["width"]) for o in objects("show", path)] == [(1, 3), (2, 4)]
    assert [o["item"] for o in objects("solve", path)] == [1, 2]
    (second,) = objects("show", f"{path}#2")
    assert (second["width"], "item" in second) == (4, False)
    assert "#1 to #2" in refusal("show", f"{path}#3")
    assert objects("show", run("show", path).stdout) == objects("show", path)
    assert "first of 2" in run("convert", path, tmp_path / "one.query").stderr


def test_a_bad_file_in_a_zip_fails_after_the_rest_is_done(tmp_path):
    (path := tmp_path / "some.zip").write_bytes(zipped({"a.png": b"\x89PNG\r\n", "b": POSITION}))
    done = run("solve", path, "--json")
    assert (done.returncode, json.loads(done.stdout)["name"]) == (1, "b")
    assert "#1 (a.png): This is a picture" in done.stderr


def test_a_missing_file_is_not_taken_for_a_row_of_cells():
    assert "no such file" in refusal("show", "foo")


def test_a_position_is_converted_with_its_total(tmp_path):
    assert "needs a total" in refusal("convert", POSITION, tmp_path / "a.mine")
    run("convert", POSITION, tmp_path / "a.mine", "--mines", 3)
    assert (tmp_path / "a.mine").read_text().startswith("5x4x3\n001HH")


def test_a_board_from_standard_input_is_played_with_the_terminal_s_keys():
    script = f"printf '*..\\n...' | '{PROGRAM}' -"
    with terminal(command=("sh", "-c", script)) as session:
        session.send("g")
        assert session.wait_for("Paste a share code", 10)
