"""The game in hand before its first open, which is not yet part of the history."""

from dataclasses import replace
from typing import Any, NamedTuple

from fiorito.formats.replays import saved_setup
from fiorito.game.board import Board
from fiorito.game.game import Game
from fiorito.game.move import Action, Move
from fiorito.game.setup import Setup
from fiorito.storage import run_memory
from fiorito.storage.database import Database

_NAME = "unopened"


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
    run_memory.store(database, _NAME, values, is_work=False)


def claim(database: Database) -> Unopened | None:
    return run_memory.claim(database, _NAME, _read)


def forget(database: Database) -> None:
    run_memory.forget(database, _NAME)


def _read(values: dict[str, Any]) -> Unopened:
    setup, mines = saved_setup.read(values["setup"]), values["mines"]
    board = Board.from_bitmap(setup.level.size, bytes.fromhex(mines)) if mines else None
    moves = [Move(0, Action(action), cell) for action, cell in values["moves"]]
    return Unopened(
        replace(setup, board=board), Game.replayed(setup.level, setup.rules, board, moves)
    )
