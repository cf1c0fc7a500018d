from collections import Counter
from dataclasses import replace

import pytest

from fiorito import Action, Game, Level, Move, Size, State, analyse, deal, find_hint
from fiorito.analysis.proofs.hints import grounds
from fiorito.analysis.proofs.steps import Kind
from fiorito.wording.reasons import whole_reason
from tests.support.positions import EXPERT, forces, known, position, scattered


def checked(shown, near=None):
    analysis = analyse(shown)
    hint = find_hint(analysis, near)
    assert (hint is None) == (not analysis.safe and not analysis.mines)
    if hint:
        assert hint.is_mine == (not analysis.safe)
        assert forces(shown, *grounds(analysis, hint), hint.cell, hint.is_mine), str(shown)
        for step in hint.steps:
            assert set(step.safe) <= analysis.safe
            assert set(step.mines) <= analysis.mines
        assert hint.cell in hint.steps[-1].cells
        assert "{" not in whole_reason(hint)
    return hint


def test_the_check_itself_can_fail():
    shown = position(2, "HHHH", "1221")
    assert forces(shown, [4, 5], False, 2, True)
    assert not forces(shown, [4], False, 2, True)
    assert not forces(shown, [4, 5], False, 2, False)


@pytest.mark.long
def test_every_reason_forces_its_conclusion_in_thousands_of_positions():
    shown = [*map(scattered, range(3000)), *(shown for shown, _case in known("positions.json"))]
    knots = [one for one, _case in known("knots.json")]
    shown += [knots[3], knots[4], knots[107], knots[214]]  # The check is too slow for them all.
    kinds = Counter(hint.steps[-1].kind for hint in map(checked, shown) if hint)
    assert kinds.keys() == set(Kind)


@pytest.mark.parametrize("flagging", [False, True])
@pytest.mark.parametrize("level", [Level(Size(9, 9), 24), EXPERT])
@pytest.mark.long(keep=1)
def test_following_hints_alone_clears_a_board_that_needs_no_guess(level, flagging):
    for seed in range(2 if level == EXPERT else 25):
        cell = level.size.centre
        game = Game(level, board=deal(replace(level, no_guess=True), cell, seed))
        game.play(Move(0, Action.OPEN, cell))
        while not game.over:
            hint = checked(game.position, cell)
            for mine in {mine for step in hint.steps for mine in step.mines} if flagging else ():
                game.play(Move(0, Action.FLAG, mine))
            game.play(Move(0, Action.OPEN, cell := hint.cell))
        assert game.state == State.WON


def test_the_nearest_of_equal_reasons_is_chosen():
    shown = position(3, "1F1HHH1F1", "11HHHHH11")
    assert checked(shown, 0).steps[0].clues.keys() <= {2, 10}
    assert checked(shown, 8).steps[0].clues.keys() <= {6, 16}


def test_a_flag_that_the_numbers_disprove_comes_first_and_no_other_is_trusted():
    hint = checked(position(2, "HHHHF", "11211"), 0)
    assert hint.cell == 4
    assert hint.wrong_flag is True
    assert checked(position(2, "1FH", "HHH")) is None
