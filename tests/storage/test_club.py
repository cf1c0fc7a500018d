import csv
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from io import BytesIO, StringIO
from unittest.mock import patch

import pytest

from fiorito import deal
from fiorito.controller import startup, stored_games, watching
from fiorito.controller.controller import Controller
from fiorito.game import daily
from fiorito.game.errors import FioritoError
from fiorito.game.move import Action
from fiorito.storage import levels
from fiorito.storage.backups import writing
from fiorito.storage.host import club as club_file
from fiorito.storage.host import devices, results, tables
from fiorito.storage.host.club import Club
from fiorito.storage.host.folders import Host
from tests.support import hosting
from tests.support.hosting import begin_daily, finish, play_daily, visiting, visitor
from tests.support.program import objects, refusal, run

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB"


def today(home):
    rows = tables.of_day(Club(Host(home)), daily.today(), "beginner")
    return [(row.rank, row.name, row.result, row.time_ms) for row in rows]


def test_wins_are_ranked_by_time_and_come_before_losses(home):
    for name, seconds, wins in ("Dora", 1, False), ("Anna", 9, True), ("Bo", 7, True), ("Cy", 7, 1):
        play_daily(home, name, seconds, wins)
    assert today(home) == [
        (1, "Bo", "won", 7000),
        (1, "Cy", "won", 7000),
        (3, "Anna", "won", 9000),
        (None, "Dora", "lost", None),
    ]


def test_a_second_try_does_not_count_even_after_deleting_the_first_or_leaving(home):
    play_daily(home, "Anna", 50)
    with visiting(home, "Anna") as player:
        today(home)
        player.history.delete(player.history.entries()[0].id)
    play_daily(home, "Anna", 1)
    assert today(home) == [(1, "Anna", "won", 50_000)]
    visitor(home, "Anna").leave()
    play_daily(home, "Anna", 1)
    assert today(home) == []


def test_an_assisted_try_does_not_count(home):
    with visiting(home, "Anna", "Anna") as player:
        controller = begin_daily(player)
        controller.assist(Action.HINT).proceed()
        finish(controller, 5)
    assert today(home) == []


def test_neither_a_pause_nor_leaving_stops_the_clock(home):
    with visiting(home, "Anna", "Anna") as player:
        controller = begin_daily(player)
        controller.pause()
        player.clock.now.seconds += 30
        controller.carry_on()
        finish(controller, 5)
    with visiting(home, "Bo", "Bo") as player:
        begin_daily(player).close()
    with closing(sqlite3.connect(player.home.data / "history.sqlite3")) as history, history:
        history.execute("UPDATE games SET started = started - 600")
    with visiting(home, "Bo") as player:
        controller = Controller(player, startup.first_game(player))
        controller.carry_on()
        finish(controller, 0)
    times = {name: ms for _rank, name, _result, ms in today(home)}
    assert times["Anna"] == 35_000
    assert times["Bo"] >= 600


def test_members_share_a_board_that_nobody_else_can_deal(home, tmp_path):
    def seed(host, word, name=""):
        with visiting(host, word, name) as player:
            return player.daily(levels.find(player.home, "expert").setup).seed

    public = objects("generate", "--daily", "--level", "expert")[0]["seed"]
    assert seed(home, "private window") == public
    assert seed(home, "a", "Anna") == seed(home, "b", "Bo") != public
    assert seed(tmp_path / "other host", "a", "Anna") != seed(home, "a")


def test_a_try_can_be_watched_only_after_one_s_own(home):
    play_daily(home, "Anna", 9)
    with visiting(home, "Bo", "Bo") as player:
        (row,) = tables.of_day(player.visitor.club, daily.today(), "beginner")
        with pytest.raises(FioritoError, match="own try"):
            watching.try_of(player, row, daily.today())
        controller = begin_daily(player)
        with pytest.raises(FioritoError, match="own try"):
            watching.try_of(player, row, daily.today())
        finish(controller, 3, wins=False)
        replay = watching.try_of(player, row, daily.today())
    assert (replay.player, replay.time_ms) == ("Anna", 9000)


def test_turning_up_every_day_beats_winning_on_a_few(home):
    monday, club = date(2026, 3, 2), Club(Host(home))
    for name in ("Fast", "Steady"):
        visitor(home, name, name)

    def enter(connection):
        for member, days, result in (1, 2, "won"), (2, 7, "lost"):
            week = (str(monday + timedelta(day)) for day in range(-1, days))
            results.store(connection, member, [("expert", d, 1, result, 9, 1, 0) for d in week], [])

    club.ask(enter, writes=True)
    rows = tables.of_week(club, monday + timedelta(6))
    assert [(row.name, row.points, row.days) for row in rows] == [
        ("Steady", 21, 7),
        ("Fast", 16, 2),
    ]


@pytest.mark.parametrize(
    "other", ["ÀNNA  strasse", "ànna Straße", "A\u0300nna strasse", "Ànna ſtraße"]
)
def test_names_are_unique_whatever_their_case(home, other):
    visitor(home, "first", "Ànna Straße")
    with pytest.raises(FioritoError, match="has that name"):
        visitor(home, "second", other)


