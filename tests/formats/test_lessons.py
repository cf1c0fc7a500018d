import tomllib

import pytest

from fiorito.formats import lessons
from fiorito.storage.home import built_in
from tests.support.positions import forces

TEXT = (built_in("boards") / "lessons.toml").read_text(encoding="utf-8")
COURSE = list(zip(lessons.read(TEXT), tomllib.loads(TEXT)["lesson"], strict=True))


@pytest.mark.parametrize(("lesson", "table"), COURSE, ids=[table["title"] for _, table in COURSE])
def test_the_answer_follows_from_what_is_shown(lesson, table):
    shown = lesson.game.position
    assert str(shown) == table["field"].strip().translate(str.maketrans("*.+!", "HHHH"))
    numbers = list(filter(shown.is_open, range(shown.size.area)))
    answer = dict.fromkeys(lesson.to_open, False) | dict.fromkeys(lesson.to_flag, True)
    assert answer
    for cell, is_mine in answer.items():
        assert forces(shown, numbers, True, cell, is_mine)
        assert forces(shown, numbers, False, cell, is_mine) == (lesson.title != "Counting")
