import os

import pytest

from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.dealing import deal_drill
from fiorito.controller.requests import Intent
from fiorito.controller.training.attempt import DrillAttempt
from fiorito.game.skill import Skill

DRILLS = int(os.environ.get("FIORITO_DRILLS", "20"))
"""CI follows hundreds of each skill, which would make the everyday suite slow."""


@pytest.mark.parametrize("skill", Skill)
def test_hints_end_on_an_answer_and_objections_on_the_cell_tried(skill):
    for seed in range(DRILLS):
        drill = deal_drill(skill, seed)
        attempt, position = DrillAttempt(drill), drill.position
        covered = set(filter(position.can_open, range(position.size.area)))
        for wrong in sorted(covered - drill.answers)[: 2 * (seed < 20)]:
            pages = attempt.objection(Intent.OPEN, wrong, Budget())
            assert wrong in pages[-1].roles
            assert not any(page.point for page in pages)
        for answer in sorted(drill.answers):
            assert attempt.objection(Intent.OPEN, answer, Budget()) == []
        last = attempt.hints(Budget())[-1]
        assert last.point
        assert last.look_at == drill.target
        attempt.play(Intent.OPEN, last.look_at)
        assert attempt.wanted == 0
