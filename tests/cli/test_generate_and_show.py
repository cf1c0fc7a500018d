import subprocess
import sys

import pytest

from tests.support.fields import DATA
from tests.support.program import objects, refusal, run


def test_generate_is_repeatable_and_show_reads_what_it_prints(tmp_path):
    deal = ("generate", "--level", "expert", "--seed", 7, "--first", "0,0")
    (facts,) = objects(*deal)
    assert facts["width"] == 30
    assert facts["height"] == 16
    assert len(facts["mine_cells"]) == 99
    assert not {(0, 0), (0, 1), (1, 0), (1, 1)} & {tuple(cell) for cell in facts["mine_cells"]}
    (tmp_path / "board").write_text(run(*deal).stdout)
    (shown,) = objects("show", tmp_path / "board")
    assert all(shown[key] == facts[key] for key in ("mine_cells", "3bv", "openings", "islands"))


def test_each_board_of_a_series_can_be_dealt_again_by_its_own_seed():
    series = objects("generate", "--size", "20x10", "--count", 3)
    assert [facts["mines"] for facts in series] == [20] * 3
    assert series[0]["mine_cells"] != series[1]["mine_cells"]
    assert objects("generate", "--size", "20x10", "--seed", series[2]["seed"]) == series[2:]


def test_a_level_has_no_mine_cells_to_show():
    assert objects("show", DATA / "boards/header-only.txt") == [
        {"width": 12, "height": 8, "mines": 15, "shape": "square"}
    ]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["generate", "--first", "9,0"], "outside a 9x9 field"),
        (["generate", "--level", "nope"], "beginner, intermediate, expert"),
        (["generate", "--level", "expert", "--size", "3x3"], "give one of them"),
        (["--size", "9x9", "--mines", "81"], "from 0 to 80"),
        (["--theme", "nope"], "prato, classic"),
        (["--dump-board", "no/such/folder"], "no such file or folder"),
        (["missing.txt"], "missing.txt: There is no such file"),
        (["show", "."], "folder"),
        (["show", "\x1b[31m"], "no such file"),
    ],
)
def test_bad_input_gets_a_sentence(arguments, told):
    message = refusal(*arguments)
    assert told in message
    assert "\x1b" not in message


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(1 << 30)
    assert "the limit is 16 MB" in refusal("show", tmp_path / "huge")


def test_the_api_and_headless_commands_load_no_textual():
    code = (
        "import sys, fiorito, fiorito.cli as cli\n"
        "for name in cli.COMMANDS: cli.load(name)\n"
        "print('textual' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
