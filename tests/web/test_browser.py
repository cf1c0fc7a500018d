import json
import os
import re
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from fiorito.formats import recognise, share_code
from tests.support import needs
from tests.support.fields import GARDEN, board
from tests.support.program import PROGRAM
from tests.support.serving import Screen, eventually, free_port, listening, server

CODE = share_code.write(board(*GARDEN), 18)
TO_WIN = [(0, 0), (2, 0), (5, 0), (5, 2), (4, 3)]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture
def chromium():
    path = needs.program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        with closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as browser:
            yield browser


class Tab:
    """A page, and the screen that its websocket has been sent."""

    def __init__(self, chromium, url, **device):
        self.page = chromium.new_context(**{"locale": "en-GB", **device}).new_page()
        self.screen, self.requests, self.errors = Screen(), [], []
        self.page.on("websocket", self._follow)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)
        self.sees("Quit")

    def _follow(self, socket):
        self.screen = screen = Screen(*map(int, re.findall(r"=(\d+)", socket.url)))
        socket.on("framereceived", screen.feed)

        def sent(message):
            if (message := json.loads(message))[0] == "resize":
                screen.screen.resize(message[1]["height"], message[1]["width"])

        socket.on("framesent", sent)

    def sees(self, words):
        found = eventually(
            lambda: words in self.screen.text, wait=lambda s: self.page.wait_for_timeout(1000 * s)
        )
        assert found, self.screen.text

    def load_the_garden(self):
        self.page.keyboard.press("g")
        self.sees("Paste")
        self.page.keyboard.type(CODE + "\n")
        self.sees("3 left")
        self.page.wait_for_timeout(700)  # The field is laid out a frame after the status bar.

    def pixel(self, column, row):
        box, screen = self.page.locator(".xterm-screen").bounding_box(), self.screen.screen
        return (
            box["x"] + (column + 0.5) * box["width"] / screen.columns,
            box["y"] + (row + 0.5) * box["height"] / screen.lines,
        )

    def cells(self):
        """The pixel at the middle of each of the garden's cells, found by the meadow's green."""
        rows = self.screen.screen.buffer
        green = [(x, y) for y in rows for x in rows[y] if rows[y][x].bg in ("4c9240", "45863a")]
        (left, right), (top, bottom) = (
            (min(axis), max(axis) + 1) for axis in zip(*green, strict=True)
        )
        width, height = (right - left) // 6, (bottom - top) // 4
        return {
            (x, y): self.pixel(left + x * width + width // 2, top + y * height + height // 2)
            for x in range(6)
            for y in range(4)
        }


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
        for cell in TO_WIN:
            page.mouse.click(*cells[cell])
        tab.sees("You won")

        page.keyboard.press("e")
        tab.sees("nothing lost")
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        assert recognise.read(Path(download.value.path()).read_bytes()).game.progress == 1
        assert download.value.suggested_filename.endswith(".fiorito")

        page.set_viewport_size({"width": 900, "height": 600})
        page.wait_for_timeout(500)
        box = page.locator(".xterm-screen").bounding_box()
        assert 850 < box["x"] + box["width"] <= 900
        assert 560 < box["height"] <= 600
        assert [url for url in tab.requests if not url.startswith(served.url)] == []
        assert tab.errors == []


@pytest.mark.parametrize("shift", [False, True])
def test_a_sideways_swipe_or_shift_and_the_wheel_scroll_sideways(chromium, shift):
    with server() as served:
        tab = Tab(chromium, served.url)
        tab.page.keyboard.type("d\t300\t3\t1\n")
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
        phone = {"viewport": {"width": 390, "height": 560}, "has_touch": True, "is_mobile": True}
        tab = Tab(chromium, served.url, **phone)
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
        assert "footer" not in tab.screen.text
        touch("touchStart", (200, 450))
        touch("touchMove", (200, 50))
        touch("touchEnd")
        tab.sees("footer")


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
