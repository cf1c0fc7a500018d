from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from fiorito import Action, FioritoError, Move, Rules, Size, review
from fiorito.analysis.budget import Budget
from fiorito.analysis.grading.grade import grade_of_game
from fiorito.analysis.solver.analysis import Analysis
from fiorito.controller.analysis_board import edits
from fiorito.controller.analysis_board.explaining import examine, pages_for, pages_for_answer
from fiorito.controller.analysis_board.placed import Placed
from fiorito.controller.analysis_board.playing_on import game_from
from fiorito.controller.analysis_board.work import AnalysisBoard
from fiorito.formats.content import LoadedPosition
from fiorito.formats.exports import export
from fiorito.formats.replays import own_replay
from fiorito.game.diagram import Diagram, Edge
from fiorito.game.metrics import Score
from fiorito.game.replay import Replay
from fiorito.game.timeline import Timeline
from fiorito.storage.database import Database
from fiorito.wording.pages import Role, in_plain_text
from tests.support.positions import diagram, layouts, scattered

CORNER = diagram("1HHH", "2HHH", "HHHH", mines=4, trusts_flags=True)


def deal(shown, seed=0):
    return game_from(shown, Rules(), Random(seed).random, Budget())


def test_every_layout_that_fits_is_played_about_as_often():
    fitting = set(map(frozenset, layouts(CORNER.position)))
    drawn = Counter(deal(CORNER, seed)[0].board.mines for seed in range(60 * len(fitting)))
    assert set(drawn) == fitting
    chi_square = sum((count - 60) ** 2 / 60 for count in drawn.values())
    assert chi_square < len(fitting) + 4 * (2 * len(fitting)) ** 0.5


def test_a_trusted_flag_always_holds_a_mine_and_another_need_not():
    flagged = diagram("1FHH", "2HHH", "HHHH", mines=4)
    trusted = replace(flagged, trusts_flags=True)
    assert {1 in deal(trusted, seed)[0].board.mines for seed in range(30)} == {True}
    assert {1 in deal(flagged, seed)[0].board.mines for seed in range(30)} == {True, False}


def test_the_given_position_is_not_judged_counted_or_undone():
    setup, game = deal(CORNER)
    assert (game.position, game.undoable, setup.practice) == (CORNER.position, None, True)
    cell = next(c for c in range(12) if game.position.can_open(c) and c not in game.board.mines)
    game.play(Move(500, Action.OPEN, cell))
    text = own_replay.write(Replay.of(setup, game)).decode()
    assert text.startswith("fiorito replay 2\n")
    game = own_replay.read(text).game
    assert list(review(game).judgements) == [len(game.moves) - 1]
    assert (Score.of(game).clicks, Score.of(game).solved) == (1, 1)
    assert (Timeline(game).position, len(Timeline(game).frames)) == (CORNER.position, 1)


@pytest.mark.parametrize(
    ("shown", "reason"),
    [(diagram("1H", mines=1), "Nothing is left"), (diagram("2HH", mines=1), "No layout fits")],
)
def test_a_position_that_cannot_be_played_says_why(shown, reason):
    with pytest.raises(FioritoError, match=reason):
        deal(shown)


def test_an_edge_that_goes_on_adds_a_line_and_loses_nothing():
    shown = diagram("12", "3F")
    wider = edits.resized(shown, Size(2, 2), Edge.LEFT | Edge.BOTTOM)
    assert str(wider.position) == "H12\nH3F\nHHH"
    assert edits.resized(wider, Size(2, 2)) == shown
    assert str(edits.resized(wider, Size(3, 1)).position) == "12H"
    assert [edits.along(wider, cell, 1) for cell in (1, 2, 5)] == [2, 4, 5]


def test_the_first_cell_of_a_board_never_holds_a_mine():
    placed = Placed.empty(Size(4, 1)).with_mine(0, True)
    assert placed.first == 2
    with pytest.raises(FioritoError, match="cannot begin on a flower"):
        placed.begun_at(0)
    assert placed.begun_at(3).with_mine(3, True).first == 1
    assert placed.begun_at(3).resized(Size(2, 1)).first == 1


def test_the_work_and_what_it_replaced_are_there_after_a_kill(tmp_path):
    database = Database.for_play(tmp_path, print)
    work = AnalysisBoard(database)
    work.position.change(typed := edits.with_face(work.position.now, 3, ord("2")))
    for mines in range(1, 13):  # Positions that were only looked at push out no typed work.
        work.take(LoadedPosition(diagram("HHHHHHHHHHHHH", mines=mines)))
    work.take(LoadedPosition(CORNER))
    work.mines.change(placed := work.mines.now.with_mine(4, True).begun_at(7))
    work.choose_mode(True)
    database.close()
    work = AnalysisBoard(database := Database.for_play(tmp_path, print))
    assert (work.position.now, work.mines.now, work.placing_mines) == (CORNER, placed, True)
    work.position.undo()
    assert work.position.now == typed
    database.close()


def test_the_work_of_a_second_window_is_an_undo_away_once_both_have_closed(tmp_path):
    windows, typed = [Database.for_play(tmp_path, print) for _window in range(2)], []
    for digit, database in zip(b"12", windows, strict=True):
        editor = AnalysisBoard(database).position
        editor.change(edits.with_face(editor.now, 0, digit))
        typed.append(editor.now)
    for database in windows:
        database.close()
    for _run in range(2):
        editor = AnalysisBoard(database := Database.for_play(tmp_path, print)).position
        assert editor.now == typed[0]
        editor.undo()
        assert editor.now == typed[1]
        editor.redo()
        database.close()


def test_a_game_from_a_position_has_no_grade_and_is_no_other_program_s_replay():
    setup, game = deal(CORNER)
    assert grade_of_game(game, Budget()) is None
    for extension in (".evf", ".rawvf"):
        with pytest.raises(FioritoError, match="played on from a position"):
            export(Replay.of(setup, game), extension)


def test_two_windows_keep_their_own_work(tmp_path):
    first, second = (Database.for_play(tmp_path, print) for _window in range(2))
    AnalysisBoard(first).take(LoadedPosition(CORNER))
    assert AnalysisBoard(second).position.now != CORNER
    first.close()
    assert AnalysisBoard(second).position.now == CORNER
    second.close()


def test_every_cell_of_any_diagram_gets_pages_that_claim_only_what_is_proven():
    explained = 0
    for seed in range(150):
        position = scattered(seed)
        shown = Diagram(position.size, position.faces, position.mines, trusts_flags=seed % 2 == 0)
        if seed % 3 == 0:
            shown = edits.resized(shown, shown.size, Edge(seed % 16))
        if not isinstance(found := examine(shown, Budget(), {}), Analysis):
            continue
        for cell in set(range(shown.size.area)) - shown.beyond:
            pages = pages_for(cell, found, Budget())
            if not shown.position.is_open(cell):
                pages += pages_for_answer(cell, False, found, Budget())
            for page in pages:
                assert "too long" not in in_plain_text(page.words, shown.position)
                for other, role in page.roles.items():
                    explained += 1
                    assert role != Role.SAFE or found.chances[other] == 0
                    assert role != Role.MINE or found.chances[other] == 1
                    assert role != Role.GUESS or 0 < found.chances[other] < 1
    assert explained > 2000
