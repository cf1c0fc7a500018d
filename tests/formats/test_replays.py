import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiorito import Action, Board, FioritoError, Size, State
from fiorito.formats import recognise
from fiorito.formats.exports import EXPORTS, export
from fiorito.formats.replays import mouse_import
from fiorito.game.category import Result
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.setup import Drawing, Origin, Setup
from tests.support import foreign
from tests.support.fields import GARDEN, board, game_on, games, play
from tests.support.needs import examples
from tests.support.positions import EXPERT, played
from tests.support.program import objects
from tests.support.stored import LOST, WON

FILES = foreign.every()
SAMPLES = os.environ.get("FIORITO_SAMPLES")


def outcome(replay):
    score = Score.of(replay.game)
    counts = {"left": score.left, "right": score.right, "chords": score.chords}
    return {"result": Result.of(replay.game), "time_ms": replay.time_ms, **counts}


def replay_of(game):
    return Replay.of(Setup(game.level, game.rules), game)


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_recognised_by_content_and_gives_the_same_game(name):
    replay = recognise.read(FILES[name])
    assert replay.game.board == foreign.BOARD
    assert outcome(replay) == foreign.OUTCOME
    assert replay.player == "Anna"
    assert replay.setup.practice is True
    assert (200, 21, 25) in replay.path


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("扫雷王".encode("gbk"), "扫雷王"),
        (b"Nicol\xf2 R", "Nicolò R"),
        (b"\x1b[31m[b]x\x07", "[b]x?"),
    ],
)
def test_a_name_is_plain_text_whatever_its_encoding(raw, shown):
    assert {recognise.read(data).player for data in foreign.every(raw).values()} == {shown}


def test_the_recording_program_s_rules_are_followed():
    events = foreign.clicks(
        (-500, "rc rr", 1, 0),
        (0, "lc lr", 0, 3),
        (10, "lc lr", 1, 1),  # Here a click on a number would chord.
        (20, "mt rc rr rc rr", 0, 0),
        (30, "sc lr", 1, 1),
        (990, "mv", 2, 2),
    )
    replay = recognise.read(foreign.rawvf(events[:6]))
    assert not replay.game.position.is_open(0)
    replay = recognise.read(foreign.rawvf(events))
    assert outcome(replay) == {
        "result": "unfinished",
        "time_ms": 990,
        "left": 2,
        "right": 3,
        "chords": 1,
    }
    assert replay.game.position.is_open(0)
    assert outcome(recognise.read(export(replay, ".rawvf"))) == outcome(replay)


@pytest.mark.parametrize("version", [0, 3, 4])
def test_an_evf_win_that_used_question_marks_is_a_win(version):
    events = [*foreign.clicks(*[(0, "rc rr", 5, 2)] * 3), *foreign.WIN]
    replay = recognise.read(foreign.evf(version, events))
    assert replay.game.state == State.WON
    assert replay.game.rules.question_marks is True
    assert recognise.read(foreign.evf(version)).game.rules.question_marks is False


def test_a_huge_number_anywhere_in_a_text_file_is_refused_briefly_or_read():
    replay = recognise.read(foreign.avf())
    texts = [export(replay, name) for name, kind in EXPORTS.items() if kind.is_text]
    for text in [*texts, b"9 9 1 1 9\n"]:
        for number in re.finditer(rb"\d+", text[:600]):
            for digits in (30, 4000, 5000):
                try:
                    recognise.read(text[: number.start()] + b"9" * digits + text[number.end() :])
                except FioritoError as error:
                    assert len(str(error)) < 300


@pytest.mark.parametrize("name", [name for name in FILES if name != "a.rawvf"])
def test_a_cut_file_is_refused_by_name_or_still_gives_the_whole_game(name):
    data, extension = FILES[name], Path(name).suffix
    for length in range(9, len(data)):
        try:
            assert outcome(recognise.read(data[:length], extension)) == foreign.OUTCOME
        except FioritoError as error:
            assert extension[1:].upper() in str(error)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (foreign.evf(4, mode=12), "EVF.*other rules"),
        (foreign.evf(3)[:100], "EVF.*cut short"),
        (foreign.avf()[:100], "AVF.*cut short"),
        (foreign.rawvf(header=b"Mode: CHEAT\n"), "RAWVF.*other rules"),
        (foreign.rawvf(header=b"SquareSize: 0\n"), "no size"),
        (foreign.rawvf(header=b"Mines: 4\n"), "board has 3"),
        (foreign.rawvf()[:-8], "cut or damaged"),
        (foreign.rawvf()[:62], "Row 2"),
        (b"*rmv\0\7", "newer version"),
        (b"fiorito replay 3\nboard", "newer version"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "This is a picture"),
        (bytes(100), "unknown"),
    ],
)
def test_a_bad_file_names_the_format_and_the_problem(data, told):
    with pytest.raises(FioritoError, match=told):
        recognise.read(data)


