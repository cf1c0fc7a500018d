from random import Random

import pytest
from hypothesis import given

from fiorito import Action, Game, Level, Move, Size, Start, analyse, best_guess, deal, review
from fiorito.analysis.budget import Budget, Cancelled
from fiorito.analysis.review import Hesitation, judge_last
from fiorito.game.timeline import Timeline
from fiorito.wording.verdicts import why_lost
from tests.support.fields import board, game_on, games, play
from tests.support.positions import EXPERT, layouts_after, played

WALL = ("..*..", ".*.*.", ".....", ".....")
COIN = ("*.*....", "..*....", "..*...*", "..*....")


@pytest.mark.parametrize(
    ("rows", "script", "verdict", "risk", "told"),
    [
        (WALL, "open 0,3; open 1,1", "blunder", 1, "That cell was certainly a flower."),
        (WALL, "open 0,3; open 2,0", "needless_guess", 0.2, "a safe cell was available"),
        (WALL, "open 0,3; flag 0,1; chord 0,2", "blunder", 1, "You chorded next to a wrong flag."),
        (("*.", "..", ".."), "open 0,2; open 0,0", "forced_guess", 0.5, "chose well: bad luck"),
        (("*....", ".....", "....*"), "open 1,0; open 0,0", "forced_guess", 0.2, "a risk of 20.0%"),
        (COIN, "open 0,3; open 0,0", "forced_guess", 0.5, "chose well: bad luck"),
        (("*.",), "open 0,0", "first", 0, "first cell"),
    ],
)
def test_a_loss_gets_its_verdict_and_its_sentence(rows, script, verdict, risk, told):
    game = play(game_on(board(*rows)), script)
    judged = judge_last(game, Budget())
    assert judged.verdict == verdict
    assert judged.risk == pytest.approx(risk)
    assert told in why_lost(judged, game.moves[-1])
    assert review(game).judgements[len(game.moves) - 1] == judged


def test_a_fifty_fifty_taken_early_is_forced_although_a_cell_was_safe():
    rows = ("*.*.....", "..*.....", "........", "......*.")
    game = play(game_on(board(*rows)), "open 0,3; open 3,0; open 3,1")
    assert analyse(game.position).safe
    *_, judged = review(play(game, "open 1,0")).judgements.values()
    assert judged.verdict == "forced_guess"
    assert judged.fifty_fifty is True


def test_a_proof_is_remembered_when_the_number_behind_it_is_undone():
    game = play(game_on(board(*WALL)), "open 0,3; open 0,0; open 1,0; undo; undo; open 1,0")
    judgements = review(game).judgements
    assert judgements[2].verdict == "safe"
    assert judgements[5].verdict == "safe"


def reckless(seed):
    """Opens, flags, chords and undoes at random, mostly with luck on its side."""
    chance = Random(seed)
    level = Level(
        Size(chance.randint(3, 5), chance.randint(2, 4)), chance.randint(2, 4), Start.SAFE
    )
    game = Game(level, board=deal(level, 0, seed))
    game.play(Move(0, Action.OPEN, 0))
    for _move in range(14):
        cell = chance.randrange(level.size.area)
        flagging = chance.random() < (0.9 if cell in game.board.mines else 0.1)
        action = Action.FLAG if flagging else Action.OPEN
        game.play(Move(0, Action.CHORD if game.position.is_open(cell) else action, cell))
        if game.fatal or chance.random() < 0.1:
            game.play(Move(0, Action.UNDO))
    return game


def test_verdicts_and_risks_agree_with_brute_force():
    seen = set()
    for whole in map(reckless, range(300)):
        judgements, game = review(whole).judgements, Game(whole.level, board=whole.board)
        opened, hit = set(), set()
        for number, move in enumerate(whole.moves):
            opening = move.action in (Action.OPEN, Action.CHORD)
            cells = set(game.targets(move.action, move.cell)) if opening else set()
            assert (number in judgements) == bool(cells)
            if cells and number:
                judged, every = judgements[number], layouts_after(game, opened, hit)
                risk = sum(bool(mines & cells) for mines in every) / len(every)
                safe = len(set().union(*every)) < game.level.size.area - game.opened
                guess = "needless_guess" if safe and not judged.fifty_fifty else "forced_guess"
                assert judged.risk == pytest.approx(risk)
                assert judged.verdict == {0: "safe", 1: "blunder"}.get(risk, guess)
                seen.add((move.action, judged.verdict))
            game.play(move)
            opened.update(filter(game.position.is_open, range(game.level.size.area)))
            hit.update(game.fatal)
    assert len(seen) == 8


def test_the_coach_s_own_moves_are_never_mistakes():
    *_, game = played(EXPERT, 3, lucky=False)
    found = review(game)
    assert found.counts.keys() == {"first", "safe", "forced_guess"}
    assert not any(judged.poor_guess for judged in found.judgements.values())
    assert best_guess(analyse(Game(EXPERT).position)).risk == pytest.approx(99 / 480)


def test_out_of_budget_a_move_is_not_analysed_and_a_review_can_be_cancelled():
    game = play(game_on(board(*WALL)), "open 0,3; open 0,0")
    judged = review(game, work_a_move=0).judgements[1]
    assert judged.verdict == "not_analysed"
    assert judged.risk is None
    with pytest.raises(Cancelled):
        review(game, Budget(cancelled=lambda: True))


def test_the_summary_counts_luck_waste_and_hesitation():
    game = play(game_on(board(*WALL)), "open 0,3; open 0,3; chord 0,2; open 0,0; flag 1,1")
    found = review(game)
    assert found.luck == pytest.approx(0.8)
    assert found.wasted == 2
    assert found.hesitations[0] == Hesitation(ms=3000, number=3, safe=5)


@given(games())
def test_a_timeline_moved_either_way_shows_the_position_before_each_move(whole):
    timeline = Timeline(whole)
    order = [*range(len(timeline.frames) + 1)]
    Random(1).shuffle(order)
    for index in order:
        timeline.seek(index)
        moves = whole.moves[: timeline.frame.number if timeline.frame else None]
        then = Game.replayed(whole.level, whole.rules, whole.board, moves).position
        assert (timeline.position, timeline.position.undone) == (then, then.undone)
