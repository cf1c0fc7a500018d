import tomllib

import pytest

from fiorito.formats.player import lessons
from fiorito.storage.home import built_in
from tests.support.positions import forces

TEXT = (built_in("boards") / "lessons.toml").read_text(encoding="utf-8")
TABLES = [one for lesson in tomllib.loads(TEXT)["lesson"] for one in lesson["example"]]
EXAMPLES = [one for lesson in lessons.read(TEXT) for one in lesson.examples]
DRAWN = [pair for pair in zip(EXAMPLES, TABLES, strict=True) if "field" in pair[1]]


@pytest.mark.parametrize(("puzzle", "table"), DRAWN)
def test_the_answer_follows_from_what_is_shown(puzzle, table):
    shown = puzzle.game.position
    assert str(shown) == table["field"].strip().translate(str.maketrans("*.+!", "HHHH"))
    numbers = list(filter(shown.is_open, range(shown.size.area)))
    answer = dict.fromkeys(puzzle.to_open, False) | dict.fromkeys(puzzle.to_flag, True)
    assert answer
    for cell, is_mine in answer.items():
        assert forces(shown, numbers, False, cell, is_mine)
