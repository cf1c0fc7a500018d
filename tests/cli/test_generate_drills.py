import pytest

from fiorito.analysis.drills.skills import skill_needed
from tests.support.positions import position
from tests.support.program import objects, refusal, run


def test_each_drill_is_a_whole_position_that_its_own_seed_deals_again():
    first, second = objects("generate", "--skill", "1-2-1", "--count", 2, "--seed", 5)
    shown = position(second["mines"], *second["rows"])
    assert second["skill"] == "1-2-1"
    assert second["width"] == shown.size.width
    assert second["height"] == shown.size.height
    assert skill_needed(shown) == "1-2-1"
    assert first["rows"] != second["rows"]
    assert objects("generate", "--skill", "1-2-1", "--seed", second["seed"]) == [second]


def test_a_printed_drill_can_be_solved(tmp_path):
    path = tmp_path / "drill.mine"
    path.write_text(run("generate", "--skill", "counting", "--seed", 0).stdout)
    (solved,) = objects("solve", path)
    assert solved["hint"]["uses_total"] is True


@pytest.mark.parametrize("option", [["--level", "expert"], ["--first", "0,0"], ["--daily"]])
def test_a_drill_refuses_the_options_that_choose_a_field(option):
    assert "--skill goes only with" in refusal("generate", "--skill", "1-1", *option)
