"""What the page says and does when its link or its game ends, and what the clock then shows."""

import signal
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from textual.color import Color

from fiorito.storage import themes
from fiorito.storage.database import Database
from fiorito.storage.history import History
from fiorito.storage.home import Home
from tests.support.serving import Network, eventually, games_of, has_ended, server
from tests.web.tab import Tab


def stored_game(home):
    (folder,) = (home / "visitors").iterdir()
    with closing(Database.for_reading(folder)) as database:
        (entry,) = History(database).entries()
    return entry


def think(tab, home, ms):
    """Makes no move until the stored clock has passed this time."""
    tab.until(lambda: stored_game(home).time_ms >= ms)


def carry_on(tab):
    assert tab.page.evaluate("document.activeElement.id") == "again"
    tab.screen.screen.reset()
    tab.page.keyboard.press("Enter")


@pytest.mark.long
def test_each_ending_has_its_own_words_and_the_keyboard_carries_on(chromium):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.begin()
        tab.page.keyboard.press("q")
        tab.says("You quit")
        tab.says("is saved")
        carry_on(tab)
        tab.sees("as you left it")

        other = Tab(chromium, served.url, beside=tab, first="as you left it")
        tab.says("another tab")
        tab.page.bring_to_front()
        carry_on(tab)
        other.says("another tab")
        tab.sees("as you left it")

        games_of(served)[0].kill()
        tab.says("a fault")
        carry_on(tab)
        tab.sees("as you left it")
        tab.page.keyboard.press("?")
        tab.sees("How to play")

        served.terminate()
        tab.says("The server has stopped")
        assert tab.errors == []


@pytest.mark.long
def test_a_visitor_without_cookies_is_not_told_that_the_game_is_saved(chromium):
    with server() as served:
        tab = Tab(chromium, served.url, first="Esci", locale="it-IT")
        tab.page.keyboard.press("q")
        tab.says("è salvata")
        tab.page.context.clear_cookies()
        carry_on(tab)
        tab.sees("Esci")
        tab.page.keyboard.press("q")
        tab.says("Non è stato salvato nulla")


@pytest.mark.long
def test_the_page_follows_the_player_s_theme_and_language(chromium, home):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.begin()
        tab.page.keyboard.press("q")
        tab.says("You quit")
        (folder,) = (home / "visitors").iterdir()
        (folder / "settings.toml").write_text('theme = "classic"\nlanguage = "it"\n')
        carry_on(tab)
        tab.sees("Esci")
        tab.page.keyboard.press("q")
        tab.says("Hai chiuso")

        def style(selector, name):
            return tab.page.eval_on_selector(selector, f"node => getComputedStyle(node).{name}")

        theme = themes.find(Home(), "classic").variables
        for selector in ("body", "main"):
            assert Color.parse(style(selector, "backgroundColor")) == Color.parse(
                theme["background"]
            )
        assert Color.parse(style("h1", "color")) == Color.parse(theme["primary"])
        assert style("h1", "backgroundColor") == "rgba(0, 0, 0, 0)"
        assert style("h1", "fontSize") == "32px"


@pytest.mark.long
def test_idle_time_is_taken_off_the_clock(chromium, home):
    with server("--idle-minutes", 0.15) as served:
        tab = Tab(chromium, served.url)
        tab.begin()
        think(tab, home, 2000)
        tab.page.keyboard.press("l")
        tab.says("nobody had played")
        assert 2000 <= stored_game(home).time_ms < 6000


@pytest.mark.parametrize("server_notices_first", [False, True])
@pytest.mark.long
def test_a_silent_cut_is_shown_mended_and_not_counted(chromium, home, server_notices_first):
    with server() as served, closing(Network(served.port)) as network:
        tab = Tab(chromium, network.url)
        tab.begin()
        think(tab, home, 4000)
        network.cut()
        at_the_cut = stored_game(home).time_ms
        tab.page.get_by_text("connection is down").wait_for(timeout=8000)
        if server_notices_first:
            assert eventually(lambda: not games_of(served))
        network.mend()
        tab.sees("as you left it")
        assert not tab.page.is_visible("#trouble")
        assert abs(stored_game(home).time_ms - at_the_cut) < 2500


@pytest.mark.long
def test_a_killed_server_keeps_the_time_played_and_the_page_finds_the_next(chromium, home):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.begin()
        think(tab, home, 4000)
        (game,) = games_of(served)
        served.send_signal(signal.SIGKILL)
        tab.says("connection is down")
        assert eventually(lambda: has_ended(game))
    with server(port=served.port):
        tab.sees("as you left it")
        assert 4000 <= stored_game(home).time_ms < 7000


@pytest.mark.long
def test_a_tab_that_reconnects_leaves_the_game_to_one_that_is_in_use(chromium):
    with server() as served, closing(Network(served.port)) as network:
        tab = Tab(chromium, network.url)
        network.cut()
        other = Tab(chromium, served.url, beside=tab)
        network.mend()
        tab.says("another tab")
        other.page.keyboard.press("?")
        other.sees("How to play")


@pytest.mark.long
def test_times_are_in_the_visitor_s_zone(chromium, home):
    zone = "Asia/Kathmandu"
    with server() as served:
        tab = Tab(chromium, served.url, timezone_id=zone)
        tab.load_the_garden()
        cells = tab.cells()
        tab.page.mouse.click(*cells[0, 3])
        tab.page.mouse.click(*cells[1, 0])
        tab.sees("You lost")
        tab.page.keyboard.press("e")
        tab.sees("nothing lost")
        with tab.page.expect_download() as download:
            tab.page.keyboard.press("Enter")
        started = datetime.fromtimestamp(stored_game(home).started_ms // 1000, ZoneInfo(zone))
        named = datetime.strptime(
            download.value.suggested_filename, "fiorito-%Y%m%d-%H%M%S.fiorito"
        )
        assert 0 <= (named.replace(tzinfo=ZoneInfo(zone)) - started).total_seconds() < 120
        tab.page.keyboard.press("Escape")
        tab.until(lambda: "nothing lost" not in tab.screen.text)
        tab.page.keyboard.press("s")
        tab.sees(f"{started:%m-%d %H:%M}")
