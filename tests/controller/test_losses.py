from dataclasses import replace

from fiorito import Cause
from fiorito.analysis.budget import Budget
from fiorito.controller import losses
from fiorito.game.category import Category
from fiorito.game.setup import Origin
from fiorito.storage.records import Records
from tests.support.fields import layout
from tests.support.stored import player_at, stock

# The 3 leaves a risk of 60% beside it, and far less elsewhere.
RISKY = replace(layout("*.*...", "*.....", "......", ".....*"), origin=Origin.FRESH)
POOR, CATEGORY = "open 1,0; open 0,0", Category.of(RISKY)


def stored_as(home, *causes, script=POOR):
    stock(home, *[script] * len(causes), setup=RISKY)
    history = player_at(home).history
    with history.database.writing() as connection:
        for id, cause in enumerate(causes, 1):
            connection.execute("UPDATE games SET cause = ? WHERE id = ?", (cause, id))
    return history


def catch_up(history):
    backlog = losses.Backlog(history)
    while work := backlog.next(CATEGORY):
        history.record_causes(work(Budget()))
    return Records.of(history.database, CATEGORY).losses


def test_cancelled_analyses_are_judged_once(home, monkeypatch):
    monkeypatch.setattr(losses, "_GAMES_AT_ONCE", 1)
    history = stored_as(home, "luck", None, "mistake", "nonsense")
    before = Records.of(history.database, CATEGORY).losses
    assert before == {Cause.LUCK: 1, Cause.MISTAKE: 1, Cause.UNKNOWN: 2}
    assert catch_up(history) == {
        Cause.POOR_GUESS: 1,
        Cause.LUCK: 1,
        Cause.MISTAKE: 1,
        Cause.UNKNOWN: 1,
    }
    assert history.unjudged_losses(CATEGORY) == []


def test_real_bad_luck_stays_and_is_not_judged_again(home):
    history = stored_as(home, "luck", script="open 1,0; open 5,3")
    assert catch_up(history) == {Cause.LUCK: 1}
    assert history.unjudged_losses(CATEGORY) == []


def test_the_first_loss_is_judged_although_it_was_undone(home):
    history = stored_as(home, None, script=f"{POOR}; undo; open 5,3")
    assert catch_up(history) == {Cause.POOR_GUESS: 1}


def test_a_damaged_game_is_passed_over(home):
    history = stored_as(home, None, None)
    with history.database.writing() as connection:
        connection.execute("UPDATE boards SET setup = 'x' WHERE game = 2")
    assert catch_up(history) == {Cause.POOR_GUESS: 1, Cause.UNKNOWN: 1}
