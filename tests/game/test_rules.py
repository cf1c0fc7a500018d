import pytest
from hypothesis import given
from hypothesis import strategies as st

from fiorito import Action, Board, FioritoError, Game, Level, Move, Size, State
from fiorito.game.metrics import Score, metrics_of
from tests.support.fields import GARDEN, board, boards, game_on, games, play, seen, touching


def garden(script, **rules):
    return play(game_on(board(*GARDEN), **rules), script)


def test_a_blank_floods_up_to_the_numbers():
    assert seen(garden("open 0,3")) == ["HHHHHH", "1111HH", "0001HH", "0001HH"]


def test_a_flag_stops_the_flood_and_the_game_can_still_be_won():
    for way_out in ("flag 1,0; open 1,0", "flag 1,0; chord 0,0"):
        game = play(game_on(board("....", "....", "...*")), "flag 1,0; open 0,2")
        assert seen(game)[0] == "0F00"
        assert game.mines_left == 0
        assert game.state == State.PLAYING
        assert play(game, way_out).state == State.WON


def test_a_flagged_cell_cannot_be_opened():
    game = garden("flag 1,0; open 1,0")
    assert game.state == State.READY
    assert seen(game)[0] == "HFHHHH"


@pytest.mark.parametrize("flags", ["undo", "flag 1,0; flag 0,0"])
def test_a_chord_with_too_few_or_too_many_flags_opens_nothing(flags):
    assert garden(f"open 1,1; open 2,2; {flags}; chord 1,1").position.faces[2:3] == b"H"


def test_a_chord_opens_the_other_neighbours():
    assert seen(garden("open 1,1; flag 1,0; chord 1,1"))[0] == "1F1HHH"


def test_a_chord_with_a_wrong_flag_loses_and_still_opens_the_safe_cells():
    game = garden("open 1,1; flag 0,0; chord 1,1")
    assert game.state == State.LOST
    assert game.fatal == (1,)
    assert seen(game)[0] == "FH1HHH"


def test_question_marks_are_off_unless_asked_for_and_protect_nothing():
    assert seen(garden("flag 0,0; flag 0,0"))[0][0] == "H"
    game = garden("flag 0,3; flag 0,3", question_marks=True)
    assert seen(game)[3][0] == "?"
    assert game.mines_left == 3
    assert seen(play(game, "open 1,3"))[3][0] == "0"


def test_flagging_around_a_number_counts_a_click_a_flag():
    game = play(game_on(board("*.*.", "....", "....")), "open 0,2; open 1,0; flag-around 1,0")
    assert seen(game)[0] == "F2FH"
    assert Score.of(game).right == 2
    assert seen(play(game, "undo"))[0] == "H2HH"


def test_win_needs_flags_waits_for_the_last_flag():
    game = play(game_on(board("..*"), win_needs_flags=True), "open 0,0")
    assert game.progress == 1
    assert game.state == State.PLAYING
    assert play(game, "flag 2,0").state == State.WON


def test_undo_takes_back_a_loss_but_not_the_fact_of_it():
    game = garden("open 0,3; open 1,0; undo")
    assert game.state == State.PLAYING
    assert game.assisted is True
    assert game.losses == 1
    assert len(game.moves) == 3


def test_nothing_changes_a_won_game():
    game = play(game_on(board("..*")), "open 0,0; open 2,0; flag 2,0; undo")
    assert game.state == State.WON
    assert len(game.moves) == 1
    assert game.assisted is False


def test_one_open_floods_the_largest_field():
    game = game_on(Board(Size(500, 500), frozenset([0])))
    assert play(game, "open 250,250").state == State.WON


def test_misuse_of_the_api_is_a_clear_error():
    with pytest.raises(FioritoError, match="must be dealt"):
        Game(Level(Size(3, 3), 1)).play(Move(0, Action.OPEN, 0))
    with pytest.raises(FioritoError, match="outside"):
        game_on(board("..*")).play(Move(0, Action.OPEN, 3))


@given(boards())
def test_every_number_counts_its_neighbours(dealt):
    for cell, face in enumerate(dealt.faces.decode()):
        count = sum(other in dealt.mines for other in touching(dealt.size, cell))
        assert face == ("*" if cell in dealt.mines else str(count))


@given(boards(), st.data())
def test_the_flood_agrees_with_one_that_goes_cell_by_cell(dealt, data):
    cells = st.integers(0, dealt.size.area - 1)
    flags, first = data.draw(st.sets(cells, max_size=8)), data.draw(cells)
    game = game_on(dealt)
    for cell in flags:
        game.play(Move(0, Action.FLAG, cell))
    game.play(Move(0, Action.OPEN, first))
    expected, queue = set(), [first]
    while queue:
        cell = queue.pop()
        if cell not in expected | flags | dealt.mines:
            expected.add(cell)
            if dealt.faces[cell] == ord("0"):
                queue += touching(dealt.size, cell)
    assert {cell for cell in range(dealt.size.area) if game.position.is_open(cell)} == expected
    assert game.opened == len(expected)


@given(games())
def test_the_counters_match_the_field_and_undo_leads_back_to_the_start(game):
    faces = game.position.faces
    assert game.flags == faces.count(b"F")
    assert game.opened == sum(map(faces.count, b"012345678"))
    while game.undoable:
        game.play(Move(game.time_ms, Action.UNDO))
    assert game.state == State.WON or set(game.position.faces) == set(b"H")


@given(boards())
def test_3bv_is_the_fewest_clicks_that_clear_the_board(dealt):
    game, clicks = game_on(dealt), 0
    safe = [cell for cell in range(dealt.size.area) if cell not in dealt.mines]
    for cell in sorted(safe, key=dealt.faces.__getitem__):
        if not game.position.is_open(cell):
            game.play(Move(0, Action.OPEN, cell))
            clicks += 1
            assert Score.of(game).solved == clicks
    assert metrics_of(dealt).bbbv == clicks


def test_speed_and_efficiency():
    score = Score.of(garden("open 0,3; open 5,0; flag 1,0; chord 0,1"))
    assert score.solved == 3
    assert score.speed == 1.0
    assert score.efficiency == 0.75
    assert Score.of(garden("open 0,3")).speed is None
