"""The game in hand before its first open, which is not yet part of the history."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from fiorito.formats import saved_setup
from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.setup import Setup
from fiorito.storage.database import Database, NotSaved

# Each running copy has its own, under the number of its seat.
_KEY = "unopened {}"


class Unopened(NamedTuple):
    setup: Setup
    game: Game


def worth_keeping(game: Game) -> bool:
    """A field with no board and no flag is the same as any new one."""
    return game.first_cell is None and bool(game.board or game.moves)


def store(database: Database, setup: Setup, game: Game) -> None:
    values = {
        "setup": saved_setup.write(setup),
        "mines": game.board and game.board.bitmap().hex(),
        "moves": [(move.action.value, move.cell) for move in game.moves],
    }
    with database.writing() as connection:
        connection.execute(
            "REPLACE INTO memory VALUES (?, ?)", [_own(database), json.dumps(values)]
        )


def claim(database: Database) -> Unopened | None:
    """Takes one that no running copy has on show, if there is any."""
    query = "SELECT key, value FROM memory WHERE key LIKE ? ORDER BY key != ?"
    for key, text in database.rows(query, _KEY.format("%"), _own(database)):
        with suppress(ValueError, TypeError, AttributeError, KeyError):
            if not database.is_playing(int(key.split()[1])):
                found = _read(json.loads(text))
                with suppress(NotSaved), database.writing() as connection:
                    moving = "UPDATE OR REPLACE memory SET key = ? WHERE key = ?"
                    connection.execute(moving, [_own(database), key])
                return found
    return None


def forget(database: Database) -> None:
    if database.rows("SELECT 1 FROM memory WHERE key = ?", _own(database)):
        with database.writing() as connection:
            connection.execute("DELETE FROM memory WHERE key = ?", [_own(database)])


def _own(database: Database) -> str:
    return _KEY.format(database.seat)


def _read(values: dict[str, Any]) -> Unopened:
    setup, mines = saved_setup.read(values["setup"]), values["mines"]
    board = Board.from_bitmap(setup.level.size, bytes.fromhex(mines)) if mines else None
    moves = [Move(0, Action(action), cell) for action, cell in values["moves"]]
    return Unopened(
        replace(setup, board=board), Game.replayed(setup.level, setup.rules, board, moves)
    )
