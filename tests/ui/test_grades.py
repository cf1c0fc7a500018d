import pytest

from fiorito import Action, Game, Grade, Level, Move, Size, State, analyse, deal, grade
from fiorito.analysis.dealing import graded
from fiorito.controller.requests import Intent
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.ui.parts import background
from tests.support.driving import playing
from tests.support.fields import layout

HARD = Level(Size(9, 9), 10, grade=Grade.HARD)


def up_to_the_knot():
    game = Game(HARD, board=deal(HARD, 40, 1))
    game.play(Move(0, Action.OPEN, 40))
    knot = grade(game.board, 40).knots[0].safe
    while simpler := analyse(game.position).safe - knot:
        game.play(Move(game.time_ms + 500, Action.OPEN, min(simpler)))
    return game, min(knot)


@pytest.mark.parametrize("seconds_at_once", [1, -1])
@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
async def test_a_win_gives_the_grade_only_if_it_is_news(monkeypatch, size, seconds_at_once):
    monkeypatch.setattr(background, "_SECONDS_AT_ONCE", seconds_at_once)
    async with playing(layout("*..", "...", "..."), size) as player:
        await player.click(2, 2)
        assert "You won" in player.words
        assert "This board" not in player.words
    hard = deal(HARD, 40, 1)
    async with playing(Setup.of_layout(hard), size) as player:
        for cell in (40, *(cell for cell in range(81) if cell not in hard.mines)):
            player.controller.play(Intent.OPEN, cell)
        await player.settle()
        assert "This board is hard" in player.words


async def test_the_review_of_a_loss_says_that_the_board_needed_a_guess():
    async with playing(layout("*.", "..", "..")) as player:
        await player.click(0, 2)
        await player.click(0, 0)
        await player.press(*"iiiiii")
        assert "This board" not in player.words
        await player.press("v", "home")
        assert "This board needs a guess." in player.words


@pytest.mark.parametrize("lost", [False, True])
async def test_the_review_marks_the_move_that_met_a_knot(lost):
    game, safe = up_to_the_knot()
    game.play(Move(game.time_ms + 500, Action.OPEN, min(game.board.mines) if lost else safe))
    knots = len(grade(game.board, 40).knots)
    async with playing(Setup(HARD), (100, 36)) as player:
        await player.review(Replay.of(Setup(HARD), game))
        await player.press("home")
        assert "This board is hard" in player.words
        assert "Grade hard" in player.words
        assert "* knot" in player.words
        assert lost or "─*" in player.words
        await player.press("end", "left")
        assert f"Knot 1 of {knots}" in player.words
        await player.press("left")
        assert "Knot 1" not in player.words


async def test_a_grade_out_of_reach_is_told_and_nothing_is_dealt_unasked(monkeypatch):
    monkeypatch.setattr(graded, "_ALLOWANCES", 0.1)
    async with playing(Setup(Level(Size(4, 4), 1, grade=Grade.EVIL))) as player:
        await player.press("b")
        await player.settle()
        assert "Grade out of reach" in player.words
        assert player.game.state == State.READY
        await player.press("enter")
        assert player.game.level == Level(Size(4, 4), 1)
