"""What a replay says of how it was played is kept through reading, importing and exporting."""

import ms_toollib
import pytest

from fiorito import Action, Move, State
from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.rules import Guesses, Rules
from fiorito.game.setup import Origin, Setup
from tests.support import foreign
from tests.support.fields import DATA, GARDEN, board, game_on, play
from tests.support.program import objects, run
from tests.support.stored import WON

MARKED = {
    "upk.rawvf": foreign.rawvf(header=b"mode: UPK\n"),
    "hinted.rawvf": foreign.rawvf(header=b"Mode: Cheat (hinted)\n"),
    "cheat.rawvf": foreign.rawvf(header=b"Mode: cheat mode\n"),
    "3.evf": foreign.evf(3, mode=1),
    "4.evf": foreign.evf(4, mode=1),
    "2.rmv": foreign.rmv(2).replace(b"\0\0\0\3\5\0\x10", b"\0\0\1\3\5\0\x10"),
}
EVF_MODE = slice(8, 10)


@pytest.mark.parametrize("name", MARKED)
def test_a_marked_game_is_assisted_in_every_format(name):
    replay = recognise.read(MARKED[name])
    assert (replay.game.state, replay.game.assisted) == (State.WON, True)
    assert Score.of(replay.game) == Score.of(recognise.read(foreign.rawvf()).game)
    for extension in (".fiorito", ".evf", ".rawvf"):
        assert recognise.read(export(replay, extension)).game.assisted


def test_a_known_board_is_imported_as_assisted_and_exported_with_its_mark(home):
    run("import", DATA / "inputs/known-board.rawvf")
    assert [game["assisted"] for game in objects("history")] == [True]
    assert "assisted" in run("history").stdout
    run("convert", 1, home / "a.evf")
    assert (home / "a.evf").read_bytes()[EVF_MODE] == b"\0\1"


@pytest.mark.parametrize("guesses", [Guesses.FAIR, Guesses.FORGIVING])
@pytest.mark.parametrize(
    ("origin", "hinted", "marked"),
    [
        (Origin.FRESH, False, False),
        (Origin.FRESH, True, True),
        (Origin.SEED, False, True),
        (Origin.IMPORTED, True, True),
    ],
)
def test_a_game_whose_mines_move_keeps_its_rule_and_its_mark(
    tmp_path, guesses, origin, hinted, marked
):
    game = game_on(board(*GARDEN))
    if hinted:
        game.play(Move(0, Action.HINT))
    setup = Setup(game.level, Rules(guesses=guesses), origin=origin)
    replay = Replay.of(setup, play(game, WON))
    for extension in (".rawvf", ".evf"):
        again = recognise.read(data := export(replay, extension))
        assert (again.guesses, again.game.assisted) == (guesses, marked)
    (path := tmp_path / "a.evf").write_bytes(data)
    theirs = ms_toollib.EvfVideo(str(path))
    theirs.parse()
    assert (theirs.mode == 1) == marked


def test_a_left_click_on_a_number_chords_only_where_the_file_says_so():
    data = (DATA / "inputs/left-click-chord.rawvf").read_bytes()
    assert recognise.read(data).game.state == State.WON
    assert recognise.read(data.replace(b": On", b": Off")).game.state == State.PLAYING
