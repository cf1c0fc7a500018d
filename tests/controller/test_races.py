from contextlib import closing
from unittest.mock import patch

import pytest

from fiorito import Grade, Level, Size, grade, review
from fiorito.analysis.budget import Budget
from fiorito.analysis.lost_time import worst_stretch
from fiorito.controller import startup, stored_games
from fiorito.controller.controller import Controller
from fiorito.controller.racing.ghost_race import challenge_of
from fiorito.controller.racing.race import Phase
from fiorito.controller.requests import Intent
from fiorito.formats import recognise
from fiorito.formats.boards import challenge_code
from fiorito.game.errors import FioritoError
from fiorito.game.setup import Setup
from fiorito.storage import records
from fiorito.storage.host import races
from tests.support import hosting
from tests.support.program import objects, refusal
from tests.support.racing import Track, clear, hit_a_mine, open_one
from tests.support.stored import WON, stock


@pytest.fixture
def track(home):
    with closing(Track(home)) as track:
        yield track


def standings(race):
    return [
        (one.name, one.result, one.time_ms) for one in sorted(race.racers(), key=lambda r: r.order)
    ]


def test_all_get_one_board_of_the_grade_with_the_same_opening_after_a_countdown(track):
    anna, bo = track.gather("Anna", "Bo", level=Level(Size(16, 16), 40, grade=Grade.HARD))
    assert (anna.starter, bo.starter) == ("", "Anna")
    anna.start_round(0, anna.deal(bool))
    track.wait(3)
    assert (bo.phase, bo.live) == (Phase.COUNTDOWN, None)
    track.wait(1)
    assert anna.live.game.position == bo.live.game.position
    assert bo.live.game.opened > 1
    assert grade(bo.live.game.board, bo.live.game.first_cell).grade == Grade.HARD


def test_a_mine_is_flagged_and_costs_ten_seconds_and_then_double(track):
    anna, bo = track.start("Anna", "Bo")
    assert [hit_a_mine(anna) for _mine in range(3)] == [10_000, 20_000, 40_000]
    assert anna.live.game.flags == 3
    track.wait(5)
    clear(anna)
    track.wait(60)
    clear(bo)
    track.wait(0)
    assert standings(anna) == [("Bo", "won", 65_000), ("Anna", "won", 75_000)]
    assert [(one.name, one.wins) for one in bo.racers()] == [("Anna", 0), ("Bo", 1)]


def test_a_chord_onto_a_mine_still_opens_its_safe_cells(track):
    (anna,) = track.start("Anna", level=Level(Size(30, 16), 99))
    game = anna.live.game
    mines, size = game.board.mines, game.level.size
    number, around = next(
        (cell, covered)
        for cell in range(size.area)
        if game.position.is_open(cell)
        and game.position.number(cell) == 1
        and len(covered := game.position.covered_around(cell)) > 2
    )
    wrong, *safe = (cell for cell in around if cell not in mines)
    anna.play(Intent.FLAG, wrong)
    assert anna.play(Intent.OPEN, number) == 10_000
    assert all(map(game.position.is_open, safe))
    assert game.flags == 2


def test_in_sudden_death_a_mine_puts_you_out(track):
    anna, bo = track.start("Anna", "Bo", sudden_death=True)
    hit_a_mine(anna)
    track.wait(1)
    assert (anna.is_playing, bo.is_playing, bo.racers()[0].result) == (False, True, "lost")


def test_fields_are_given_only_to_those_who_have_finished_or_once_it_is_over(track):
    anna, bo, cy = track.start("Anna", "Bo", "Cy")
    late, screen = track.join("Late", anna.code), track.join("Screen", anna.code, watches=True)
    cy.leave()
    clear(anna)
    track.wait(1)
    assert anna.racers()[1].faces == bo.live.game.position.faces
    for race in (bo, cy, late, screen):
        assert [one.faces for one in race.racers() if one.faces] == []
    clear(bo)
    track.wait(1)
    assert [one.name for one in screen.racers() if one.faces] == ["Anna", "Bo", "Cy"]


def test_a_rematch_keeps_the_score_and_takes_in_whoever_waited(track):
    anna, bo = track.start("Anna", "Bo")
    first, late = anna.setup.board, track.join("Late", anna.code)
    for race in (anna, bo):
        track.wait(1)
        clear(race)
    track.wait(1)
    for race in (bo, anna):  # Both ask at once.
        race.start_round(1, race.deal(bool))
    track.wait(4)
    assert anna.round == 2
    assert anna.setup.board == late.live.game.board != first
    assert [one.wins for one in late.racers()] == [1, 0, 0]


@pytest.mark.parametrize("how", ["leaves", "drops", "stalls"])
def test_nobody_holds_the_others_up(track, how):
    anna, bo = track.start("Anna", "Bo")
    if how == "leaves":
        anna.leave()
    if how != "stalls":
        track.drop(anna)
    clear(bo)
    track.wait({"leaves": 1, "drops": 21, "stalls": 121}[how])
    assert bo.phase == Phase.OVER
    assert standings(bo)[1][:2] == ("Anna", "abandoned")


@pytest.mark.parametrize("leaves", [True, False])
def test_nor_does_the_starter(track, leaves):
    anna, bo = track.gather("Anna", "Bo")
    if leaves:
        anna.leave()
        track.drop(anna)
    track.wait(1 if leaves else 121)
    assert bo.starter == ""


