from functools import cache

import pytest

from fiorito import Level, Size, analyse, best_guess
from fiorito.analysis.budget import Budget, Cancelled
from fiorito.analysis.drills.dealing import deal_drill
from fiorito.analysis.drills.skills import drill_of, skill_needed, skill_shown
from fiorito.analysis.proofs.hints import explain
from fiorito.game.skill import Skill
from tests.support.fields import touching
from tests.support.positions import forces, layouts, played, position, scattered
from tests.support.skills import clues_of, rows_reading, safe_by_sums, side_by_side

DRILLS = 20
PROOFS = [skill for skill in Skill if not skill.is_guess]
PATTERNS = [Skill.ONE_ONE, Skill.ONE_TWO, Skill.ONE_TWO_ONE, Skill.ONE_TWO_TWO_ONE]


@cache
def drills(skill):
    return [deal_drill(skill, seed) for seed in range(DRILLS)]


def cells(shown, test):
    return set(filter(test, range(shown.size.area)))


def forced(shown, among, is_mine, uses_total=True):
    numbers = clues_of(shown, set())
    return {cell for cell in among if forces(shown, numbers, uses_total, cell, is_mine)}


@pytest.mark.parametrize("skill", Skill)
def test_a_drill_is_small_and_has_right_flags_and_a_wrong_answer(skill):
    for drill in drills(skill):
        shown = drill.position
        flags = cells(shown, shown.is_flagged)
        assert max(shown.size.width, shown.size.height) <= 9
        assert forced(shown, flags, is_mine=True) == flags
        assert drill.target in drill.answers
        assert drill.answers < cells(shown, shown.can_open)
        assert skill_needed(shown) == skill


@pytest.mark.parametrize("skill", Skill)
def test_the_seed_fixes_the_drill_and_no_two_are_alike(skill):
    assert deal_drill(skill, 3, Budget(0)) == drills(skill)[3]
    assert len({drill.position for drill in drills(skill)}) == DRILLS


