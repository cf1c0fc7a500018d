"""The day that the rules change, what players stored still opens under its own version."""

import json
import shutil

import pytest

from fiorito import Action, FioritoError, Game, Move
from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.game import rules
from fiorito.game.clock import Clock
from fiorito.game.live_game import LiveGame
from fiorito.game.replay import Replay
from fiorito.game.setup import Setup
from fiorito.storage.autosave import Autosave
from fiorito.storage.database import Database
from fiorito.storage.history import History
from tests.support.fields import DATA, GARDEN, board, game_on, play

RELEASED = DATA / "released-1"
GAMES = json.loads((RELEASED / "expected.json").read_text())["games"]
UNFINISHED = 5
RAISED = rules.RULES_VERSION + 1


@pytest.fixture(autouse=True)
def raised(monkeypatch):
    monkeypatch.setattr(rules, "RULES_VERSION", RAISED)


@pytest.fixture
def history(home):
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)
    database = Database.for_play(home, pytest.fail)
    yield History(database)
    database.close()


def store(history, setup, game, id=None):
    """Returns the game as the history gives it back."""
    autosave = Autosave(history)
    if id:
        autosave.claim(id)
    autosave.follow(LiveGame(setup, Clock(lambda: 0), game), id)
    return history.load(autosave.id).game


@pytest.mark.parametrize("id", GAMES)
def test_an_older_game_loads_under_its_own_version(history, id):
    game = history.load(int(id)).game
    assert str(game.position) == GAMES[id]["position"]
    assert game.rules_version == 1
    assert game.until(1).rules_version == 1


@pytest.mark.parametrize("id", GAMES)
def test_an_older_replay_is_read_and_written_under_its_own_version(id):
    replay = recognise.read((RELEASED / f"{id}.fiorito").read_bytes())
    assert str(replay.game.position) == GAMES[id]["position"]
    assert recognise.read(export(replay, ".fiorito")).game.rules_version == 1


@pytest.mark.parametrize("id", [UNFINISHED, None], ids=["in its own row", "as a copy"])
def test_an_older_game_is_played_on_and_saved_under_its_own_version(history, id):
    saved = history.load(UNFINISHED)
    saved.game.play(Move(saved.time_ms, Action.FLAG, max(saved.game.board.mines)))
    stored = store(history, saved.setup, saved.game, id)
    assert stored.moves == saved.game.moves
    assert stored.rules_version == 1


def test_playing_an_older_board_again_takes_the_latest_version(history):
    saved = history.load(UNFINISHED)
    assert LiveGame(saved.setup.again(saved.game), Clock()).game.rules_version == RAISED


def test_only_a_newer_version_is_refused(history, monkeypatch):
    game = play(game_on(board(*GARDEN)), "open 0,3")
    setup = Setup.of_layout(game.board)
    assert store(history, setup, game).rules_version == RAISED
    replay = export(Replay.of(setup, game), ".fiorito")

    monkeypatch.setattr(rules, "RULES_VERSION", RAISED - 1)
    with pytest.raises(FioritoError, match="newer version"):
        history.load(len(GAMES) + 1)
    with pytest.raises(FioritoError, match="newer version"):
        recognise.read(replay)
    with pytest.raises(FioritoError, match=f"version {RAISED} of the rules"):
        Game(game.level, rules_version=RAISED)
