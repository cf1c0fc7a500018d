"""Every hint's steps are accepted by an independent checker, and are as small as promised."""

from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import median

import pytest

from fiorito import Level, Size, analyse, find_hint
from fiorito.analysis.proofs.hints import explain
from fiorito.analysis.proofs.steps import Kind
from fiorito.cli.solve import steps_of
from fiorito.wording.reasons import whole_reason
from tests.support import proofs
from tests.support.positions import forces, known, played, position, scattered


def checked_steps(shown):
    analysis = analyse(shown)
    hint = find_hint(analysis)
    if hint is None or (steps := steps_of(hint)) is None:
        return None
    flagged = {cell: True for cell in analysis.mines if shown.is_flagged(cell)}
    assert proofs.check(shown, steps, flagged)[hint.cell] == hint.is_mine, str(shown)
    return steps


def with_stray_flags(shown, seed):
    chance = Random(seed)
    faces = (ord("F") if f == ord("H") and chance.random() < 0.1 else f for f in shown.faces)
    return replace(shown, faces=bytes(faces))


@pytest.mark.parametrize(
    "spoilt",
    [{"plus": []}, {"total": 1}, {"mines": [[1, 0]]}, {"safe": [[3, 0]]}, {"minus": [[3, 1]]}],
)
def test_the_checker_itself_can_fail(spoilt):
    shown = position(2, "HHHH", "1221")
    step = {"plus": [[1, 1]], "minus": [[0, 1]], "total": 0, "safe": [], "mines": [[2, 0]]}
    assert proofs.check(shown, [step | {"text": "x"}], {}) == {2: True}
    with pytest.raises(proofs.WrongProof):
        proofs.check(shown, [step | {"text": "x"} | spoilt], {})


def test_knots_are_proven_by_small_sums():
    found = [checked_steps(shown) for shown, _case in known("knots.json")]
    assert found.count(None) == 0
    by_sums = [steps for steps in found if not any("suppose" in step for step in steps)]
    assert len(by_sums) >= 0.97 * len(found)
    widest = [max(len(s["plus"] + s["minus"]) for s in proofs.sums_in(steps)) for steps in found]
    assert median(widest) == 3


@pytest.mark.long
def test_thousands_of_positions_with_any_flags_are_proven():
    dense = Level(Size(9, 9), 24)
    shown = [*map(scattered, range(3000))]
    shown += [game.position for seed in range(6) for game in played(dense, seed)]
    shown += [with_stray_flags(one, seed) for seed, one in enumerate(shown[3000:])]
    shown += [with_stray_flags(one, 1) for one, _case in known("knots.json")[:60]]
    found = [steps for steps in map(checked_steps, shown) if steps]
    assert len(found) > 2800
    assert any("suppose" in step for steps in found for step in steps)


def test_no_fewer_numbers_would_do_than_a_sum_has():
    tried = 0
    for shown, _case in known("knots.json")[:150]:
        hint = find_hint(analyse(shown))
        step = hint.steps[0]
        if step.kind == Kind.SUM and not hint.known & shown.size.near(step.numbers):
            tried += 1
            for fewer in combinations(step.numbers, len(step.numbers) - 1):
                assert not any(forces(shown, fewer, False, *fact) for fact in step.facts.items())
    assert tried > 3


def test_out_of_budget_no_reason_is_made_up():
    analysis = analyse(known("knots.json")[4][0])
    hint = explain(analysis, analysis.safe, 0, work=10)
    assert hint.cell in analysis.safe
    assert steps_of(hint) is None
    assert whole_reason(hint).endswith("but the reason is too long to show.")
