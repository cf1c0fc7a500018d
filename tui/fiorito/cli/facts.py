"""Levels and boards as the JSON that commands print."""

import json
from typing import Any, TypeAlias

from fiorito.formats import share_code
from fiorito.game.board import Board
from fiorito.game.level import Level
from fiorito.game.metrics import terrain
from fiorito.game.size import Cell

Facts: TypeAlias = dict[str, Any]


def of_level(level: Level) -> Facts:
    return {"width": level.size.width, "height": level.size.height, "mines": level.mines}


def of_board(board: Board, first: Cell | None) -> Facts:
    land = terrain(board)
    return of_level(Level(board.size, len(board.mines))) | {
        "mine_cells": [board.size.xy(mine) for mine in sorted(board.mines)],
        "3bv": land.bbbv,
        "openings": land.openings,
        "islands": land.islands,
        "code": share_code.write(board, first),
    }


def emit(facts: Facts) -> None:
    print(json.dumps(facts), flush=True)
