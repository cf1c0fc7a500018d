"""What a visitor through a real sshd is told about their room on the host, and what they keep."""

import os

import pytest

from fiorito.web.ssh import name_of_visitor
from tests.end_to_end.test_ssh import (
    all_gone,
    as_the_friend,
    as_the_manual_says,
    begin_expert,
    sshd,
)
from tests.support.program import PROGRAM, terminal
from tests.support.stored import WON, stock
from tests.support.visiting import rows_in, short_disk_for_programs
from tests.web.test_hosting import play_more

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX sshd")


def regular(keys, home):
    """Gives the usual key a folder with a win in it."""
    (keys / "proof").write_text(f"publickey {(keys / 'user.pub').read_text()}")
    stock(folder := home / "visitors" / name_of_visitor(keys / "proof"), WON)
    return folder


def test_near_the_host_s_limit_a_visitor_is_told_and_loses_nothing(tmp_path, home):
    with sshd(tmp_path, home, *as_the_manual_says("--max-megabytes 1")) as (ssh, _daemon):
        play_more(folder := regular(tmp_path, home), 122)
        before = rows_in(folder)
        with terminal(command=ssh) as game:
            assert game.wait_for("Your games fill 100%")
            game.send("q")
            assert game.ends()
    assert before <= rows_in(folder)


def test_on_a_short_disk_a_newcomer_is_a_guest_and_a_regular_is_not(tmp_path, home):
    short = f"env PYTHONPATH={short_disk_for_programs(tmp_path)['PYTHONPATH']} {PROGRAM}"
    settings = [line.replace(str(PROGRAM), short) for line in as_the_manual_says()]
    with sshd(tmp_path, home, *settings) as (ssh, _daemon):
        folder = regular(tmp_path, home)
        with terminal(command=as_the_friend(ssh)) as game:
            assert game.wait_for("(?s)nearly.*guest")
            begin_expert(game)
        with terminal(command=ssh) as game:
            begin_expert(game)
    assert list(home.glob("visitors/*/")) == [folder]
    assert ("games", 2) in rows_in(folder)


def test_a_lesson_outlasts_a_killed_client_and_an_onlooker_leaves_nothing(tmp_path, home):
    with sshd(tmp_path, home, *as_the_manual_says()) as (ssh, daemon):
        with terminal(command=ssh) as game:
            for keys, words in [("w", "Sprint"), ("\r", "Guessing well"), ("\r", r"to\sgo")]:
                game.send(keys)
                assert game.wait_for(words), game.text
                game.settle(quiet=1)  # An enter that comes at once is taken for a double press.
            game.send("\x1b[H\x1b[5~lljja")
            assert game.wait_for("Well done")
            (folder,) = home.glob("visitors/*/")
            learnt, processes = rows_in(folder), daemon.children(recursive=True)
        assert all_gone(processes)
        with terminal(command=as_the_friend(ssh)) as game:
            game.send("q")
            assert game.ends()
    assert list(home.glob("visitors/*/")) == [folder]
    assert rows_in(folder) == learnt != set()
