"""Random play with undo, under the rules that move mines."""

from collections import Counter
from random import Random

import pytest

from fiorito import Action, Level, Size, Verdict, review
from fiorito.controller import startup
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.game.position import DIGITS
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Setup
from tests.support.stored import player_at

LEVEL = Level(Size(7, 5), 9)
RULES = [Guesses.FORGIVING, Guesses.FAIR]


def played(player, rule, seed, undoing):
    """Gives the controller, and what was shown and said after each number of moves."""
    player.settings_file.change(confirm_restarts=False, confirm_assists=False)
    controller = Controller(player, Setup(LEVEL, Rules(guesses=rule), seed=seed))
    random, game, frames = Random(seed), controller.game, {}
    for _ in range(80):
        cell = random.randrange(LEVEL.size.area)
        if undoing and game.first_cell is not None and (game.fatal or random.random() < 0.15):
            controller.assist(Action.UNDO)
        else:
            controller.play(Intent.FLAG if random.random() < 0.25 else Intent.OPEN, cell)
        said = player.take_remarks()
        frames.setdefault(len(game.moves), (game.position.faces, game.fatal, said))
    return controller, frames


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(12))
def test_the_stored_board_replays_every_frame_that_was_shown(home, rule, seed):
    controller, frames = played(player_at(home), rule, seed, undoing=True)
    stored = player_at(home).history.load(controller.player.autosave.id)
    assert stored.setup.rules.guesses == rule
    for moves, (faces, fatal, _said) in frames.items():
        again = stored.game.until(moves)
        assert (again.position.faces, again.fatal) == (faces, fatal)


@pytest.mark.parametrize("rule", RULES)
def test_a_guess_turns_out_as_the_review_judges_it(home, rule):
    player, seen = player_at(home), Counter()
    for seed in range(150):
        controller, frames = played(player, rule, seed, undoing=False)
        for number, judged in review(controller.game).judgements.items():
            _faces, fatal, said = frames[number + 1]
            seen[judged.verdict, bool(fatal)] += 1
            won = number + 1 == len(controller.game.moves) and controller.won_by_forgiven_guess
            assert ("forgiven" in said or won) == (judged.verdict == Verdict.FORCED_GUESS)
    survived = {verdict for verdict, fatal in seen if not fatal}
    assert {verdict for verdict, fatal in seen if fatal} == {
        Verdict.NEEDLESS_GUESS,
        Verdict.BLUNDER,
    }
    assert Verdict.FORCED_GUESS in survived
    assert Verdict.BLUNDER not in survived
    assert (Verdict.NEEDLESS_GUESS in survived) == (rule == Guesses.FORGIVING)


def fifty_fifty(home, seed):
    """The first open leaves two cells beside a pair of 1s."""
    setup = Setup(Level(Size(3, 2), 1), Rules(guesses=Guesses.FAIR), seed=seed)
    controller = Controller(player_at(home), setup)
    controller.play(Intent.OPEN, 0)
    (mine,) = controller.game.board.mines
    return controller, mine


def test_the_rule_holds_after_a_restart(home):
    controller, mine = fifty_fifty(home, 1)
    controller.close()
    player = player_at(home)
    controller = Controller(player, startup.first_game(player))
    controller.play(Intent.OPEN, mine)
    assert controller.game.position.faces[mine] in DIGITS
    assert player.history.load(player.autosave.id).game.state == "won"


def test_a_retry_keeps_the_latest_board_still_and_the_next_game_has_the_rule_again(home):
    controller, mine = fifty_fifty(home, 1)
    controller.play(Intent.OPEN, mine)
    (moved,) = controller.game.board.mines
    controller.retry()
    controller.play(Intent.OPEN, 0)
    controller.play(Intent.OPEN, moved)
    assert controller.game.fatal == (moved,)
    controller.new_game()
    assert controller.setup.rules.guesses == Guesses.FAIR


def test_a_dumped_board_follows_the_mines(home, tmp_path):
    controller, mine = fifty_fifty(home, 1)
    controller.player.dump_to = tmp_path / "board.txt"
    controller.play(Intent.OPEN, mine)
    assert "".join((tmp_path / "board.txt").read_text().split()).index("*") not in (mine, -1)
