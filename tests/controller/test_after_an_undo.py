"""After an undo, the coach and the referee know all that was shown, as brute force finds it."""

from collections import Counter
from random import Random

import pytest

from fiorito import Action, Game, Level, Move, Size, analyse, deal
from fiorito.analysis.budget import Budget
from fiorito.analysis.guessing.autoplay import next_move
from fiorito.analysis.referee import Fate, Referee, forecast
from fiorito.analysis.review import judge_last
from fiorito.game.level import Start
from fiorito.game.rules import Guesses
from fiorito.ui.coach.hint import advise
from fiorito.wording.moves import about_move
from fiorito.wording.pages import Role, in_plain_text
from fiorito.wording.verdicts import why_lost
from tests.support.fields import board, game_on, play
from tests.support.positions import layouts_after

LEVEL = Level(Size(5, 3), 4, Start.SAFE)


def turns(seed, rule):
    """Yields the game before each random open, with the layouts that fit all that it has shown."""
    chance, referee = Random(seed), Referee(rule, seed)
    game, opened, hit = Game(LEVEL, board=deal(LEVEL, 0, seed)), set(), set()
    game.play(Move(0, Action.OPEN, 0))
    for _move in range(8):
        opened.update(filter(game.position.is_open, range(LEVEL.size.area)))
        hit.update(game.fatal)
        if game.fatal or chance.random() < 0.2:
            game.play(Move(0, Action.UNDO))
        if game.over:
            return
        yield game, referee, layouts_after(game, opened, hit)
        cell = chance.choice([*filter(game.position.can_open, range(LEVEL.size.area))])
        if rule.moves_mines:
            game.board = referee.rule(game, [cell]).board
        game.play(Move(0, Action.OPEN, cell))


def test_the_odds_the_hint_and_the_coach_s_move_rest_on_all_that_was_shown():
    for seed in range(40):
        for game, _referee, every in turns(seed, Guesses.CHANCE):
            position = game.position
            risks = [sum(c in mines for mines in every) / len(every) for c in range(15)]
            assert [risk or 0 for risk in analyse(position).chances] == pytest.approx(risks)
            has_safe = any(position.can_open(c) and not risks[c] for c in range(15))
            pages = advise(position, 7, Budget(), {})
            assert risks[pages[-1].look_at] == 0 if has_safe else risks[pages[-1].look_at] < 1
            assert not any("too long" in in_plain_text(page.words, position) for page in pages)
            action, cell = next_move(position, 7, Budget(), {})
            assert (action == Action.FLAG) == (risks[cell] == 1)


@pytest.mark.parametrize("rule", [Guesses.FORGIVING, Guesses.FAIR])
def test_every_open_turns_out_as_the_odds_foretell_on_a_layout_that_fits(rule):
    seen = Counter()
    for seed in range(30):
        for game, referee, every in turns(seed, rule):
            analysis = analyse(game.position)
            foretold = forecast(analysis, rule, Budget())
            for cell in filter(game.position.can_open, range(15)):
                mines = referee.rule(game, [cell]).board.mines
                assert mines in every
                fate = foretold.at(cell) if 0 < analysis.risk(cell) < 1 else Fate.LUCK
                by_luck = cell in game.board.mines
                assert (cell in mines) == (by_luck if fate == Fate.LUCK else fate == Fate.FATAL)
                seen[fate] += 1
    assert seen[Fate.FORGIVEN]
    assert bool(seen[Fate.FATAL]) == (rule == Guesses.FAIR)


def loss_pages(game, rule=Guesses.CHANCE):
    before, judged = game.until(len(game.moves) - 1).position, judge_last(game, Budget())
    pages = about_move(before, game.moves[-1].cell, judged, game.board, Budget(), rule)
    return judged, pages, in_plain_text(pages[0].words, before)


def test_stepping_on_the_same_flower_again_is_a_blunder():
    game = play(game_on(board("*.", "..", "..")), "open 0,2; open 0,0; undo; open 0,0")
    judged, _pages, words = loss_pages(game)
    assert judged.verdict == "blunder"
    assert "already stepped on" in words


def test_a_chord_that_the_fair_rule_makes_fatal_does_not_blame_its_flag():
    for seed in range(200):
        game = Game(LEVEL, board=deal(LEVEL, 0, seed))
        game.play(Move(0, Action.OPEN, 0))
        for mine in game.board.mines:
            game.play(Move(0, Action.FLAG, mine))
        for number in range(15):
            cells = game.targets(Action.CHORD, number)
            ruling = cells and Referee(Guesses.FAIR, seed).rule(game, cells)
            if ruling and ruling.verdict == "needless_guess":
                game.board = ruling.board
                game.play(Move(0, Action.CHORD, number))
                judged, pages, words = loss_pages(game, Guesses.FAIR)
                assert "the fair rule" in why_lost(judged, game.moves[-1], Guesses.FAIR)
                assert "not proven" in words
                assert Role.WRONG_FLAG not in pages[0].roles.values()
                return
    pytest.fail("No board had such a chord.")
