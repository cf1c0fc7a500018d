"""Under any mix of arrivals, kills and a full disk, no stored row goes unless its owner deleted it.

Each visit is a real process, which does one thing when it is told to. Its leaving can be stopped
before any step that touches a file, and there it is killed, or waits while others go on.
"""

import itertools
import multiprocessing
import os
import random
import sys
from contextlib import ExitStack, closing, suppress

import pytest

from fiorito.controller.player import Player
from fiorito.game.errors import FioritoError
from fiorito.storage.home import Home
from fiorito.web import visitors
from tests.support.disk import full_disk
from tests.support.visiting import MAKING, disk_with, folder_of, rows_in

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks, to start visits fast.")

STEPS = ("sqlite3.connect", "os.remove", "os.rmdir")
OF_A_GAME = ("games", "boards", "moves")


def visit(pipe, folder, disk_is_full):
    visitors._PATIENCE_SECONDS = 0  # noqa: SLF001 (whoever is in the way waits for the test)
    with suppress(FioritoError), ExitStack() as disk, ExitStack() as staying:
        if disk_is_full:
            disk.enter_context(full_disk())
        with disk_with(free_mb=0 if disk_is_full else 50_000):
            has_folder = staying.enter_context(visitors.staying(folder))
        player = Player(Home(folder, folder, most_megabytes=1) if has_folder else Home())
        pipe.send(has_folder)
        # The history is not opened until it is needed, so that others can act before that too.
        while (order := pipe.recv())[0] != "leave":
            pipe.send(obey(player, disk, *order))
        player.history.database.close()
        steps = itertools.count()

        def stop_once(event, _arguments):
            if event in STEPS and next(steps) == order[1]:
                pipe.send("stopped")
                pipe.recv()

        sys.addaudithook(stop_once)
    pipe.send("gone")


def obey(player, disk, order, *details):
    if order == "make":
        kind, number = details
        with suppress(FioritoError):
            MAKING[kind](player, number)
        return not player.saving_trouble
    if order == "delete":
        return player.history.delete(*details)
    return disk.enter_context(full_disk()) if details[0] else disk.close()


class Visit:
    def __init__(self, folder, disk_is_full):
        context = multiprocessing.get_context("fork")
        self.folder, (self.pipe, far_end) = folder, context.Pipe()
        self.process = context.Process(target=visit, args=(far_end, folder, disk_is_full))
        self.process.start()
        far_end.close()
        self.welcome = self.pipe.recv()

    def ask(self, *order):
        self.pipe.send(order)
        return self.pipe.recv()

    def kill(self):
        self.process.kill()
        self.process.join()
        self.pipe.close()


def stored_in(folder):
    """Work on the analysis board moves from one seat's key to another's."""
    rows = rows_in(folder)
    return {("memory", row[1].rstrip("0123456789")) if row[0] == "memory" else row for row in rows}


class Host:
    """Each step is a method, which does nothing if there is nobody to do it."""

    def __init__(self, home, chance):
        self.chance, self.numbers = chance, itertools.count(1)
        self.stored = {folder_of(home, number): set() for number in range(2)}
        self.playing, self.leaving, self.disk_is_full = [], [], False

    def one_of(self, visits):
        return self.chance.sample(visits, min(1, len(visits)))

    def arrive(self):
        (folder,) = self.chance.choices(list(self.stored), [3, 1])
        is_known, new = folder.exists(), Visit(folder, self.disk_is_full)
        if new.welcome == "gone":
            assert self.leaving
            new.kill()
        else:
            assert new.welcome == (is_known or not self.disk_is_full)
            self.playing.append(new)

    def make(self):
        for maker in self.one_of(self.playing):
            is_saving = maker.ask("make", self.chance.choice(list(MAKING)), next(self.numbers))
            if maker.welcome and is_saving and not self.disk_is_full:
                assert stored_in(maker.folder)

    def delete_a_game(self):
        for owner in self.one_of(self.playing):
            owner.ask("delete", 1)
            if owner.welcome:
                rows = self.stored[owner.folder]
                rows -= {row for row in rows if row[0] in OF_A_GAME and row[1] == 1}

    def leave(self):
        for leaver in self.one_of(self.playing):
            self.playing.remove(leaver)
            if leaver.ask("leave", self.chance.randrange(12)) == "stopped":
                self.leaving.append(leaver)
            else:
                leaver.kill()

    def finish_leaving(self):
        for leaver in self.one_of(self.leaving):
            assert leaver.ask("go on") == "gone"
            self.leaving.remove(leaver)
            leaver.kill()

    def kill(self):
        for victim in self.one_of(self.playing + self.leaving):
            (self.playing if victim in self.playing else self.leaving).remove(victim)
            victim.kill()

    def fill_or_free_the_disk(self):
        self.disk_is_full = not self.disk_is_full
        for each in self.playing:
            each.ask("disk", self.disk_is_full)

    def check(self):
        for folder, before in self.stored.items():
            self.stored[folder] = stored_in(folder)
            assert before <= self.stored[folder]
        assert all(each.folder.is_dir() for each in self.playing if each.welcome)

    def close(self):
        for each in self.playing + self.leaving:
            each.kill()


WEIGHTS = {
    Host.arrive: 5,
    Host.leave: 5,
    Host.make: 3,
    Host.finish_leaving: 3,
    Host.kill: 1,
    Host.delete_a_game: 1,
    Host.fill_or_free_the_disk: 1,
}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.long(keep=5)
def test_no_stored_row_goes_unless_its_owner_deleted_it(home, seed):
    chance = random.Random(seed)
    with closing(Host(home, chance)) as host:
        for step in chance.choices(list(WEIGHTS), WEIGHTS.values(), k=25):
            print(step.__name__)
            step(host)
            host.check()
