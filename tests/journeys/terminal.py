"""The real App in a headless terminal: events go in, and painted lines come out."""

import asyncio
import contextvars
from contextlib import ExitStack, chdir, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from tests.journeys.loop import SimulatedLoop
from tests.journeys.screen import Screen

LEFT, RIGHT = 1, 3
USUAL_SIZE = (80, 24)

# A change takes a few frames to be laid out and painted.
_SECONDS_TO_SETTLE = 0.12
# This is longer than a double click, so the game takes the next input as meant.
_SECONDS_TO_THINK = 0.75
_CHARACTERS = {"space": " ", "enter": "\r", "tab": "\t"}


@contextmanager
def program(folder, now):
    """Builds the App as the command line does. No other code here knows how it is put together."""
    from fiorito import language
    from fiorito.controller import startup
    from fiorito.controller.controller import Controller
    from fiorito.controller.player import Player
    from fiorito.controller.visitor import Visitor
    from fiorito.game.clock import Clock
    from fiorito.storage.home import Home
    from fiorito.storage.host.folders import Host
    from fiorito.ui.app import FioritoApp
    from fiorito.ui.terminal import themes

    language.Language("en").use()
    visitor = Visitor(Host(folder.parents[1]), folder, folder.name, "Terminal")
    player = Player(Home(folder, folder, may_name_paths=True), clock=Clock(now), visitor=visitor)
    controller = Controller(player, startup.first_game(player))
    app = FioritoApp(controller, themes.starting(player, None), opens="left")
    app.animation_level = "full"  # Players have animations, which the other tests turn off.
    try:
        yield app
    finally:
        controller.close()


class _FixedDate(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime(2025, 5, 1, 12, tzinfo=UTC)


class Terminal:
    """A new player's terminal and folder. The seed decides every board that is dealt."""

    def __init__(self, seed):
        self.size = USUAL_SIZE
        self._loop, self._seconds = SimulatedLoop(), 0.0
        self._app = self._host = self._screen = None
        self._exits = ExitStack()
        enter = self._exits.enter_context
        # The player is a host's visitor who may also name files, and so has every feature.
        self.folder = Path(enter(TemporaryDirectory()), "visitors", "a" * 32)
        self.folder.mkdir(parents=True)
        (self.folder / "settings.toml").write_text('cell_size = "small"\n')
        enter(chdir(self.folder))  # Exports are saved in the working folder.
        enter(patch("PIL.ImageGrab.grabclipboard", lambda: None))
        enter(patch("os.urandom", Random(seed).randbytes))
        enter(patch("fiorito.game.daily.datetime", _FixedDate))
        enter(patch("fiorito.storage.host.club.now_ms", lambda: round(1e12 + 1000 * self._seconds)))
        enter(patch("textual._time.get_time", self._loop.time))
        enter(patch("textual.timer.sleep", asyncio.sleep))  # On Windows its own uses real time.
        # Textual takes many seconds to draw a crash, which the test raises anyway.
        enter(patch("rich.traceback.Traceback", lambda **_options: ""))
        self._exits.callback(self._loop.close)
        self._exits.callback(self.stop)

    def close(self):
        self._exits.close()

    def start(self):
        self._hung_up = asyncio.Event()
        self._host = self._loop.create_task(self._run())
        self.wait()

    async def _run(self):
        """One task holds the App from start to end, because its context variables live there."""
        with program(self.folder, lambda: self._seconds) as self._app:
            async with self._app.run_test(size=self.size):
                self._context = contextvars.copy_context()
                await self._hung_up.wait()

    def stop(self):
        """Ends the program, and raises the exception that it died of, if there was one."""
        host, self._host = self._host, None
        if host:
            self._hung_up.set()
            self._loop.run_for(5)
            assert host.done(), "The program does not end."
            host.result()

    @property
    def running(self):
        return self._host is not None

    def wait(self, seconds=_SECONDS_TO_SETTLE):
        self._screen = None
        self._loop.run_for(seconds)
        if self._host.done() or self._app.return_code is not None:
            self.stop()
            return
        answers = []
        self._app.call_later(answers.append, True)
        self._loop.run_for(0)
        assert answers, "The program hangs."

    @property
    def screen(self):
        assert self.running, "The program has ended."
        if self._screen is None:
            # Textual has no public way to read a screen.
            compositor = self._app.screen._compositor  # noqa: SLF001
            self._screen = Screen(self._context.run(compositor.render_strips))
        return self._screen

    @property
    def clipboard(self):
        return self._app.clipboard

    def send(self, *inputs, at_once=False):
        """Sends events in one batch. With `at_once`, they come as a double click's second half."""
        assert self.running, "The program has ended."
        self._seconds += 0 if at_once else _SECONDS_TO_THINK
        for event in inputs:
            self._loop.call_soon(self._app.post_message, event)
        self.wait()

    def press(self, *keys, at_once=False):
        for key in keys:
            self.send(key_event(key), at_once=at_once)

    def type(self, keys):
        """Sends the keys with no frame between them, as they arrive over a slow link."""
        self.send(*map(key_event, keys))

    def click(self, x, y, button=LEFT, at_once=False):
        self.send(*click_events(x, y, button), at_once=at_once)

    def move_pointer(self, x, y):
        self.send(events.MouseMove(None, x, y, 0, 0, 0, False, False, False, x, y))

    def paste(self, text):
        self.send(events.Paste(text))

    def resize(self, size):
        self.size = size
        self.send(events.Resize(Size(*size), Size(*size)))


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, _CHARACTERS.get(key))


def click_events(x, y, button):
    return [
        kind(None, x, y, 0, 0, button, False, False, False, x, y)
        for kind in (events.MouseDown, events.MouseUp)
    ]
