"""Two browsers and an SSH client in one race, with a projector, through a killed server."""

import os
import re

import pytest

from tests.end_to_end.test_ssh import as_the_manual_says, sshd
from tests.support.hosting import games_in
from tests.support.program import terminal
from tests.support.serving import server
from tests.web.tab import Tab
from tests.web.test_club_in_browser import choose


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX sshd")
@pytest.mark.long(keep=1)
def test_browsers_and_ssh_share_a_race_that_outlasts_the_server(chromium, home, tmp_path):
    with server() as served, sshd(tmp_path, home, *as_the_manual_says()) as (ssh, _daemon):
        anna = Tab(chromium, served.url)
        choose(anna, "start a race", "costs time")
        anna.page.keyboard.press("ArrowLeft")
        anna.sees("Expert")
        anna.page.keyboard.press("Enter")
        anna.sees("?race=")
        code = re.search(r"\?race=(\w+)", anna.screen.text)[1]
        bo = Tab(chromium, f"{served.url}/?race={code}", first="will start it")
        with terminal(command=ssh) as cy:
            cy.send(f"\x10join a race\r{code.lower()}\r")
            anna.sees("Player 3")
            projector = Tab(chromium, f"{served.url}/?watch={code}", first="Player 3")
            anna.page.keyboard.press("Enter")
            assert cy.wait_for("0:01", 30), cy.text
            cy.send("\x1b[H\x1b[5~\ta")
            for tab in (anna, bo):
                tab.until(lambda tab=tab: re.search(r"0:(?!00)\d\d", tab.screen.text))
                tab.page.keyboard.press("Tab")
                tab.page.keyboard.press("a")
                tab.sees("98 left")
            projector.sees("The race is on")
            served.kill()
            served.wait()
            with server(port=served.port):
                for tab in (anna, bo):
                    tab.reload()
                    tab.sees("98 left")
                    assert f"Race {code}" in tab.screen.text
                assert cy.wait_for("98 left")
    games = [game for folder in home.glob("visitors/*/") for game in games_in(folder)]
    assert len({mines for *_rest, mines in games}) == 1
    assert ["flag" in moves for _started, _result, moves, _mines in games] == [True] * 3
