"""A tab in a real browser."""

import json
import re
from base64 import b64encode

from fiorito.formats.boards import share_code
from tests.support.fields import GARDEN, board
from tests.support.serving import Screen, eventually

CODE = share_code.write(board(*GARDEN), 18)
PHONE = {"viewport": {"width": 390, "height": 560}, "has_touch": True, "is_mobile": True}


class Tab:
    """A page, and the screen that its websocket has been sent."""

    def __init__(self, chromium, url, beside=None, first="≡ Menu", **device):
        options = {"locale": "en-GB", **device}
        self.page = (beside.page.context if beside else chromium.new_context(**options)).new_page()
        self.screen, self.requests, self.errors = Screen(), [], []
        self.state = {}
        self.page.on("websocket", self._follow)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)
        self.sees(first)

    def _follow(self, socket):
        self.screen = screen = Screen(*map(int, re.findall(r"(?:width|height)=(\d+)", socket.url)))
        socket.on("framereceived", screen.feed)

        def received(message):
            if isinstance(message, str) and (message := json.loads(message))[0] == "state":
                self.state = message[1]

        socket.on("framereceived", received)

        def sent(message):
            if (message := json.loads(message))[0] == "resize":
                screen.screen.resize(message[1]["height"], message[1]["width"])

        socket.on("framesent", sent)

    def reload(self):
        """Forgets the old screen, so that waiting for words means waiting for the new one."""
        self.screen = Screen()
        self.page.reload()

    def sees(self, words):
        self.until(lambda: words in self.screen.text)

    def until(self, check):
        found = eventually(check, wait=lambda seconds: self.page.wait_for_timeout(1000 * seconds))
        assert found, self.screen.text

    def says(self, words):
        """Waits for words of the page's own, outside the terminal."""
        self.page.get_by_text(words).wait_for()

    def begin(self):
        """Starts a game that one open cannot win, and flags a cell, which leaves 98."""
        self.page.keyboard.press("d")
        self.sees("Custom field")
        for key in ("ArrowDown", "ArrowDown", "Enter"):
            self.page.keyboard.press(key)
        self.sees("99 left")
        self.page.keyboard.type("ahhhhhhb")
        self.sees("98 left")
        self.until(lambda: " 0%" not in self.screen.text)

    def drop(self, name, data):
        script = """([name, data]) => {
            const dataTransfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(data), c => c.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }"""
        self.page.evaluate(script, [name, b64encode(data).decode()])

    def load_the_garden(self):
        self.page.keyboard.press("g")
        self.sees("Paste")
        self.page.keyboard.type(CODE + "\n")
        self.until(lambda: self.state.get("look", {}).get("field") in ([6, 4], None))
        self.settles("3 left")

    def settles(self, words):
        """Waits until the game has filled the terminal, whose size changes with the font."""

        def is_at_rest():
            before = self.screen.text, self.screen.screen.columns
            self.page.wait_for_timeout(700)
            is_whole = words in before[0] and "Menu" in "".join(before[0].split("\n")[-3:])
            return is_whole and before == (self.screen.text, self.screen.screen.columns)

        self.until(is_at_rest)

    def pixel(self, column, row):
        box, screen = self.page.locator(".xterm-screen").bounding_box(), self.screen.screen
        return (
            box["x"] + (column + 0.5) * box["width"] / screen.columns,
            box["y"] + (row + 0.5) * box["height"] / screen.lines,
        )

    def cells(self):
        """The pixel at the middle of each of the garden's cells, found by the field's green."""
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
