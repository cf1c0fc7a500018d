import re
from collections import Counter

import pytest

from fiorito import analyse, best_guess
from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.comparing import Advantage, passed_over
from fiorito.analysis.judging import Judge, Verdict
from fiorito.wording import chance, guesses, moves, verdicts
from fiorito.wording.pages import Chip, Role, in_plain_text
from tests.analysis.test_best_guess import wins_by_cell
from tests.support.fields import touching
from tests.support.positions import layouts, position, scattered

ISLAND = ["HHHHHHH" + row + "HHHHHH" for row in ("112", "101", "101", "211")]
EARLY = position(50, *["H" * 16] * 6, *ISLAND, *["H" * 16] * 6)


def guessed(seeds):
    for shown in map(scattered, range(seeds)):
        analysis = analyse(shown)
        if guess := best_guess(analysis):
            yield shown, analysis, guess


def check_page(page, shown):
    assert len(re.findall(r"\.(?: |$)", in_plain_text(page.words, shown))) <= 2
    for chip in page.words:
        if isinstance(chip, Chip):
            assert {page.roles[cell] for cell in chip.cells} == {chip.role}


def test_a_bolder_guess_is_compared_with_a_safest_cell_by_true_figures():
    found = Counter()
    for shown, analysis, guess in guessed(1500):
        safer = passed_over(analysis, guess.cell, Budget())
        least = min(filter(None, analysis.chances))
        assert bool(safer) == (guess.risk > least + 1e-9)
        if safer and len(every := layouts(shown)) <= 40:
            other, advantage, ours, theirs = safer
            found[advantage] += 1
            assert analysis.risk(other) == pytest.approx(least)
            if advantage == Advantage.WINS_MORE:
                wins = wins_by_cell(shown)
                assert ours == pytest.approx(wins[guess.cell] / len(every))
                assert theirs == pytest.approx(wins[other] / len(every))
    assert found[Advantage.WINS_MORE] > 0
    assert found[Advantage.NONE_FOUND] == 0


def test_the_reason_gives_both_risks_and_marks_both_cells():
    analysis = analyse(EARLY)
    guess = best_guess(analysis)
    safer = passed_over(analysis, guess.cell, Budget())
    page = guesses.explanation(analysis, guess)[-1]
    text = in_plain_text(page.words, EARLY)
    assert page.roles == {guess.cell: Role.GUESS, safer.other: Role.OTHER_GUESS}
    assert f"{chance(guess.risk)} against {chance(analysis.risk(safer.other))}" in text
    assert "likelier to lead to a safe move" in text


def test_a_player_s_safer_guess_is_told_why_the_coach_differs():
    analysis = analyse(EARLY)
    cell, _risk, _fifty_fifty = guess = best_guess(analysis)  # It unpacks as it was released.
    safer = passed_over(analysis, cell, Budget())
    judged = Judge(Budget()).judge(EARLY, [safer.other])
    assert verdicts.headline(judged) == f"Forced guess: a risk of {chance(judged.risk)}."
    (page,) = moves.forced_guess(analysis, safer.other, judged, Budget())
    assert "is riskier than yours" in in_plain_text(page.words, EARLY)
    assert page.roles == {guess.cell: Role.GUESS, safer.other: Role.OTHER_GUESS}


def test_the_two_layouts_of_a_fifty_fifty_are_opposite_and_both_possible():
    drawn = 0
    for shown, analysis, guess in guessed(600):
        if guess.fifty_fifty:
            one, other = guesses.explanation(analysis, guess)[1:3]
            assert one.roles.keys() == other.roles.keys()
            assert not one.roles.items() & other.roles.items()
            sides = {
                frozenset(cell for cell in page.roles if page.roles[cell] == Role.THEN_MINE)
                for page in (one, other)
            }
            assert {frozenset(mines & one.roles.keys()) for mines in layouts(shown)} == sides
            drawn += 1
    assert drawn > 0


@pytest.mark.long
def test_every_page_about_a_guess_is_short_and_names_what_it_marks():
    pages = 0
    for shown, analysis, guess in guessed(300):
        told = guesses.explanation(analysis, guess)
        assert ("flag off" in in_plain_text(told[0].words, shown)) == shown.is_flagged(guess.cell)
        for cell in range(shown.size.area):
            around = touching(shown.size, cell) if shown.is_open(cell) else [cell]
            opened = [one for one in around if shown.can_open(one)]
            judged = opened and Judge(Budget()).judge(shown, opened)
            if judged and judged.verdict == Verdict.FORCED_GUESS:
                told += moves.forced_guess(analysis, cell, judged, Budget())
        for page in told:
            check_page(page, shown)
            pages += 1
    assert pages > 100


def look_alike(shown, one, other):
    """Whether two layouts show the same number in every cell that is safe in both."""
    safe = set(range(shown.size.area)) - one - other
    around = [touching(shown.size, cell) for cell in safe]
    return all(len(one.intersection(near)) == len(other.intersection(near)) for near in around)


def test_what_is_said_of_a_fifty_fifty_to_come_is_true_of_the_layouts(monkeypatch):
    monkeypatch.setattr("fiorito.analysis.guessing.endgame._FEW_CELLS", 0)
    found = Counter()
    for shown, analysis, guess in guessed(4000):
        safer = passed_over(analysis, guess.cell, Budget())
        holds = {Advantage.SAFE_OR_EVEN: all, Advantage.FIFTY_FIFTY_MAY_FORM: any}
        if safer and safer.advantage in holds:
            every = layouts(shown)
            assert holds[safer.advantage](
                any(other != one and look_alike(shown, one, other) for other in every)
                for one in every
                if guess.cell in one
            )
            assert "50/50" in in_plain_text(guesses.explanation(analysis, guess)[-1].words, shown)
            found[safer.advantage] += 1
    assert len(found) == 2
