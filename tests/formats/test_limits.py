"""All that we write, we read. Whatever else a file holds is refused in little memory."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from fiorito import Action, Board, FioritoError, Game, Move, Size, State
from fiorito.formats import limits, recognise
from fiorito.formats.boards import level_file
from fiorito.formats.content import as_board
from fiorito.formats.exports import EXPORTS, export
from fiorito.formats.replays import evf, mouse_export, mouse_import, own_replay
from fiorito.formats.text import decode
from fiorito.game.replay import Point, Replay
from fiorito.game.setup import Setup
from tests.support.fields import GARDEN, board, game_on, play
from tests.support.stored import BEGUN

REPLAYS = (".fiorito", ".evf", ".rawvf")
BYTE_A_SIDE = (".mbf", ".abf", ".hex")


def scattered(width, height, mines):
    size = Size(width, height)
    return Board(size, frozenset(Random(1).sample(range(size.area), mines)))


def replay_of(game, **more):
    return replace(Replay.of(Setup(game.level, game.rules), game), **more)


def begun(**more):
    return replay_of(play(game_on(board(*GARDEN)), BEGUN), **more)


@pytest.mark.parametrize(
    "shape",
    [
        *((1, 1, 0), (2, 1, 1), (5, 1, 0), (5, 1, 2), (1, 500, 499), (500, 1, 0), (500, 1, 250)),
        *((255, 255, 65024), (500, 500, 124_000)),
    ],
)
@pytest.mark.long(keep=3)
def test_every_board_format_reads_back_at_the_extremes(shape):
    dealt = scattered(*shape)
    for extension in EXPORTS.keys() - REPLAYS - {".position"}:  # That one holds no board.
        if extension in BYTE_A_SIDE and max(shape[:2]) > 255:
            with pytest.raises(FioritoError, match="255x255"):
                export(Setup.of_layout(dealt), extension)
        else:
            again = recognise.read(export(Setup.of_layout(dealt), extension))
            assert as_board(again)[0] == dealt, extension


def test_moves_that_are_never_undone_count_against_no_limit_on_cells(monkeypatch):
    monkeypatch.setattr(own_replay, "_MOST_CELLS_UNDONE", 0)
    game = game_on(scattered(50, 50, 875))
    for cell in game.board.mines:
        game.play(Move(0, Action.FLAG, cell))
    for cell in range(2500):
        if game.targets(Action.OPEN, cell):
            game.play(Move(400 * cell, Action.OPEN, cell))
    again = recognise.read(export(replay_of(game), ".fiorito"))
    assert again.game.state == State.WON
    assert again.game.moves == game.moves


@pytest.mark.parametrize("extension", REPLAYS)
def test_the_longest_time_reads_back_and_a_longer_is_not_written(extension):
    assert recognise.read(export(begun(time_ms=limits.MAX_MS), extension)).time_ms == limits.MAX_MS
    with pytest.raises(FioritoError, match="1000 hours"):
        export(begun(time_ms=limits.MAX_MS + 1), extension)


@pytest.mark.parametrize("extension", REPLAYS)
def test_a_writer_stops_exactly_where_its_reader_does(extension, monkeypatch):
    for module in (mouse_export, mouse_import):
        monkeypatch.setattr(module, "MAX_EVENTS", 40)
    monkeypatch.setattr(own_replay, "_MOST_LINES", 40)
    monkeypatch.setattr(evf, "_MOST_RECORDS", 2 * 40 + 1)
    for points in range(1, 40):
        path = tuple(Point(1000 * n, n, 0) for n in range(1, points + 1))
        try:
            data = export(begun(path=path, time_ms=1000 * points), extension)
        except FioritoError as error:
            assert "too long" in str(error)
            break
        assert recognise.read(data).path[-1] == path[-1]
    else:
        pytest.fail("The writer has no limit.")
    assert points > 10


def test_too_much_undoing_is_neither_written_nor_read(monkeypatch):
    monkeypatch.setattr(own_replay, "_MOST_CELLS_UNDONE", 4000)
    game = play(game_on(Board(Size(40, 40), frozenset({1}))), "open 9,9; undo")
    data = export(replay_of(game), ".fiorito")
    assert recognise.read(data).game.moves == game.moves
    more = f"{game.time_ms} open 9,9\n{game.time_ms} undo\nend".encode()
    with pytest.raises(FioritoError, match="undos take back too much"):
        recognise.read(data.replace(b"\nend", b"\n" + more))
    with pytest.raises(FioritoError, match="undos take back too much"):
        export(replay_of(play(game, "open 9,9; undo")), ".fiorito")


def test_a_file_too_large_to_read_is_not_written(monkeypatch):
    monkeypatch.setattr(limits, "MEGABYTE", 10)
    with pytest.raises(FioritoError, match="16 MB"):
        export(begun(), ".rawvf")


@pytest.mark.parametrize("extension", REPLAYS)
def test_a_pointer_far_from_the_field_reads_back(extension):
    replay = begun(path=(Point(0, -(10**11), 10**11),))
    assert recognise.read(export(replay, extension)).game.moves == replay.game.moves


def test_the_largest_drawing_reads_back_from_a_replay():
    text = "6 4 1 0 3\n" + "\n" * 4 + "\t" * 999 + "x\n" + ('[{,"' * 250 + "\n") * 995
    setup = recognise.read(text.encode()).setup
    assert len(setup.drawing.lines) == level_file.MAX_DRAWING_SIDE
    game = Game(setup.level, board=board(*GARDEN))
    assert recognise.read(export(Replay.of(setup, game), ".fiorito")).setup == setup


def test_returns_before_a_line_feed_end_one_line_and_others_one_each():
    assert decode(b"a\r\r\r\nb\r\rc\r\n\r\nd" + b"\r" * 8 + b"\n") == "a\nb\n\nc\n\nd\n"


FILLING = """
import resource
from fiorito import FioritoError
from fiorito.formats import recognise
resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2)
try:
    recognise.read({start!r} + {filler!r} * (16_000_000 // len({filler!r})))
except FioritoError:
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"", b"#\n"),
        (b"", b"ab\r\n"),
        (b"", b"ab "),
        (b"", b"10 " * 3000 + b"x\n"),
        (b"9 9 1 1 9\n", b"xy\n"),
        (b"PF1-", b"xy "),
        (b"9x9:", b"xy "),
        (b"SAVEFILE:\n", b"DESC:1:xy\n"),
        (b"9x9x9\n", b"HH "),
        (b"9x9x9\n", b"99\n"),
        (b"fiorito replay ", b"xy "),
        (b"fiorito replay 1\nkey: [", b"[],"),
    ],
    ids=lambda text: repr(text[:16]),
)
@pytest.mark.long(keep=3)
def test_the_largest_file_of_filler_is_refused_in_little_memory(start, filler):
    script = FILLING.format(start=start, filler=filler)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "refused\n", done.stderr
