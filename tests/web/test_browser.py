import os
import subprocess
from pathlib import Path

import pytest

from fiorito.formats import recognise
from tests.support.program import PROGRAM
from tests.support.serving import eventually, free_port, listening, server
from tests.web.tab import PHONE, Tab

TO_WIN = [(0, 0), (2, 0), (5, 0), (5, 2), (4, 3)]


@pytest.mark.long
def test_a_visitor_sees_where_their_clicks_went_and_watches_par(chromium):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.load_the_garden()
        cells = tab.cells()
        tab.page.mouse.click(*cells[0, 3])
        tab.page.mouse.click(*cells[1, 0], button="right")
        for cell in TO_WIN:
            tab.page.mouse.click(*cells[cell])
        tab.sees("You won")
        for key, words in [
            ("v", "where clicks and time went"),
            ("w", "best line found"),
            ("ArrowRight", "Saving:"),
            ("d", "Clicks: 7, against a par of"),
        ]:
            tab.page.keyboard.press(key)
            tab.sees(words)


def test_a_game_is_flagged_resumed_won_and_exported_by_one_visitor_of_two(chromium):
    with server() as served:
        tab = Tab(chromium, served.url + "/?ping=http://elsewhere.example")
        page = tab.page
        tab.load_the_garden()  # With no click first: the page has the keyboard at once.
        cells = tab.cells()
        page.evaluate("addEventListener('contextmenu', e => window.menu = !e.defaultPrevented)")
        page.mouse.click(*cells[0, 3])
        page.mouse.click(*cells[1, 0], button="right")
        tab.sees("2 left")
        assert page.evaluate("window.menu") is False

        other = Tab(chromium, served.url)
        other.page.keyboard.press("s")
        other.sees("No games yet")

        page.reload()
        tab.sees("as you left it")
        page.keyboard.press("p")
        tab.sees("⚑ 2 left")
        tab.until(lambda: "as you left it" not in tab.screen.text)
        for cell in TO_WIN:
            page.mouse.click(*cells[cell])
        tab.sees("You won")
        tab.reload()
        tab.sees("You won")

        page.keyboard.press("e")
        tab.sees("nothing lost")
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        assert recognise.read(Path(download.value.path()).read_bytes()).game.progress == 1
        assert download.value.suggested_filename.endswith(".fiorito")

        page.set_viewport_size({"width": 900, "height": 600})
        tab.settles("You won")
        box = page.locator(".xterm-screen").bounding_box()
        assert 850 < box["x"] + box["width"] <= 900
        assert 560 < box["height"] <= 600
        assert [url for url in tab.requests if not url.startswith(served.url)] == []
        assert tab.errors == []


@pytest.mark.long
def test_f2_and_the_smiley_start_a_new_game_and_keys_act_under_the_pointer(chromium):
    with server() as served:
        tab = Tab(chromium, served.url)
        keyboard, mouse = tab.page.keyboard, tab.page.mouse
        tab.begin()
        keyboard.press("F2")
        tab.sees("Press f2 again")
        keyboard.press("F2")
        tab.sees("99 left")

        keyboard.press("a")
        tab.sees("98 left")
        lines = tab.screen.screen.display
        row = next(y for y, line in enumerate(lines) if ":)" in line)
        mouse.click(*tab.pixel(lines[row].index(":)"), row))
        tab.sees("99 left")

        keyboard.press(",")
        tab.sees("Keys act under")
        keyboard.type("j" * 10 + "\n,")
        tab.until(lambda: "Keys act under" not in tab.screen.text)
        mouse.move(*tab.pixel(5, row))
        keyboard.press("a")
        tab.sees("pointer is off")
        mouse.move(*tab.pixel(lines[row].index("left") // 2, row + 6))
        keyboard.press("a")
        tab.sees("98 left")


@pytest.mark.parametrize("shift", [False, True])
@pytest.mark.long
def test_a_sideways_swipe_or_shift_and_the_wheel_scroll_sideways(chromium, shift):
    with server() as served:
        tab = Tab(chromium, served.url)
        for key in ("d", *["ArrowDown"] * 6):
            tab.page.keyboard.press(key)
        tab.page.keyboard.type("\n300\t3\t1\n")
        tab.sees("300×3")
        tab.page.keyboard.press("a")
        tab.sees("0 left")
        tab.page.mouse.move(*tab.pixel(40, 10))
        if shift:
            tab.page.keyboard.down("Shift")

        def flag_has_scrolled_away():
            tab.page.mouse.wheel(*((0, 200) if shift else (200, 0)))
            tab.page.wait_for_timeout(50)
            return tab.screen.text.count("⚑") == 1

        assert eventually(flag_has_scrolled_away)


def test_a_phone_plays_by_tapping_holding_and_dragging(chromium):
    with server() as served:
        tab = Tab(chromium, served.url, **PHONE)
        fingers = tab.page.context.new_cdp_session(tab.page)

        def touch(kind, *points):
            touches = [{"x": x, "y": y} for x, y in points]
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        tab.load_the_garden()
        cells = tab.cells()
        assert cells[1, 0][0] - cells[0, 0][0] > 36
        tab.page.touchscreen.tap(*cells[0, 3])
        touch("touchStart", cells[1, 0])
        tab.sees("2 left")
        touch("touchEnd")
        for cell in TO_WIN:
            tab.page.touchscreen.tap(*cells[cell])
        tab.sees("You won")

        tab.page.keyboard.press("?")
        tab.sees("How to play")
        tab.page.keyboard.press("Escape")
        tab.until(lambda: "How to play" not in tab.screen.text)
        tab.page.keyboard.press(",")
        tab.sees("Level at start")
        touch("touchStart", (200, 250))  # This is on the list.
        touch("touchMove", (200, 5))
        touch("touchEnd")
        tab.until(lambda: "Level at start" not in tab.screen.text)


def test_plain_textual_serve_is_played_to_the_end_as_a_guest(chromium, home):
    port, folder = free_port(), Path(PROGRAM).parent
    command = [folder / "textual", "serve", "--host", "127.0.0.1", "--port", port, "fiorito-tui"]
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    with listening(command, port, env=environment, stdout=subprocess.DEVNULL) as served:
        tab = Tab(chromium, served.url)
        tab.page.wait_for_selector("body.-first-byte")
        tab.page.mouse.click(*tab.pixel(2, 0))
        tab.load_the_garden()
        cells = tab.cells()
        tab.page.mouse.click(*cells[0, 3])
        tab.page.mouse.move(*cells[1, 0])
        tab.page.mouse.down(button="right")  # The browser's menu swallows the release.
        tab.sees("2 left")
        tab.page.mouse.up(button="right")
        for cell in TO_WIN:
            tab.page.mouse.click(*cells[cell])
        tab.sees("You won")
        tab.page.close()
    assert list(home.iterdir()) == []
