import io
from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from fiorito import FioritoError
from fiorito.analysis.budget import Budget
from fiorito.analysis.puzzles import dealing, solver
from fiorito.controller.puzzles import choosing
from fiorito.controller.puzzles.solving import Solving
from fiorito.controller.requests import Intent
from fiorito.formats.boards import puzzle_file
from fiorito.game.daily import today
from fiorito.storage import days, puzzles
from fiorito.storage.backups import restoring, writing
from fiorito.storage.home import Home
from fiorito.storage.host import tables
from tests.support.hosting import visiting
from tests.support.solving import first_where, solve, step
from tests.support.stored import player_at

PATH = list(choosing.path().values())


@pytest.fixture(autouse=True)
def quick_days(monkeypatch, request):
    """Whatever the day of the week, its puzzle is then dealt at once."""
    if "week" not in request.node.name:
        monkeypatch.setattr(dealing, "WEEK", [dealing.WEEK[1]] * 7)


def begin(player, wish):
    return Solving(player, choosing.finder(player, wish)(bool))


def test_a_right_guess_is_a_slip_just_as_a_wrong_one_is(home):
    solving = begin(player_at(home), PATH[29])
    before = solving.position
    for is_mine in (False, True):
        cell = first_where(solving, is_mine=is_mine, proven=False)
        assert not solving.play(Intent.OPEN, cell) and not solving.play(Intent.FLAG, cell)
    assert (solving.position, solving.state.slips) == (before, 4)


def test_every_move_slip_and_pencil_mark_comes_back(home):
    solving = begin(player_at(home), PATH[29])
    step(solving)
    cell = first_where(solving, is_mine=False, proven=False)
    solving.play(Intent.OPEN, cell)
    solving.pencil(cell, as_mine=True)
    again = begin(player := player_at(home), choosing.unfinished(player))
    assert (again.position, again.state.slips) == (solving.position, 1)
    assert again.pencilled == {cell: True}
    again.rub_out()
    assert begin(player, PATH[29]).pencilled == {}
    assert days.streak(player.history.database, today()) == 1


def test_a_second_window_undoes_neither_a_move_nor_a_slip(home):
    one, other = (begin(player_at(home), today()) for _window in range(2))
    step(one)
    one.play(Intent.OPEN, first_where(one, is_mine=True))
    other.pencil(first_where(one, is_mine=True), as_mine=True)
    again = begin(player_at(home), today())
    assert (again.position, again.state.slips, len(again.pencilled)) == (one.position, 1, 1)


def test_solving_it_again_keeps_the_first_result(home):
    solving = solve(begin(player := player_at(home), PATH[0]))
    solving.start_again()
    step(solving)
    assert choosing.solved_on_path(player)[:2] == [True, False]
    assert begin(player, PATH[0]).first.solved


def test_a_puzzle_that_needs_a_guess_is_not_played(home):
    with pytest.raises(FioritoError, match="needs a guess"):
        begin(player_at(home), puzzle_file.read("Fiorito puzzle\n0 . .\n. . *"))


@pytest.mark.long
def test_the_week_goes_from_easy_to_five_knots():
    week = [dealing.deal_daily(date(2027, 1, 4) + timedelta(day)) for day in range(7)]
    gradings = [solver.grade(puzzle, Budget()) for puzzle in week]
    assert " ".join(one.grade for one in gradings) == "easy medium medium hard hard evil evil"
    assert len(gradings[-1].knots) >= 5


def test_the_club_has_its_own_puzzle_and_ranks_first_tries_without_hints_by_slips(home):
    for name, slips, hints in (("Anna", 2, 0), ("Bo", 1, 0), ("Cleo", 0, 1)):
        with visiting(home, name, name) as player:
            solving = begin(player, today())
            for _slip in range(slips):
                solving.play(Intent.OPEN, first_where(solving, is_mine=True))
            if hints:
                solving.note_hint()
            solve(solving).start_again()
            solve(solving)
            rows = tables.of_day(player.visitor.club, today(), "puzzle")
    assert [(row.rank, row.name, row.slips) for row in rows] == [(1, "Bo", 1), (2, "Anna", 2)]
    assert solving.is_secret and solving.puzzle != dealing.deal_daily(today())


def test_a_backup_carries_puzzles_but_not_the_club_s_of_today(home, tmp_path):
    with visiting(home, "Anna", "Anna") as player:
        secret = begin(player, today()).state.code
        solve(begin(player, PATH[0]))
        file = io.BytesIO()
        assert writing.write_for_visitor(player.home, file) == 1
    assert secret.encode() not in ZipFile(file).read("history.sqlite3")
    for _twice in range(2):
        restoring.restore(Home(tmp_path / "own", tmp_path / "own"), file, bool)
    (kept,) = puzzles.tries(player_at(tmp_path / "own").history.database)
    assert kept.solved and not kept.hosted