@pytest.mark.parametrize("skill", Skill)
def test_the_answers_are_the_safe_cells_and_a_guess_has_none(skill):
    for drill in drills(skill)[: DRILLS // 2]:
        shown = drill.position
        safe = forced(shown, cells(shown, shown.can_open), is_mine=False)
        assert safe == (set() if skill.is_guess else drill.answers)


@pytest.mark.parametrize("skill", PROOFS)
def test_the_hint_for_the_target_shows_the_skill(skill):
    for drill in drills(skill):
        hint = explain(analyse(drill.position), [drill.target], drill.target)
        assert hint.steps
        assert skill_shown(hint) == skill


@pytest.mark.parametrize(
    ("skill", "too_few", "enough"),
    [
        *((skill, 1, 2) for skill in [*PATTERNS, Skill.REDUCTION, Skill.TWO_NUMBERS]),
        (Skill.THREE_NUMBERS, 2, 3),
        (Skill.CHAIN, 3, None),
        (Skill.SUPPOSE, 4, None),
    ],
)
def test_fewer_numbers_give_no_safe_cell(skill, too_few, enough):
    for drill in drills(skill):
        assert safe_by_sums(drill.position, too_few) == set()
        assert enough is None or safe_by_sums(drill.position, enough)


def test_one_number_is_enough_for_its_drill():
    for drill in drills(Skill.ONE_NUMBER):
        assert safe_by_sums(drill.position, 1)


@pytest.mark.parametrize(
    ("skill", "simpler"),
    [
        (Skill.ONE_TWO, [[1, 1]]),
        (Skill.ONE_TWO_ONE, [[1, 1]]),
        (Skill.ONE_TWO_TWO_ONE, [[1, 1]]),
        (Skill.REDUCTION, [[1, 1], [1, 2]]),
        (Skill.TWO_NUMBERS, [[1, 1], [1, 2]]),
    ],
)
def test_no_simpler_pattern_gives_a_safe_cell(skill, simpler):
    for shown in (drill.position for drill in drills(skill)):

        def is_simpler(group, clues, shown=shown):
            needs, digits = (
                sorted(map(read, group)) for read in (lambda n: clues[n][0], shown.number)
            )
            counts = needs == digits or skill == Skill.TWO_NUMBERS
            return len(group) == 1 or (side_by_side(shown, group) and counts and needs in simpler)

        assert safe_by_sums(shown, 2, is_simpler) == set()


@pytest.mark.parametrize("skill", PATTERNS)
def test_a_pattern_is_on_the_field_and_faces_every_way(skill):
    ways = set()
    for drill in drills(skill):
        shown, target = drill.position, drill.target
        runs = rows_reading(shown, skill.replace("-", "").encode())
        proofs = [run for run in runs if forces(shown, run, False, target, False)]
        assert proofs
        (x, y), (_x, last_y), (target_x, target_y) = map(
            shown.size.xy, (proofs[0][0], proofs[0][-1], target)
        )
        ways.add(("across", target_y > y) if y == last_y else ("down", target_x > x))
    assert len(ways) == 4


def test_counting_needs_the_total():
    for drill in drills(Skill.COUNTING):
        assert forced(drill.position, drill.answers, False, uses_total=False) == set()


def test_a_fifty_fifty_has_cells_that_no_other_cell_can_tell_apart():
    for drill in drills(Skill.FIFTY_FIFTY):
        shown = drill.position
        covered = cells(shown, lambda cell, shown=shown: not shown.is_open(cell))
        maybe_safe = covered - forced(shown, covered, is_mine=True)
        assert drill.answers <= maybe_safe
        for cell in maybe_safe - drill.answers:
            assert len(drill.answers.intersection(touching(shown.size, cell))) % 2 == 0


@pytest.mark.parametrize("skill", [Skill.FIFTY_FIFTY, Skill.BEST_GUESS])
def test_a_guess_accepts_what_is_about_as_safe_as_the_coachs(skill):
    for drill in drills(skill):
        analysis = analyse(drill.position)
        coach = best_guess(analysis)
        assert drill.target == coach.cell
        for cell in cells(drill.position, drill.position.can_open):
            clearly_worse = analysis.risk(cell) > max(coach.risk + 0.05, coach.risk * 1.25)
            assert (cell not in drill.answers) == clearly_worse


def test_dealing_can_be_cancelled():
    with pytest.raises(Cancelled):
        deal_drill(Skill.SUPPOSE, 0, Budget(cancelled=lambda: True))


@pytest.mark.parametrize(
    ("shown", "skill"),
    [
        (position(1, "HHH", "HHH"), None),
        (position(1, "1H", "11"), None),
        (position(1, "1HH", "11H"), Skill.ONE_NUMBER),
        (position(2, "HHHHH", "11111"), Skill.ONE_ONE),
        (position(2, "HHH", "121"), Skill.ONE_TWO_ONE),
        (position(2, "HHHH", "1221"), Skill.ONE_TWO_TWO_ONE),
        (position(1, "HH", "11"), Skill.FIFTY_FIFTY),
        (position(2, "1HH", "HHH", "HHH"), Skill.BEST_GUESS),
        (position(1, "1HH", "HHH", "HHH"), Skill.COUNTING),
    ],
)
def test_the_skill_of_a_known_position(shown, skill):
    assert skill_needed(shown) == skill


def test_a_players_position_loses_the_marks_that_cannot_be_proven():
    drill = drill_of(position(2, "FF?", "121"))
    assert str(drill.position) == "FHH\n121"
    assert drill.answers == {1}


def test_any_position_makes_a_drill_that_brute_force_agrees_with():
    for shown in map(scattered, range(200)):
        drill, every = drill_of(shown), layouts(shown)
        assert (drill and drill.skill) == skill_needed(shown)
        if drill:
            covered = cells(shown, lambda cell, shown=shown: not shown.is_open(cell))
            safe = covered.difference(*every)
            assert drill.skill.is_guess == (not safe)
            assert drill.skill.is_guess or drill.answers == safe
            assert cells(shown, drill.position.is_flagged) <= set.intersection(*every)
            assert drill.target in drill.answers


def test_one_number_is_named_at_exactly_the_moves_where_it_is_enough():
    for game in played(Level(Size(12, 9), 24), seed=1):
        if analyse(shown := game.position).mines != game.board.mines:
            assert (skill_needed(shown) == Skill.ONE_NUMBER) == bool(safe_by_sums(shown, 1))