def test_after_everyone_is_cut_off_each_returns_to_their_moves_with_the_clock_run_on(track):
    anna, bo = track.start("Anna", "Bo")
    open_one(anna)
    hit_a_mine(anna)
    track.wait(1)
    position = anna.live.game.position
    for race in (anna, bo):
        track.drop(race)
    track.wait(100)
    again = track.join("Anna", anna.code)
    assert (again.is_playing, again.live.game.position) == (True, position)
    assert again.clock.ms == 111_000
    assert len(again.player.history.entries()) == 1


def test_a_race_sets_no_record_is_not_resumed_alone_and_stays_hidden_while_it_is_on(track):
    (anna,) = track.start("Anna")
    player = anna.player
    first = startup.first_game(player)
    assert isinstance(first, Setup)
    for peek in (player.history.study, lambda id: stored_games.play(Controller(player, first), id)):
        with pytest.raises(FioritoError, match="still going on"):
            peek(1)
    clear(anna)
    (entry,) = player.history.entries()
    assert (entry.result, entry.origin) == ("won", "race")
    assert records.winning_times(player.history.database, entry.category, 5) == ([], [])
    assert player.history.study(entry.id).game.moves == anna.live.game.moves


def test_the_limits_are_refused_with_their_cause(track):
    with patch.object(races, "MOST_RACERS", 2), patch.object(races, "MOST_RACES", 1):
        anna, _bo = track.gather("Anna", "Bo")
        with pytest.raises(FioritoError, match="2 racers"):
            track.join("Cy", anna.code)
        with pytest.raises(FioritoError, match="1 open races"):
            track.gather("Dora")
        track.join("Bo", anna.code)
    with pytest.raises(FioritoError, match="no race with that code"):
        track.join("Cy", "NONE")


def test_someone_who_is_no_member_gets_a_number_and_cannot_take_a_member_s_name(track, home):
    hosting.visitor(home, "absent", "Zoe")
    (anna,) = track.gather("Anna")
    guest = track.join("", anna.code)
    assert [one.name for one in guest.racers()] == ["Anna", "Player 2"]
    for name in ("ANNA", "zoe"):
        with pytest.raises(FioritoError, match="has that name"):
            guest.rename(name)


def test_the_coach_finds_where_most_time_went(track):
    anna, bo = track.start("Anna", "Bo", level=Level(Size(16, 16), 40))
    for step in range(8):
        track.wait(1)
        open_one(anna)
        if step == 4:
            stuck = bo.live.game.progress
            bo.clock.stop(bo.clock.ms + 9000)
            bo.clock.start()
        open_one(bo)
    for race in (anna, bo):
        clear(race)
    found = worst_stretch(bo.live.game, anna.splits, Budget())
    assert (found.ms, found.progress, found.had_safe_cell) == (9000, stuck, True)
    assert worst_stretch(anna.live.game, bo.splits, Budget()) is None


def test_an_expert_challenge_is_short_and_keeps_the_board_the_time_and_the_pace(track):
    (anna,) = track.start("Anna", level=Level(Size(30, 16), 99))
    while anna.is_playing:
        track.wait(0.731)
        open_one(anna)
    whole = challenge_of(anna.replay, "Ж" * 24)
    code = challenge_code.write(whole)
    assert len(f"https://example.org/fiorito/?code={code}") < 300
    read = recognise.read_code(f"Beat this: https://example.org/?code={code}!")
    assert (read.board, read.first) == (whole.board, whole.first)
    assert (read.ghost.time_ms, read.ghost.name) == (anna.clock.ms, "Ж" * 16)
    for opened in range(whole.ghost.splits.opened[0], 382, 20):
        there, back = (one.ghost.splits.ms_to_reach(opened) for one in (whole, read))
        assert abs(there - back) < anna.clock.ms / 25
    with pytest.raises(FioritoError, match="cut short"):
        recognise.read_code(code[:-3])
    assert objects("show", code)[0]["mines"] == 99


def test_the_command_says_what_cannot_be_raced(home):
    stock(home, WON)
    code = objects("generate")[0]["code"]
    assert "no game to race against" in refusal("race", code)
    assert "no game 7" in refusal("race", 7)
    assert "needs a terminal" in refusal("race", 1)


def test_a_racer_cannot_be_rid_of_their_penalties(track):
    anna, bo = track.start("Anna", "Bo")
    hit_a_mine(anna)
    track.wait(0)
    track.drop(anna)
    with pytest.raises(FioritoError, match="still going on"):
        stored_games.delete(Controller(anna.player, startup.first_game(anna.player)), 1)
    anna.player.history.delete(1)
    assert not track.join("Anna", bo.code).is_playing


def test_someone_who_thinks_is_waited_for_until_there_is_a_winner(track):
    anna, bo, cleo = track.start("Anna", "Bo", "Cleo", sudden_death=True)
    hit_a_mine(anna)
    track.wait(300)
    assert (bo.phase, bo.ms_of_grace) == (Phase.RUNNING, None)
    open_one(bo)
    clear(cleo)
    track.wait(0)
    track.wait(100)
    assert (bo.phase, bo.ms_of_grace) == (Phase.RUNNING, 20_000)
    track.wait(20)
    assert bo.phase == Phase.OVER


def test_the_game_of_a_racer_who_vanished_can_be_studied_once_the_round_is_over(track):
    anna, bo = track.start("Anna", "Bo")
    track.drop(bo)
    clear(anna)
    track.wait(25)
    assert bo.player.history.study(1).game.board == anna.live.game.board


def test_a_penalty_is_no_hesitation(track):
    (anna,) = track.start("Anna")
    hit_a_mine(anna)
    clear(anna)
    assert review(anna.live.game).hesitations == []
