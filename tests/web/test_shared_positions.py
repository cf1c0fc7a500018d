import re
from pathlib import Path

import pytest

from fiorito.formats import recognise
from tests.support.serving import server
from tests.web.tab import Tab


def open_the_board(tab):
    tab.page.keyboard.press("Control+p")
    tab.sees("All commands")
    tab.page.keyboard.type("Analysis\n")


@pytest.mark.long
def test_a_visitor_types_a_position_keeps_it_and_asks_a_friend(chromium):
    with server() as served:
        tab = Tab(chromium, served.url)
        open_the_board(tab)
        tab.sees("Type the numbers")
        tab.page.keyboard.type("001\n001\n123")
        tab.sees("1 cell is safe")
        tab.reload()
        tab.sees("1 cell is safe")

        with tab.page.expect_download() as download:
            tab.page.keyboard.press("s")
        saved = recognise.read(Path(download.value.path()).read_bytes())
        assert str(saved.position).split()[2] == "123HHHHHH"

        tab.page.keyboard.press("c")
        tab.sees("A link to this position")
        link = re.search(r"http\S+", tab.screen.text)[0]
        friend = Tab(chromium, link, first="What would you do here?")
        friend.reload()
        friend.sees("What would you do here?")
        friend.page.keyboard.type("kkhb")
        friend.sees("Right: that cell is safe")
        assert tab.errors == friend.errors == []
