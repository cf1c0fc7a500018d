import subprocess
import sys
from datetime import date

import pytest

from fiorito.controller.training.trainer import Trainer
from fiorito.game.skill import Skill
from tests.support.program import objects, refusal, run
from tests.support.stored import player_at


def test_progress_lists_every_skill_and_creates_nothing(home):
    new = {"tried": 0, "solved": 0, "median_ms": None, "due": None}
    assert objects("train", "--progress") == [{"skill": skill, **new} for skill in Skill]
    assert list(home.iterdir()) == []


def test_progress_gives_what_was_answered(home):
    trainer = Trainer(player_at(home), lambda: date(2026, 3, 1))
    trainer.record(trainer.fresh(Skill.ONE_ONE), True, 4200)
    trainer.record(trainer.fresh(Skill.ONE_ONE), False, 900)
    expected = {"skill": "1-1", "tried": 2, "solved": 1, "median_ms": 4200, "due": "2026-03-02"}
    assert objects("train", "--progress")[1] == expected
    line = run("train", "--progress").stdout.splitlines()[2]
    assert line.split() == ["1-1", "2", "1", "0:04.20", "2026-03-02"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2-2"], "best-guess"),
        (["--json"], "--progress"),
        (["chain", "--progress"], "no SKILL"),
        ([], "needs a terminal"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause, home):
    assert cause in refusal("train", *arguments)
    assert list(home.iterdir()) == []


def test_fsrs_is_not_loaded_until_an_answer_is_scheduled():
    script = (
        "import sys\n"
        "from fiorito.controller.player import Player\n"
        "from fiorito.controller.training.trainer import Trainer\n"
        "Trainer(Player()).practice()\n"
        "print('fsrs' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
