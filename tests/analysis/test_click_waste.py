from collections import Counter

from fiorito import Action, Move, Rules, State
from fiorito.analysis.clicks.waits import long_waits
from fiorito.analysis.clicks.waste import Kind, Waste, wasted_clicks
from fiorito.analysis.review import review
from fiorito.analysis.solver.analysis import analyse
from fiorito.game.skill import Skill
from tests.support.clicks import random_board, scripted, sloppy_win

# Opening 0,0 shows a row of 1 1 2 1 1.
WALL = [".....", ".....", ".*.*.", "....."]
SMALL = ["...", "...", "*.*"]


def kinds(game):
    return [(waste.kind, waste.clicks) for waste in wasted_clicks(game)]


def test_a_flag_is_unused_unless_a_chord_or_the_rules_needed_it():
    assert kinds(scripted(SMALL, "open 0,0; flag 0,2; open 1,2")) == [(Kind.UNUSED_FLAG, 1)]
    assert kinds(scripted(SMALL, "open 0,0; flag 0,2; chord 0,1")) == []
    needed = Rules(win_needs_flags=True)
    assert kinds(scripted(SMALL, "open 0,0; flag 0,2; flag 2,2; open 1,2", needed)) == []


def test_a_flag_taken_off_costs_each_click_and_one_that_may_yet_serve_costs_none():
    assert kinds(scripted(SMALL, "open 0,0; flag 0,2")) == []
    assert kinds(scripted(SMALL, "open 0,0; flag 0,2; flag 0,2")) == [(Kind.UNUSED_FLAG, 2)]
    assert kinds(scripted(SMALL, "open 0,0; flag 0,2; undo")) == [(Kind.UNUSED_FLAG, 1)]
    game = scripted(SMALL, "open 0,0; flag 0,2; flag 0,2; flag 0,2", Rules(question_marks=True))
    assert kinds(game) == [(Kind.UNUSED_FLAG, 3)]


def test_clicks_that_changed_nothing_are_told_apart():
    game = scripted(SMALL, "open 0,0; chord 0,1; open 0,0; flag 0,0; hint; open")
    assert kinds(game) == [(Kind.EMPTY_CHORD, 1), *[(Kind.IDLE_CLICK, 1)] * 3]


def test_the_moves_that_lay_out_a_given_position_are_not_the_players():
    game = scripted(SMALL, "open 0,0; chord 0,1; flag 0,2; given; open 0,0; open 1,2")
    assert wasted_clicks(game) == [Waste(4, Kind.IDLE_CLICK, 1, 0)]


def test_opens_that_a_proven_chord_covers_are_found_with_the_flag_that_it_needs():
    game = scripted(WALL, "open 0,0; open 2,2; open 1,3; open 2,3; open 3,3")
    assert wasted_clicks(game) == []  # Two flags and a chord cost as much as three opens.
    game = scripted(WALL, "open 0,0; open 2,2; flag 1,2; open 1,3; open 2,3; open 3,3")
    assert wasted_clicks(game) == [Waste(3, Kind.MISSED_CHORD, 1, 12, (13,), (16, 17, 18))]


def test_no_chord_is_suggested_where_only_the_hidden_board_shows_it_safe():
    rows = ["*....", ".....", "*...*"]
    game = scripted(rows, "open 1,0; flag 0,0; open 0,1; open 1,1; open 2,1")
    assert Kind.MISSED_CHORD not in dict(kinds(game))


def test_the_savings_are_real_all_together_and_rest_on_what_was_visible():
    seen = Counter()
    for seed in range(25):
        game = sloppy_win(random_board(12, 9, 18, seed), seed)
        found = wasted_clicks(game)
        seen.update(waste.kind for waste in found)
        idle = [one for one in found if one.kind in (Kind.EMPTY_CHORD, Kind.IDLE_CLICK)]
        assert len(idle) == review(game).wasted
        chords = {one.number: one for one in found if one.kind == Kind.MISSED_CHORD}
        left_out, cheaper = {one.number for one in found}, game.until(0)
        for number, move in enumerate(game.moves):
            if chord := chords.get(number):
                analysis = analyse(game.until(number).position)
                assert analysis.safe >= set(chord.opens) and analysis.mines >= set(chord.flags)
                for cell in filter(cheaper.position.can_open, chord.flags):
                    cheaper.play(Move(0, Action.FLAG, cell))
                cheaper.play(Move(0, Action.CHORD, chord.cell))
            elif number not in left_out and (
                move.action == Action.CHORD or cheaper.position.can_open(move.cell)
            ):
                cheaper.play(Move(0, move.action, move.cell))
        assert cheaper.state == State.WON
        assert cheaper.clicks.total() <= game.clicks.total() - sum(one.clicks for one in found)
    assert all(seen[kind] > 20 for kind in Kind)


def test_a_long_wait_is_put_down_to_the_skill_of_the_move_that_ended_it():
    game = scripted(WALL, "open 0,0; open 2,2 @5100; open 0,2; open 4,2; open 2,3")
    (wait,) = long_waits(game)
    assert (wait.number, wait.ms, wait.is_own_move, wait.hint.cell) == (1, 5000, True, 12)
    assert wait.skill in (Skill.ONE_ONE, Skill.ONE_TWO_ONE)


def test_a_wait_that_ends_in_a_needless_guess_shows_a_safe_cell():
    game = scripted(WALL, "open 0,0; open 0,2; open 2,3 @4000; open 2,2; open 4,2")
    (wait,) = long_waits(game)
    assert wait.hint.cell in analyse(game.until(2).position).safe
    assert not wait.is_own_move or wait.hint.cell == 17


def test_a_wait_with_no_safe_cell_is_a_guess():
    game = scripted(["..", "..", "*."], "open 0,0; flag 1,2; flag 1,2; open 1,2 @9000")
    assert [(wait.skill, wait.hint) for wait in long_waits(game)] == [(Skill.FIFTY_FIFTY, None)]


def test_a_slow_but_steady_player_has_no_long_wait():
    assert long_waits(scripted(WALL, "open 0,0; open 2,2 @3000; open 0,2 @6000")) == []
    assert long_waits(scripted(WALL, "open 0,0")) == []
