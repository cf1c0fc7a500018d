import os
import shutil
from itertools import count
from unittest.mock import patch

import pytest

from fiorito.game.errors import FioritoError
from fiorito.storage.host import codes, devices
from fiorito.storage.host.club import now_ms
from tests.support import hosting, needs
from tests.support.hosting import games_in, play_daily, visiting, visitor
from tests.support.stored import LOST, WON, store
from tests.support.visiting import MAKING, rows_in


def play(home, word, *scripts):
    with visiting(home, word) as player:
        for script in scripts:
            store(player, script)
    return games_in(player.home.data)


def link(home, word, to):
    visitor(home, word).take_link(visitor(home, to).offer_link())


def test_three_devices_become_one_player_with_all_that_each_had(home):
    each = [play(home, word, WON, LOST) for word in ("phone", "laptop", "key")]
    stranger = play(home, "stranger", WON)
    link(home, "phone", to="laptop")
    link(home, "laptop", to="key")
    for word in ("phone", "laptop", "key"):
        assert play(home, word) == sorted(game for games in each for game in games)
    assert play(home, "stranger") == stranger
    own = visitor(home, "phone")
    assert {device.kind for device in devices.of(own.host, own.folder)} == {
        "phone",
        "laptop",
        "key",
    }


@pytest.mark.parametrize("kind", MAKING)
def test_whatever_a_device_had_comes_along(home, kind):
    with visiting(home, "phone") as player:
        MAKING[kind](player, 1)
    before = rows_in(player.home.data)
    link(home, "phone", to="laptop")
    with visiting(home, "phone") as player:
        assert "linked" in player.take_remarks()
    assert before and before <= rows_in(player.home.data)


def test_a_move_made_on_a_device_that_was_still_open_is_not_lost(home):
    with visiting(home, "phone") as still_open:
        store(still_open, WON)
        link(home, "phone", to="laptop")
        assert len(play(home, "laptop")) == 1
        store(still_open, LOST)
        assert still_open.visitor.has_moved()
    assert len(play(home, "laptop")) == 2


def test_a_code_works_once_in_any_spelling_and_for_ten_minutes(home):
    code = visitor(home, "laptop").offer_link()
    with patch.object(codes, "now_ms", lambda: now_ms() + 601_000):
        with pytest.raises(FioritoError, match="no longer good"):
            visitor(home, "late").take_link(code)
    code = visitor(home, "laptop").offer_link()
    with pytest.raises(FioritoError, match="your own"):
        visitor(home, "laptop").take_link(code)
    visitor(home, "phone").take_link(f" {code.lower().replace('-', ' ')} ")
    with pytest.raises(FioritoError, match="no longer good"):
        visitor(home, "second").take_link(code)


def test_guessing_is_held_back_for_a_device_and_for_all(home):
    code = visitor(home, "laptop").offer_link()
    for number in range(100):
        with pytest.raises(FioritoError, match="wrong, or"):
            visitor(home, f"guesser {number // 5}").take_link("AAAA-AAAA")
        if number == 4:
            with pytest.raises(FioritoError, match="Too many"):
                visitor(home, "guesser 0").take_link(code)
    with pytest.raises(FioritoError, match="Too many"):
        visitor(home, "new cookie").take_link(code)


def test_a_removed_device_is_a_newcomer_even_if_the_folder_bears_its_name(home):
    games = play(home, "laptop", WON)
    link(home, "phone", to="laptop")
    phone = visitor(home, "phone")
    devices.remove(phone.host, phone.folder, hosting.device("laptop"))
    with visiting(home, "laptop") as player:
        assert "removed this one" in player.take_remarks()
    assert (play(home, "laptop"), play(home, "phone")) == ([], games)


def test_deleting_everything_leaves_no_game_or_name_on_the_host(home):
    play_daily(home, "Annabella", 5)
    play_daily(home, "Bruno", 5)
    link(home, "phone", to="Annabella")
    anna = visitor(home, "phone")
    devices.erase(anna.host, anna.folder)
    with visiting(home, "phone") as player:
        assert "deleted" in player.take_remarks()
        assert (player.history.entries(), player.visitor.name) == ([], "")
    assert [path.name for path in anna.folder.iterdir()] == ["moved.json"]
    assert b"Annabella" not in (home / "club.sqlite3").read_bytes()
    assert len(play(home, "Bruno")) == 1


def test_a_record_that_cannot_be_read_makes_a_guest_and_opens_nobody_s_games(home):
    play(home, "laptop", WON)
    link(home, "phone", to="laptop")
    (home / "host/devices" / hosting.device("laptop")).write_text("{")
    with visiting(home, "laptop") as player:
        assert player.home.data is None
        assert "cannot be read" in player.take_remarks()


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_a_link_that_is_killed_anywhere_loses_nothing_and_leaks_nothing(home, tmp_path):
    play_daily(home, "Anna", 20)
    own, other = play(home, "Anna", WON), play(home, "laptop", LOST)
    stranger, code = play(home, "stranger", WON), visitor(home, "laptop").offer_link()

    def link_and_arrive():
        visitor(host, "Anna").take_link(code)
        play(host, "Anna")

    for step in count(0, 3 if needs.EVERYTHING else 29):
        shutil.copytree(home, host := tmp_path / str(step))
        killed = hosting.is_killed_during(link_and_arrive, step)
        found = play(host, "Anna"), play(host, "laptop")
        assert found in ((own, other), (sorted(own + other),) * 2)
        assert play(host, "stranger") == stranger
        anna = visitor(host, "Anna")
        assert anna.club.find("anna") == anna.folder
        if not killed:
            break
    assert step > 100
    assert found[0] == found[1]
