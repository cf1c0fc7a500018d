"""What is too long, or cannot be converted, is refused before a move of it is played."""

import pytest
from click.testing import CliRunner

from fiorito import FioritoError, Game
from fiorito.cli import convert
from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.formats.replays import mouse_import, own_replay
from tests.support import foreign


def replay(moves, more="", width=3):
    head = f"fiorito replay 1\nwidth: {width}\nheight: 1\nmines: 1\nrules: 1\n"
    board = "board\n" + "*".ljust(width, ".")
    return f"{head}{board}\nmoves\n" + "0 flag 0,0\n" * moves + f"{more}end\n"


@pytest.fixture
def no_playing(monkeypatch):
    monkeypatch.setattr(Game, "play", lambda *_move: pytest.fail("A move was played."))


def test_one_move_too_many_is_refused(no_playing):
    assert own_replay.outline(replay(500_000)).actions == {"flag": 500_000}
    with pytest.raises(FioritoError, match="the limit is 500000"):
        recognise.read(replay(500_001).encode())


def test_the_pointer_is_no_move_and_the_writer_has_the_same_limit(monkeypatch):
    longer = recognise.read(replay(6).encode())
    monkeypatch.setattr(own_replay, "MAX_EVENTS", 5)
    longest = recognise.read(replay(5, "0 pointer 1,1\n" * 5).encode())
    again = recognise.read(export(longest, ".fiorito"))
    assert (len(again.game.moves), len(again.path)) == (5, 5)
    with pytest.raises(FioritoError, match="too long"):
        export(longer, ".fiorito")


@pytest.mark.parametrize("name", foreign.every())
def test_too_many_events_are_refused(no_playing, monkeypatch, name):
    monkeypatch.setattr(mouse_import, "MAX_EVENTS", 5)
    with pytest.raises(FioritoError, match="too long"):
        recognise.read(foreign.every()[name], name[name.index(".") :])


@pytest.mark.parametrize(
    ("source", "out", "cause"),
    [
        ((250_001,), "a.evf", "too long"),
        ((250_000, "0 pointer 1,1\n"), "a.RAWVF", "too long"),
        ((1, "0 undo\n"), "a.rawvf", "cannot hold an undo"),
        ((1, "0 given\n"), "a.evf", "played on from a position"),
        ((1, "", 256), "a.evf", "255x255"),
        ((1, "", 256), "a.mbf", "255x255"),
        ((1,), "a.doc", "must end in a format"),
        ((1,), "source.fiorito", "It exists"),
        ((1,), "nowhere/a.evf", "no such file or folder"),
    ],
)
def test_a_conversion_is_refused(no_playing, home, source, out, cause):
    (path := home / "source.fiorito").write_text(replay(*source))
    with pytest.raises(FioritoError, match=cause):
        CliRunner().invoke(convert.command, [str(path), str(home / out)], catch_exceptions=False)
