"""The App under Textual's Pilot, with a clock that the test turns."""

from contextlib import asynccontextmanager

from textual import events

from fiorito.controller import startup
from fiorito.controller.player import Player
from fiorito.game.clock import Clock
from fiorito.storage.home import Home
from fiorito.ui.app import FioritoApp
from fiorito.ui.terminal import themes

_KEYS = {"space": " ", "enter": "\r", "tab": "\t"}


class Time:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


class Driver:
    def __init__(self, pilot, time):
        self.pilot, self.app, self.time = pilot, pilot.app, time
        self.play = self.app.play

    @property
    def game(self):
        return self.play.game

    @property
    def cursor(self):
        field = self.app.screen.field
        return field.position.size.xy(field.cursor)

    @property
    def lines(self):
        # The tests alone look behind Textual's public API: it has no other way to read a screen.
        return [strip.text for strip in self.app.screen._compositor.render_strips()]  # noqa: SLF001

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen's text with its line breaks and bars undone."""
        return " ".join(self.text.replace("▌", " ").replace("│", " ").split())

    async def settle(self):
        await self.pilot.pause()
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()

    def send_key(self, key):
        self.app.post_message(events.Key(key, _KEYS.get(key, key if len(key) == 1 else None)))

    def send_click(self, x, y):
        for kind in ("down", "up"):
            self._send(kind, 1, x, y, False)

    async def press(self, *keys):
        for key in keys:
            self.send_key(key)
            await self.pilot.pause()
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
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        await self.click_at(line.index(text), y)

    async def click_at(self, x, y):
        self.send_click(x, y)
        await self.settle()

    def _send(self, kind, button, x, y, ctrl):
        event = {"down": events.MouseDown, "up": events.MouseUp, "move": events.MouseMove}[kind]
        self.app.post_message(event(None, x, y, 0, 0, button, False, False, ctrl, x, y))

    def cell(self, x, y):
        """The characters and the style of a cell's middle line."""
        field = getattr(self.app.screen, "field", self.play.field)
        width, height = field.cell_size
        left = x * width - field.scroll_offset.x
        line = field.render_line(y * height + height // 2 - field.scroll_offset.y)
        segments = list(line.crop(left, left + width))
        inked = next((part for part in segments if part.text.strip("[] ")), segments[0])
        return "".join(part.text for part in segments), inked.style


@asynccontextmanager
async def playing(setup, size=(80, 24), home=None, theme=None, **options):
    time = Time()
    player = Player(Home(home, home, may_name_paths=bool(home)), clock=Clock(time), **options)
    setup = setup or startup.game_to_resume(player) or startup.usual_level(player)
    app = FioritoApp(player, setup, themes.starting(player, theme))
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot, time)
        await driver.settle()
        yield driver
    player.clock.stop()
    player.autosave.save()
    player.history.database.close()
