"""Risks and verdicts against brute force, for any move in any small position."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from fiorito import Action, Game, Level, Move, Position, Size, Start, analyse, deal, review
from fiorito.analysis.budget import Budget
from fiorito.analysis.judging import Judge
from fiorito.analysis.referee import Referee
from fiorito.formats import recognise
from fiorito.game.rules import Guesses
from tests.support.fields import DATA, touching
from tests.support.positions import layouts, position


def crowded(seed):
    """A long or a dense field, where a safe cell can lie far off and the total proves much."""
    chance = Random(seed)
    size = Size(chance.randint(4, 12), chance.randint(1, 3))
    level = Level(size, chance.randint(1, min(size.area // 2, 9)), Start.SAFE)
    faces = bytearray(deal(level, 0, seed).faces.replace(b"*", b"H"))
    numbers = [cell for cell, face in enumerate(faces) if face != ord("H")]
    for cell in chance.sample(numbers, min(len(numbers), chance.randint(1, 13 - level.mines))):
        faces[cell] = ord("H")
    return Position(size, level.mines, bytes(faces))


def is_unavoidable(shown, every, cell):
    """Some cells lie in just two ways, whatever the rest do, and no number can tell which."""

    def twins(one, other):
        safe = set(range(shown.size.area)) - one - other
        around = (set(touching(shown.size, number)) for number in safe)
        return other in every and all(len(one & near) == len(other & near) for near in around)

    swaps = (every[0] ^ other for other in every)
    swaps = (swap for swap in swaps if len({frozenset(one & swap) for one in every}) == 2)
    return any(cell in swap and all(twins(one, one ^ swap) for one in every) for swap in swaps)


@pytest.mark.long
def test_an_open_or_a_chord_is_judged_as_brute_force_does_wherever_the_safe_cells_lie():
    seen = Counter()
    for seed, shown in enumerate(map(crowded, range(400))):
        every, covered = layouts(shown), set(filter(shown.can_open, range(shown.size.area)))
        safe, chance = covered.difference(*every), Random(seed)
        chords = [
            cells
            for number in set(range(shown.size.area)) - covered
            for around in [shown.covered_around(number)]
            for cells in combinations(around, len(around) - shown.number(number))
            if len(cells) > 1
        ]
        following = Judge(Budget(), asks_coach=False)
        for cells in [*zip(covered), *chance.sample(chords, min(len(chords), 4))]:
            risk = sum(not mines.isdisjoint(cells) for mines in every) / len(every)
            even = risk == 0.5 and all(is_unavoidable(shown, every, c) for c in {*cells} - safe)
            guess = "needless_guess" if safe and not even else "forced_guess"
            for judge in (following, Judge(Budget(), asks_coach=False)):
                judged = judge.judge(shown, cells)
                assert judged.risk == pytest.approx(risk), (str(shown), cells)
                assert judged.verdict == {0: "safe", 1: "blunder"}.get(risk, guess), (seed, cells)
            if safe and min(shown.size.distance(cells[0], cell) for cell in safe) > 16:
                seen[len(cells) > 1, judged.verdict] += 1
    assert seen.keys() >= {*product([False, True], ["blunder", "needless_guess"])}
    assert seen[False, "forced_guess"]


def test_a_chord_s_risk_leaves_out_the_cells_that_are_proven_safe():
    game = recognise.read((DATA / "risky-chord.fiorito").read_bytes()).game
    assert review(game).judgements[2].risk == pytest.approx(0.8, abs=0.005)


@pytest.mark.parametrize("last", [(7, 8), (8, 8)])
def test_a_fifty_fifty_that_only_the_total_makes_is_forgiven_while_cells_are_safe(last):
    level, referee = Level(Size(9, 9), 10), Referee(Guesses.FAIR, 377973)
    game = Game(level, board=deal(level, level.size.centre, 377973))
    for x, y in [(4, 4), (1, 7), (4, 7), (0, 4), (5, 7), (8, 2)]:
        game.play(Move(0, Action.OPEN, level.size.cell(x, y)))
    ruling = referee.rule(game, [level.size.cell(*last)])
    assert analyse(game.position).safe
    assert (ruling.verdict, ruling.forgiven) == ("forced_guess", True)


def test_two_walled_in_cells_far_apart_are_a_fifty_fifty():
    assert Judge(Budget()).judge(position(3, "HH10H01HH"), [0]).fifty_fifty
