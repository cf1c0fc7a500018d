"""Histories with games in them, made as the game makes them."""

from dataclasses import replace

from fiorito import Game
from fiorito.controller.player import Player
from fiorito.game.clock import Clock
from fiorito.game.live_game import LiveGame
from fiorito.game.setup import Origin
from fiorito.storage.home import Home
from tests.support.fields import GARDEN, layout, play

FRESH = replace(layout(*GARDEN), origin=Origin.FRESH)
BEGUN = "open 0,3"
LOST = f"{BEGUN}; open 1,0"
WON = f"{BEGUN}; open 0,0; open 5,0; open 5,2; open 4,3"


def player_at(folder):
    return Player(Home(folder, folder, may_name_paths=True))


def store(player, script, setup=FRESH, ms=None):
    """Starts another game, which abandons one that is under way, and plays the script in it."""
    game = play(Game(setup.level, setup.rules, setup.board), script)
    if ms is not None:
        game.moves[-1] = replace(game.moves[-1], ms=ms)
    live_game = LiveGame(setup, Clock(), game)
    player.autosave.leave()
    player.autosave.follow(live_game)
    return live_game


def stock(folder, *scripts, setup=FRESH):
    player = player_at(folder)
    for script in scripts:
        store(player, script, setup)
    player.history.database.close()