@pytest.mark.parametrize("name", [" ", "...", "a\x1b[31m", "a\u202eb", "a\u200bb", "x" * 25])
def test_a_name_that_cannot_be_shown_is_refused(home, name):
    with pytest.raises(FioritoError, match="A name"):
        visitor(home, "first", name)


def test_with_the_club_locked_play_is_saved_and_the_tables_catch_up(home):
    visitor(home, "Anna", "Anna")
    with (
        closing(sqlite3.connect(home / "club.sqlite3", isolation_level=None)) as lock,
        patch.object(club_file, "_PATIENCE_SECONDS", 0.01),
    ):
        lock.execute("BEGIN EXCLUSIVE")
        with visiting(home, "Anna") as player:
            finish(begin_daily(player), 5)
            assert not player.saving_trouble
        assert today(home) == []
    assert today(home) == [(1, "Anna", "won", 5000)]


@pytest.mark.parametrize("spoil", [lambda d: b"x" * len(d), lambda d: d[:5000], lambda d: b""])
def test_a_damaged_club_is_built_again(home, spoil):
    play_daily(home, "Anna", 5)
    before, path = today(home), home / "club.sqlite3"
    path.write_bytes(spoil(path.read_bytes()))
    play_daily(home, "Bo", 6)
    assert today(home) == [*before, (2, "Bo", "won", 6000)]


class TestTheCommand:
    def test_members_and_results_are_exported_as_text(self, home):
        name = '=1+1,"[b]x'
        play_daily(home, name, 5)
        (member,) = objects("club", "members")
        assert list(member) == ["name", "joined", "last_seen", "games", "lessons_done"]
        assert (member["name"], member["games"], member["lessons_done"]) == (name, 1, 0)
        row = {"rank": 1, "name": name, "level": "beginner", "result": "won", "time_ms": 5000}
        assert objects("club", "table") == objects("club", "table", "--best") == [row]
        assert objects("club", "table", "--level", "expert") == []
        assert objects("club", "table", "--week")[0]["points"] == 8
        for what in ("members", "table"):
            (row,) = csv.DictReader(StringIO(run("club", what, "--csv").stdout))
            assert row["name"] == f"'{name}"
            assert name in run("club", what).stdout

    def test_a_removed_member_keeps_their_games(self, home):
        play_daily(home, "Anna", 5)
        assert run("club", "rename", "anna", "Annina").returncode == 0
        assert today(home)[0][1] == "Annina"
        assert "Nobody" in refusal("club", "remove", "Anna")
        assert run("club", "remove", "ANNINA").returncode == 0
        assert today(home) == objects("club", "members") == []
        assert len(hosting.games_in(visitor(home, "Anna").folder)) == 1

    @pytest.mark.parametrize("how", ["add", "link"])
    def test_a_code_from_the_host_leads_to_the_member(self, home, how):
        if how == "link":
            play_daily(home, "Anna", 5)
        code = run("club", how, "Anna").stdout.split()[-1]
        visitor(home, "new cookie").take_link(code)
        with visiting(home, "new cookie") as player:
            assert player.visitor.name == "Anna"
            assert len(player.history.entries()) == (how == "link")

    def test_a_key_must_be_whole_and_public(self, tmp_path):
        path = tmp_path / "key.pub"
        for text, cause in (KEY[:-8], "one public key"), ("-----BEGIN OPENSSH PRIVATE KEY", ".pub"):
            path.write_text(text)
            assert cause in refusal("club", "add", "Anna", "--key", path)
        path.write_text(f"restrict {KEY} anna@home\r\n", "utf-16")
        assert run("club", "add", "Anna", "--key", path).returncode == 0
        assert "Anna's already" in refusal("club", "add", "Bo", "--key", path)

    def test_the_join_code(self, home):
        code = run("club", "code", "--new").stdout.strip()
        assert run("club", "code").stdout.strip() == code
        with pytest.raises(FioritoError, match="not the join code"):
            visitor(home, "Anna").check_join_code("guess")
        visitor(home, "Anna").check_join_code(code.lower())
        assert "anyone may join" in run("club", "code", "--off").stdout


def test_deleting_everything_gives_no_second_first_try(home):
    play_daily(home, "Anna", 5, wins=False)
    anna = visitor(home, "Anna")
    devices.erase(anna.host, anna.folder)
    play_daily(home, "Anna", 1)
    assert today(home) == []


def test_a_look_from_another_device_does_not_cost_the_try(home):
    with visiting(home, "Anna", "Anna") as first:
        controller = begin_daily(first)
        with visiting(home, "Anna") as second:
            other = Controller(second, startup.usual_level(second))
            stored_games.play_daily(other, "beginner", daily.today())
            other.close()
        finish(controller, 5)
    assert today(home) == [(1, "Anna", "won", 5000)]


def test_a_download_leaves_a_member_s_game_in_the_club(home):
    with visiting(home, "Anna", "Anna") as player:
        controller = Controller(player, startup.usual_level(player))
        controller.open_first(deal(controller.setup.level, 40, 1), 40)
        assert writing.write_for_visitor(player.home, BytesIO()) == 1
        finish(controller, 5)
    assert tables.of_best_times(Club(Host(home)), "beginner")[0].time_ms == 5000
