"""The game in hand before its first open, which is not yet part of the history."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fiorito.formats import saved_setup
from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.setup import Setup
from fiorito.storage.database import Database

_KEY = "unopened"


class Unopened(NamedTuple):
    setup: Setup
    game: Game


def worth_keeping(game: Game) -> bool:
    """A field with no board and no flag is the same as any new one."""
    return game.first_cell is None and bool(game.board or game.moves)


def store(database: Database, setup: Setup, game: Game) -> None:
    values = {
        "seat": database.seat,
        "setup": saved_setup.write(setup),
        "mines": game.board and game.board.bitmap().hex(),
        "moves": [(move.action.value, move.cell) for move in game.moves],
    }
    with database.writing() as connection:
        connection.execute("REPLACE INTO memory VALUES (?, ?)", [_KEY, json.dumps(values)])


def load(database: Database) -> Unopened | None:
    """Gives None if there is none, or if it is on show in another window."""
    for (text,) in database.rows("SELECT value FROM memory WHERE key = ?", _KEY):
        with suppress(ValueError, TypeError, AttributeError, KeyError):
            values = json.loads(text)
            if not database.is_playing(values["seat"]):
                setup, mines = saved_setup.read(values["setup"]), values["mines"]
                board = mines and Board.from_bitmap(setup.level.size, bytes.fromhex(mines))
                moves = [Move(0, Action(action), cell) for action, cell in values["moves"]]
                game = Game.replayed(setup.level, setup.rules, board or None, moves)
                return Unopened(replace(setup, board=game.board), game)
    return None


def forget(database: Database) -> None:
    if load(database):
        with database.writing() as connection:
            connection.execute("DELETE FROM memory WHERE key = ?", [_KEY])
