import pytest

from fiorito import FioritoError, analyse, best_guess
from fiorito.analysis.budget import Budget, Cancelled
from tests.support.positions import known, layouts, position, scattered


def test_it_agrees_with_the_known_answers():
    for shown, case in known("positions.json"):
        analysis = analyse(shown)
        expected = [chance for row in case["probabilities"] for chance in row]
        assert analysis.exact
        assert list(analysis.chances) == pytest.approx(expected, abs=1e-9), case["name"]


def test_it_agrees_with_brute_force_whatever_the_flags():
    for shown in map(scattered, range(600)):
        every, analysis = layouts(shown), analyse(shown)
        covered = [cell for cell in range(shown.size.area) if not shown.is_open(cell)]
        shares = {cell: sum(cell in mines for mines in every) / len(every) for cell in covered}
        assert {cell: analysis.chances[cell] for cell in covered} == pytest.approx(shares)
        assert analysis.safe == {cell for cell in covered if shares[cell] == 0}
        assert analysis.mines == {cell for cell in covered if shares[cell] == 1}


def test_out_of_budget_it_estimates_and_claims_nothing_unproven():
    estimated = 0
    for shown, _case in known("positions.json"):
        exact, hurried = analyse(shown), analyse(shown, Budget(60))
        estimated += not hurried.exact
        assert hurried.safe <= exact.safe
        assert hurried.mines <= exact.mines
        assert {cell for cell, chance in enumerate(hurried.chances) if chance == 0} == hurried.safe
    assert estimated > 10


def test_the_hard_positions_get_an_answer_and_can_be_cancelled():
    for shown, _case in known("positions-hard.json"):
        analysis = analyse(shown, Budget(100_000))
        assert sum(filter(None, analysis.chances)) == pytest.approx(shown.mines, rel=0.02)
        with pytest.raises(Cancelled):
            analyse(shown, Budget(cancelled=lambda: True))


@pytest.mark.parametrize(
    ("mines", "rows", "told"),
    [
        (2, ["2H", "11"], "The 2 at 0,0 touches fewer"),
        (1, ["1H0"], "at 0,0|at 2,0"),
        (2, ["HHHH", "1312"], "cannot all be right|near the"),
        (1, ["H1HH1H", "HHHHHH"], "need at least 2"),
        (3, ["1H", "HH"], "room for only 1"),
    ],
)
def test_an_impossible_position_says_what_conflicts(mines, rows, told):
    with pytest.raises(FioritoError, match=told):
        analyse(position(mines, *rows))


def test_an_unavoidable_fifty_fifty_is_named():
    assert not best_guess(analyse(position(4, "1HHHH", "HHHHH", "HHHHH"))).fifty_fifty
    guess = best_guess(analyse(position(1, "HH", "11", "00")))
    assert guess.risk == 0.5
    assert guess.fifty_fifty is True


def test_there_is_no_guess_while_a_cell_is_safe():
    assert best_guess(analyse(position(1, "1HH"))) is None
