"""What a visitor with a real browser is told about their room on the host, and what they keep."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from fiorito.web import visitors
from tests.support import needs
from tests.support.serving import server
from tests.support.stored import WON, stock
from tests.support.visiting import rows_in, short_disk_for_programs
from tests.web.conftest import QUIET
from tests.web.tab import CODE, PHONE, Tab


@pytest.fixture
def blocking_cookies(tmp_path):
    """Chromium with its own setting that blocks cookies, which also forbids a page any storage."""
    from playwright.sync_api import sync_playwright

    path, profile = needs.program("chromium", "chromium-browser"), tmp_path / "profile"
    (profile / "Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Default" / "Preferences").write_text(json.dumps(blocked))
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        with closing(launch(profile, executable_path=path, args=QUIET, locale="en-GB")) as context:
            yield SimpleNamespace(new_context=lambda **_options: context)


@pytest.mark.parametrize("link", ["", f"/?code={CODE}"], ids=["the page", "a link to a board"])
@pytest.mark.long
def test_a_browser_that_blocks_cookies_is_told_at_once(blocking_cookies, home, link):
    with server() as served:
        tab = Tab(blocking_cookies, served.url + link, first="3 left" if link else "Quit")
        tab.page.wait_for_timeout(700)  # The words must outlast the loading of the board.
        tab.sees("keeps no cookie")
        tab.page.keyboard.press("q")
        tab.says("you played as a guest")
    assert tab.errors == []
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("device", [{}, PHONE], ids=["a desktop", "a phone"])
@pytest.mark.long
def test_a_newcomer_on_a_short_disk_is_told_at_once(chromium, home, tmp_path, device):
    with server(**short_disk_for_programs(tmp_path)) as served:
        tab = Tab(chromium, served.url, first="Menu", **device)
        tab.until(lambda: all(word in tab.screen.text for word in ("disk", "guest", "saved.")))
    assert list(home.glob("visitors/*")) == []


@pytest.mark.long
def test_a_regular_is_known_among_other_sites_cookies(chromium, home):
    cookie = visitors.new_cookie()
    stock(folder := home / "visitors" / visitors.name_of(cookie), WON)
    odd = [("prefs", '{"a":1,"b":[2, 3]}'), ("a", 'b"c'), ("a b", "c"), ("", "nameless")]
    long = [(f"long{number}", "x" * 4000) for number in range(3)]
    with server() as served:
        context = chromium.new_context(locale="en-GB")
        for name, value in [*odd, (visitors.COOKIE, cookie), *long]:
            context.add_cookies([{"name": name, "value": value, "url": served.url}])
        Tab(SimpleNamespace(new_context=lambda **_options: context), served.url).begin()
    assert list(folder.parent.iterdir()) == [folder]
    assert ("games", 2) in rows_in(folder)


@pytest.mark.long
def test_someone_who_only_looks_around_leaves_no_folder(chromium, home):
    with server() as served:
        tab = Tab(chromium, served.url)
        for key, words in [("s", "No games yet"), ("w", "Sprint"), ("?", "How to play")]:
            tab.page.keyboard.press(key)
            tab.sees(words)
            tab.page.keyboard.press("Escape")
            tab.until(lambda words=words: words not in tab.screen.text)
        tab.page.keyboard.press("w")
        tab.sees("Sprint")
        assert list(home.glob("visitors/*"))
        tab.page.close()
    assert list(home.glob("visitors/*")) == []
