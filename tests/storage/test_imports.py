"""What imported games do in the history, and the figures that are kept beside each game."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fiorito import Game, Start
from fiorito.analysis.budget import Budget
from fiorito.analysis.drills.drill import Finding
from fiorito.controller.player import Player
from fiorito.formats.limits import MAX_MS
from fiorito.game.category import Category
from fiorito.game.replay import Point, Replay
from fiorito.game.setup import Origin
from fiorito.game.skill import Skill
from fiorito.storage import imports, pointer_path, ranks
from fiorito.storage.database import NotSaved
from fiorito.storage.findings import Findings
from fiorito.storage.ranks import OtherRecord, Ranks
from fiorito.storage.records import Records
from fiorito.storage.stored_zini import StoredZini
from tests.support.fields import play
from tests.support.replays import NEW_YEAR_2020, won_elsewhere
from tests.support.stored import BEGUN, FRESH, LOST, WON, store

FLAGGED = WON.replace(";", "; flag 1,0;", 1)


def replay_of(script, setup=FRESH, started_ms=NEW_YEAR_2020):
    return Replay.of(setup, play(Game(setup.level, setup.rules, setup.board), script), started_ms)


def retimed(replay, change):
    setup, moves = replay.setup, [replace(m, ms=change(m.ms)) for m in replay.game.moves]
    game = Game.replayed(setup.level, setup.rules, replay.game.board, moves)
    return replace(replay, game=game, time_ms=game.time_ms)


def records_of(player, setup=FRESH):
    return Records.of(player.history.database, Category.of(setup))


def test_imported_games_feed_the_trends_and_nothing_else():
    player = Player()
    store(player, FLAGGED, ms=9000)
    before = records_of(player)
    assert imports.add(player.history, replay_of(WON))
    assert imports.add(player.history, replay_of(LOST, started_ms=4_000_000_000_000))
    after = records_of(player)
    assert [win.time_ms for win in after.all_wins] == [4000, 9000]
    assert replace(after, all_wins=before.all_wins, imported_wins=0) == before
    assert ranks.rank(player.history.database, 1) == (1, 1)
    listed = map(Ranks(player.history.database).of, player.history.entries())
    assert list(listed) == [None, (1, 1), None]
    safe = replace(FRESH, level=replace(FRESH.level, start=Start.SAFE))
    assert records_of(player, safe).imported_wins == 1


def test_an_import_that_was_helped_or_played_again_stays_out_of_the_trends():
    player = Player()
    assert imports.add(player.history, replay_of(WON, replace(FRESH, origin=Origin.RETRY)))
    assert imports.add(player.history, replay_of(WON.replace(";", "; hint;", 1)))
    assert records_of(player).all_wins == []
    assert Findings(player.history.database).unstudied() == [2]


def test_an_imported_daily_is_no_try_and_an_unfinished_import_is_not_taken_up():
    player, daily = Player(), replace(FRESH, origin=Origin.DAILY, day="2020-01-01")
    imports.add(player.history, replay_of(BEGUN, daily))
    assert not player.history.has_tried(daily)
    assert player.history.unfinished() == []
    (entry,) = player.history.entries()
    assert (entry.result, entry.category.daily) == ("abandoned", False)


def test_the_trainer_takes_games_by_their_dates():
    player = Player()
    findings = Findings(player.history.database)
    store(player, LOST)
    for seed in (5, 1):
        imports.add(player.history, won_elsewhere(seed))
    assert findings.unstudied() == [1, 2, 3]
    findings.record({id: [Finding(1, Skill.ONE_ONE, True, 900)] for id in (1, 2, 3)})
    assert [tally.game for tally in findings.tallies()] == [3, 2, 1]
    assert [game for game, *_rest in findings.missed(9)] == [1, 2, 3]


def test_a_game_is_known_by_its_board_and_what_it_opened_when():
    history, replay = Player().history, won_elsewhere(1)
    assert imports.add(history, replay)
    in_hundredths = retimed(replay, lambda ms: ms // 10 * 10)
    assert not imports.add(history, replace(in_hundredths, started_ms=None, player="", path=()))
    assert imports.add(history, retimed(replay, lambda ms: ms * 2))


def test_two_tries_of_one_click_differ_by_their_dates():
    history = Player().history
    dates = (NEW_YEAR_2020, NEW_YEAR_2020 + 5000, NEW_YEAR_2020 + 400)
    added = [imports.add(history, replay_of(BEGUN, started_ms=ms)) for ms in dates]
    assert added == [True, True, False]


def test_our_game_is_known_even_if_it_went_on_after_the_export():
    player = Player()
    store(player, WON)
    assert not imports.add(player.history, replay_of(f"{BEGUN}; open 0,0"))


def test_a_write_that_fails_leaves_no_part_of_the_game():
    player = Player()
    rows = player.history.database.rows
    rows("CREATE TRIGGER fail AFTER INSERT ON pointer_paths BEGIN SELECT raise(FAIL, 'full'); END")
    with pytest.raises(NotSaved):
        imports.add(player.history, won_elsewhere(1))
    assert rows("SELECT id FROM games UNION SELECT game FROM moves") == []


@given(st.lists(st.tuples(st.integers(0, MAX_MS), *[st.integers(-(10**12), 10**12)] * 2)))
def test_a_pointer_s_path_comes_back_whole(points):
    path = tuple(Point(*point) for point in sorted(points))
    assert pointer_path.unpack(pointer_path.pack(path)) == path


@pytest.mark.parametrize("stored", [None, "text", b"", b"\xff\x00", b"x\x9cK\x04\x00\x00b\x00b"])
def test_a_damaged_path_is_empty(stored):
    assert pointer_path.unpack(stored) == ()


def test_records_for_no_flags_and_for_efficiency():
    player, broken = Player(), []
    wasteful = WON.replace(";", "; open 0,3;", 1)
    for script, ms in [
        (FLAGGED, 6000),
        (wasteful, 9000),
        (wasteful, 8000),
        (WON, 8500),
        (WON, 8000),
    ]:
        store(player, script, ms=ms)
        id = player.autosave.id
        broken.append(ranks.broken_by(player.history.database, Category.of(FRESH), id))
    assert broken == [[], [], [OtherRecord.NO_FLAGS], [OtherRecord.EFFICIENCY], []]
    found = records_of(player)
    assert [win.time_ms for win in found.best_without_flags] == [8000, 8000, 8500, 9000]
    assert [win.efficiency for win in found.most_efficient] == [1, 1, 5 / 6, 5 / 6, 5 / 6]


def test_the_last_hundred_games_leave_out_the_assisted():
    found = replace(records_of(Player()), standings="W" * 50 + "H" * 9 + "L" * 60 + "AH" * 10)
    assert found.recent_wins == 30


def test_zini_is_counted_when_asked_for_and_kept_until_mines_move():
    player = Player()
    store(player, WON)
    stored, (entry,) = StoredZini(player.history.database), player.history.entries()
    assert stored.known(1) is None
    late = stored.work(entry)(Budget())
    assert list(stored.of_all([entry])) == [(entry, stored.known(1))] == [(entry, late.figures)]
    player.history.database.rows("UPDATE boards SET mines = x'e00000'")
    stored.record([late])
    assert stored.known(1) is None
    player.history.database.rows("UPDATE boards SET mines = 'damaged'")
    assert list(stored.of_all([entry])) == [(entry, None)]
