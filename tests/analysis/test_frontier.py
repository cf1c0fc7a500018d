from random import Random

import pytest

from fiorito import Action, Game, Level, Move, Size, analyse, deal, review
from fiorito.analysis import judging
from fiorito.analysis.budget import Budget
from fiorito.analysis.solver import clues
from fiorito.analysis.solver.frontier import Frontier
from tests.support.positions import with_guesses


def wandering(seed):
    """Yields the positions of a game that opens safe cells anywhere, and sometimes undoes."""
    chance = Random(seed)
    size = Size(chance.randint(4, 16), chance.randint(4, 12))
    level = Level(size, size.area // chance.randint(4, 7))
    game = Game(level, board=deal(level, 0, seed))
    while not game.over:
        yield game.position
        for _move in range(chance.randint(1, 4)):
            left = set(filter(game.position.can_open, range(size.area))) - game.board.mines
            game.play(Move(0, Action.OPEN, chance.choice(sorted(left) or [0])))
        if chance.random() < 0.1:
            game.play(Move(0, Action.UNDO))


def test_it_gives_the_whole_solver_s_answers_or_none():
    answered = declined = 0
    for seed in range(40):
        frontier = Frontier()
        for position in wandering(seed):
            answers = frontier.follow(position, Budget())
            assert frontier.reading == clues.read(position, Budget())
            if not answers:
                declined += 1
                continue
            answered += 1
            analysis = analyse(position)
            risks = [frontier.risk(cell) for cell in range(position.size.area)]
            assert frontier.safe == analysis.safe
            assert {cell for cell, risk in enumerate(risks) if risk == 1} == analysis.mines
            assert risks == pytest.approx([risk or 0 for risk in analysis.chances], abs=1e-12)
    assert answered > 200
    assert declined > 0


@pytest.mark.parametrize("every", [3, 25])
def test_a_review_is_the_same_without_it(every, monkeypatch):
    game = with_guesses(30, 300, every=every)
    quick = review(game).judgements
    monkeypatch.setattr(judging.Judge, "_judge_by_frontier", lambda *_arguments: None)
    monkeypatch.setattr(Frontier, "reading", None)
    for number, judged in review(game).judgements.items():
        assert quick[number].risk == pytest.approx(judged.risk, abs=1e-12)
        assert quick[number]._replace(risk=judged.risk) == judged


def test_of_many_needless_guesses_only_the_first_needs_the_whole_field(monkeypatch):
    game, asked = with_guesses(50, 500), []
    monkeypatch.setattr(
        judging, "analyse_given", lambda *given: asked.append(1) or analyse(given[0])
    )
    assert review(game).counts["needless_guess"] == 19
    assert len(asked) == 1