def test_past_the_limit_a_replay_is_refused(monkeypatch):
    monkeypatch.setattr(mouse_import, "MAX_EVENTS", 10)
    for data in FILES.values():
        with pytest.raises(FioritoError, match="too long"):
            recognise.read(data)


SEEDS = [*FILES.values(), *(export(recognise.read(foreign.avf()), kind) for kind in EXPORTS)]


@settings(max_examples=examples(1500))
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 3), st.binary(max_size=3)), max_size=4),
)
def test_whatever_a_mutated_file_is_read_as_survives_a_round_trip(data, edits):
    for at, dropped, added in edits:
        at %= len(data) + 1
        data = data[:at] + added + data[at + dropped :]
    content = None
    with suppress(FioritoError):
        content = recognise.read(data)
    if isinstance(content, Replay):
        assert recognise.read(export(content, ".fiorito")).game.moves == content.game.moves


@given(games())
def test_our_own_replay_loses_nothing(game):
    setup = Setup(game.level, game.rules, 'è "x"\\', Drawing((" a", "#"), 1, 2), Origin.SEED, -5)
    replay = Replay(setup, game, game.time_ms + 7 * (not game.over), ((0, -3, 4),), "P", "Q")
    again = recognise.read(export(replay, ".fiorito"))
    assert replace(again, game=game) == replay
    assert again.game.moves == game.moves
    assert again.game.board == game.board


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
@given(games(actions=(Action.OPEN, Action.CHORD, Action.FLAG, Action.FLAG_AROUND)))
def test_a_written_replay_is_the_same_game_or_is_refused(extension, game):
    try:
        again = recognise.read(export(replay_of(game), extension))
    except FioritoError as error:
        assert game.rules.question_marks
        assert "question mark" in str(error)
    else:
        assert outcome(again) == outcome(replay_of(game))
        assert again.game.position == game.position


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_a_game_that_a_format_cannot_hold_is_refused(extension):
    undone = play(game_on(board(*GARDEN)), f"{LOST}; undo")
    flagged = play(game_on(board("*."), win_needs_flags=True), "open 1,0; flag 0,0")
    for game, told in ((undone, "an undo"), (flagged, "needed flags")):
        with pytest.raises(FioritoError, match=told):
            export(replay_of(game), extension)
    with pytest.raises(FioritoError, match="255x255"):
        export(replay_of(game_on(Board(Size(256, 1), frozenset()))), ".evf")


ORACLE = """
import json, sys, ms_toollib
for name in sys.argv[1:]:
    video = ms_toollib.EvfVideo(name)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    mines = [cell for cell, face in enumerate(sum(map(list, video.board), [])) if face == -1]
    clicks = [video.left, video.right, video.double]
    print(json.dumps([mines, video.rtime_ms, video.is_completed, *clicks]))
"""


def test_ms_toollib_reads_our_evf_as_the_same_game(tmp_path):
    *_, expert = played(EXPERT, 1)
    replays = [replay_of(play(game_on(board(*GARDEN)), script)) for script in (WON, LOST)]
    replays += [replay_of(expert), recognise.read(foreign.avf())]
    paths = [tmp_path / f"{index}.evf" for index in range(len(replays))]
    for replay, path in zip(replays, paths, strict=True):
        path.write_bytes(export(replay, ".evf"))
    done = subprocess.run([sys.executable, "-c", ORACLE, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for replay, line in zip(replays, done.stdout.splitlines(), strict=True):
        game, score = replay.game, Score.of(replay.game)
        ours = [sorted(game.board.mines), replay.time_ms, game.state == State.WON]
        assert json.loads(line) == [*ours, score.left, score.right, score.chords]


@pytest.mark.skipif(not SAMPLES, reason="FIORITO_SAMPLES names no folder of public samples")
def test_the_public_samples_give_their_known_answers():
    expected = json.loads((Path(SAMPLES) / "expected.json").read_text(encoding="utf-8"))
    assert expected
    for name, answers in expected.items():
        answers.pop("note", None)
        (found,) = objects("show", Path(SAMPLES) / name)
        assert {key: found[key] for key in answers} == answers, name
