"""A host's folder with visitors and members in it, made as the game makes them."""

import os
import signal
import sys
from contextlib import closing, contextmanager
from hashlib import sha256

from fiorito.analysis.dealing import no_guess
from fiorito.controller.controller import Controller
from fiorito.controller.requests import Intent
from fiorito.controller.visitor import Visitor
from fiorito.game.clock import Clock
from fiorito.storage import levels
from fiorito.storage.database import Database
from fiorito.storage.host import devices
from fiorito.storage.host.folders import Host
from fiorito.web import visit
from tests.support.driving import Time


def device(word):
    return sha256(word.encode()).hexdigest()[:32]


def visitor(home, word, name=""):
    """The visitor whose device has this word for a cookie. With a name, they join the club."""
    host = Host(home)
    found = Visitor(host, devices.folder_of(host, device(word)), device(word), word)
    host.make(found.folder)
    if name:
        found.join(name)
    return found


@contextmanager
def visiting(home, word, name=""):
    """Gives the player, as they arrive by that device."""
    with visit.arriving(Host(home), device(word), word, 100) as player:
        player.clock = Clock(Time())
        with closing(player.history.database):
            if name:
                player.visitor.join(name)
            yield player


def begin_daily(player, level="beginner", day=""):
    setup = player.daily(levels.find(player.home, level).setup, day)
    controller = Controller(player, setup)
    controller.open_first(board_of(setup), setup.first)
    return controller


def board_of(setup):
    return no_guess.deal(setup.level, setup.first, setup.seed)


def finish(controller, seconds, wins=True):
    controller.player.clock.now.seconds += seconds
    board = controller.game.board
    for cell in range(board.size.area):
        if (cell not in board.mines) == wins and controller.game.position.can_open(cell):
            controller.play(Intent.OPEN, cell)
    return controller


def play_daily(home, name, seconds, wins=True, level="beginner"):
    with visiting(home, name, name) as player:
        finish(begin_daily(player, level), seconds, wins)


def games_in(folder):
    """Names each game by its start and its moves, so that a copy of it has the same name."""
    with closing(Database.for_reading(folder)) as history:
        return sorted(
            history.rows(
                "SELECT started, result, (SELECT group_concat(ms || action || cell) FROM moves "
                "WHERE game = id), (SELECT mines FROM boards WHERE game = id) FROM games"
            )
        )


_WRITES = {"execute", "executemany", "replace", "rename", "unlink", "mkdir", "link", "__exit__"}


def is_killed_during(work, step):
    """Does the work in a forked process, which gets kill -9 before its call number `step`.

    Only calls that can write are counted. Returns False if the work ended first.
    """
    if not (pid := os.fork()):
        calls = iter(range(step))

        def count(_frame, event, function):
            if event == "c_call" and function.__name__ in _WRITES and next(calls, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.setprofile(count)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return bool(status)
