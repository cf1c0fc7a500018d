"""Racers on one host, with a clock that the test turns for all of them."""

from contextlib import ExitStack
from unittest.mock import patch

from fiorito import Level, Size
from fiorito.controller.racing import hosted_race
from fiorito.controller.racing.hosted_race import HostedRace
from fiorito.controller.requests import Intent
from fiorito.game.clock import Clock
from fiorito.storage.host import club
from tests.support.driving import Time
from tests.support.hosting import visiting

BEGINNER = Level(Size(9, 9), 10)
CROWDED = Level(Size(9, 9), 16)
"""No first cell wins this by itself."""


class Track:
    def __init__(self, home, time=None):
        self._home, self.time, self._races, self._exits = home, time or Time(), [], ExitStack()
        start = club.now_ms()
        now = patch.object(club, "now_ms", lambda: start + round(1000 * self.time.seconds))
        self._exits.enter_context(now)

    def close(self):
        self._exits.close()

    def _player(self, name):
        player = self._exits.enter_context(visiting(self._home, name, name))
        player.clock = Clock(self.time)
        return player

    def _follow(self, race):
        self._races.append(race)
        self._exits.callback(race.close)
        self.wait(0)
        return race

    def join(self, name, code, watches=False):
        return self._follow(HostedRace(self._player(name), code, watches))

    def gather(self, starter, *others, level=CROWDED, sudden_death=False):
        first = self._follow(hosted_race.create(self._player(starter), level, sudden_death))
        return first, *(self.join(name, first.code) for name in others)

    def start(self, *names, **options):
        everyone = self.gather(*names, **options)
        everyone[0].start_round(0, everyone[0].deal(bool))
        self.wait(4)
        return everyone

    def drop(self, race):
        self._races.remove(race)

    def wait(self, seconds):
        """Everyone is heard from at least every five seconds meanwhile."""
        for step in [5] * int(seconds // 5) + [seconds % 5, 0, 0]:
            self.time.seconds += step
            for race in self._races:
                race.tick()


def _covered(race, is_mine):
    game = race.live.game
    cells = filter(game.position.can_open, range(game.level.size.area))
    return next(cell for cell in cells if (cell in game.board.mines) == is_mine)


def open_one(race):
    race.play(Intent.OPEN, _covered(race, is_mine=False))


def hit_a_mine(race):
    return race.play(Intent.OPEN, _covered(race, is_mine=True))


def clear(race):
    while race.is_playing:
        open_one(race)
