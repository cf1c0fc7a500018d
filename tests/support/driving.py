"""The App under Textual's Pilot, with a clock that the test turns."""

from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from unittest.mock import patch

from textual import events

from fiorito.controller import startup
from fiorito.controller.controller import Controller
from fiorito.controller.player import Player
from fiorito.game.clock import Clock
from fiorito.storage.home import Home
from fiorito.ui.app import FioritoApp
from fiorito.ui.field import pictures
from fiorito.ui.review.screen import ReviewScreen
from fiorito.ui.terminal import themes

_KEYS = {"space": " ", "enter": "\r", "tab": "\t"}
_MOUSE = {
    "down": events.MouseDown,
    "up": events.MouseUp,
    "move": events.MouseMove,
    "wheel down": events.MouseScrollDown,
    "wheel right": events.MouseScrollRight,
}


class Time:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


class Driver:
    def __init__(self, pilot, time):
        self.pilot, self.app, self.time = pilot, pilot.app, time
        self.play, self.controller = self.app.screen_stack[0], self.app.controller
        self.history = self.controller.player.history

    @property
    def game(self):
        return self.controller.game

    @property
    def cursor(self):
        field = self.app.screen.field
        return field.position.size.xy(field.view.cursor)

    @property
    def strips(self):
        # The tests alone look behind Textual's public API: it has no other way to read a screen.
        return self.app.screen._compositor.render_strips()  # noqa: SLF001

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def top(self):
        """The first line with anything on it, which is the status bar or the tabs."""
        return next(line for line in self.lines if line.strip())

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen's text with its line breaks and bars undone.

        The field and the chart come last, so that they do not break up the sentences beside them.
        """
        lines = self.lines
        for widget in self.app.screen.query("Field, ProgressChart"):
            left, top, right, bottom = widget.region.corners
            for y, line in enumerate(lines[top:bottom], top):
                lines[y] = f"{line[:left]} {line[right:]}"
                lines.append(line[left:right])
        return " ".join(" ".join(lines).replace("▌", " ").replace("│", " ").split())

    async def settle(self):
        """Waits until every event is handled, all background work is done, and it is painted."""
        for _round in range(3):
            await self.pilot.pause(0)
            await self.app.workers.wait_for_complete()
        await self.pilot.pause(0)

    async def until(self, check):
        """For what goes on by itself, on a timer."""
        for _wait in range(1000):
            if check():
                return
            await self.pilot.pause(0.02)
        raise AssertionError(self.text)

    async def choose(self, command):
        """Runs a command from the menu."""
        await self.press("ctrl+p", *command.split()[0], "enter")

    async def confirm(self):
        """Answers a question, after the time that it takes to read one."""
        assert "this game" in self.words
        self.time.seconds += 1
        await self.press("enter")

    async def review(self, replay):
        self.app.call_later(self.app.open_screen, ReviewScreen(replay))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def send_key(self, key):
        self.app.post_message(events.Key(key, _KEYS.get(key, key if len(key) == 1 else None)))

    def send_click(self, x, y):
        for kind in ("down", "up"):
            self._send(kind, 1, x, y, False)

    async def press(self, *keys):
        for key in keys:
            self.send_key(key)
            await self.pilot.pause(0)
        await self.settle()

    def point(self, x, y):
        field = getattr(self.app.screen, "field", self.play.field)
        corner = field.content_region.offset - field.scroll_offset
        return corner.x + x * field.cell_size.width, corner.y + y * field.cell_size.height

    async def mouse(self, *steps, ctrl=False):
        """Each step is (kind, button, cell x, cell y), sent as a terminal would."""
        for kind, button, x, y in steps:
            self._send(kind, button, *self.point(x, y), ctrl)
        await self.settle()

    async def click(self, x, y, button=1, ctrl=False):
        await self.mouse(("down", button, x, y), ("up", button, x, y), ctrl=ctrl)

    async def click_text(self, text):
        await self.click_at(*self.find(text))

    def find(self, text):
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        return line.index(text), y

    async def click_at(self, x, y):
        self.send_click(x, y)
        await self.settle()

    async def wheel(self, kind, x=40, y=10, shift=False):
        self._send(f"wheel {kind}", 0, x, y, False, shift)
        await self.settle()

    def _send(self, kind, button, x, y, ctrl, shift=False):
        self.app.post_message(_MOUSE[kind](None, x, y, 0, 0, button, shift, False, ctrl, x, y))

    def cell(self, x, y):
        """The characters and the style of a cell's middle line."""
        field = getattr(self.app.screen, "field", self.play.field)
        width, height = field.cell_size
        left = x * width - field.scroll_offset.x
        line = field.render_line(y * height + height // 2 - field.scroll_offset.y)
        segments = list(line.crop(left, left + width))
        inked = next((part for part in segments if part.text.strip("[]┗┛ ")), segments[0])
        return "".join(part.text for part in segments), inked.style


async def answer(player, right):
    """Clicks a right or a wrong cell in the drill on show."""
    drill = player.app.screen.attempt.drill
    covered = filter(drill.position.can_open, range(drill.position.size.area))
    cell = next(cell for cell in covered if (cell in drill.answers) == right)
    player.time.seconds += 1
    await player.click(*drill.position.size.xy(cell))


@asynccontextmanager
async def playing(
    setup, size=(80, 24), home=None, theme=None, first_run=False, glyphs=False, **options
):
    """With `glyphs`, cells are of two rows, and show plain characters that a test can read."""
    time = Time()
    if visitor := options.get("visitor"):
        files = Home(visitor.folder, visitor.folder, most_megabytes=100)
    else:
        files = Home(home, home, may_name_paths=bool(home))
    player = Player(files, clock=Clock(time), **options)
    if glyphs:
        player.settings_file.now = replace(player.settings, cell_size="medium")
    controller = Controller(player, setup or startup.first_game(player))
    controller.is_newcomer &= first_run
    app = FioritoApp(controller, themes.starting(player, theme), opens=None if setup else "left")
    with patch.object(pictures, "LEAST_ROWS", 3) if glyphs else nullcontext():
        async with app.run_test(size=size) as pilot:
            driver = Driver(pilot, time)
            await driver.settle()
            yield driver
    driver.last_words = controller.close()
