from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from fiorito import Action, Game, Level, Move, Size, State, analyse, deal, find_hint
from fiorito.analysis.proofs.hints import grounds, rests_on
from fiorito.analysis.proofs.steps import Kind
from fiorito.wording.reasons import Explanation, whole_reason
from tests.support.positions import EXPERT, forces, known, position, scattered


def checked(shown, near=None):
    analysis = analyse(shown)
    hint = find_hint(analysis, near)
    assert (hint is None) == (not analysis.safe and not analysis.mines)
    if hint:
        assert hint.is_mine == (not analysis.safe)
        assert forces(shown, *grounds(analysis, hint), hint.cell, hint.is_mine), str(shown)
        told = {cell for cell in analysis.mines if shown.is_flagged(cell)}
        for step in hint.steps:
            assert told.issuperset(rests_on(shown, step))
            assert set(step.safe) <= analysis.safe
            assert set(step.mines) <= analysis.mines
            told.update(step.cells)
        assert hint.cell in hint.steps[-1].cells
        assert "{" not in whole_reason(hint)
    return hint


def test_the_check_itself_can_fail():
    shown = position(2, "HHHH", "1221")
    assert forces(shown, [4, 5], False, 2, True)
    assert not forces(shown, [4], False, 2, True)
    assert not forces(shown, [4, 5], False, 2, False)


def test_every_reason_forces_its_conclusion_in_thousands_of_positions():
    shown = [*map(scattered, range(6000)), *(shown for shown, _case in known("positions.json"))]
    kinds = Counter(hint.steps[-1].kind for hint in map(checked, shown) if hint)
    assert min(kinds[kind] for kind in Kind) > 20


def test_a_supposition_reads_as_few_numbers_as_possible():
    tried = 0
    for shown in map(scattered, range(9000)):
        shown = replace(shown, faces=shown.faces.replace(b"F", b"H"))
        hint = find_hint(analyse(shown))
        if hint and [step.kind for step in hint.steps] == [Kind.SUPPOSE]:
            tried += 1
            numbers = filter(shown.is_open, range(shown.size.area))
            for fewer in combinations(numbers, len(hint.steps[0].clues) - 1):
                assert not forces(shown, fewer, False, hint.cell, hint.is_mine)
    assert tried > 20


@pytest.mark.parametrize("flagging", [False, True])
@pytest.mark.parametrize("level", [Level(Size(9, 9), 24), EXPERT])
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


@pytest.mark.parametrize(
    ("mines", "rows", "words"),
    [
        (2, ["1FHH", "11HH"], "The 1a already touches its flower. So the cells marked + are safe."),
        (1, ["HHH", "11H"], "The 1-1 pattern. The 1a has its flower in the cells marked ~"),
        (2, ["HHHHH", "H121H"], "The 1-2-1 pattern"),
        (2, ["HHHHHH", "H1221H"], "The 1-2-2-1 pattern"),
        (1, ["1HH", "HHH"], "Count them: one flower is left."),
        (1, ["1FH"], "all the flowers are found"),
    ],
)
def test_the_words_fit_the_reason(mines, rows, words):
    shown = position(mines, *rows)
    assert words in Explanation(shown, checked(shown, 0).steps[-1]).reason()


def test_the_nearest_of_equal_reasons_is_chosen():
    shown = position(3, "1F1HHH1F1", "11HHHHH11")
    assert checked(shown, 0).steps[0].clues.keys() <= {2, 10}
    assert checked(shown, 8).steps[0].clues.keys() <= {6, 16}


def test_a_flag_that_the_numbers_disprove_comes_first_and_no_other_is_trusted():
    hint = checked(position(2, "HHHHF", "11211"), 0)
    assert hint.cell == 4
    assert hint.wrong_flag is True
    assert checked(position(2, "1FH", "HHH")) is None
