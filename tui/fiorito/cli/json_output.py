"""This module turns levels and boards into the JSON that commands print."""

import json
from typing import TYPE_CHECKING, Any, TypeAlias

from fiorito.formats.boards import share_code
from fiorito.game.board import Board
from fiorito.game.level import Level
from fiorito.game.metrics import metrics_of
from fiorito.game.shape import Cell, Shape
from fiorito.language import _

if TYPE_CHECKING:
    from fiorito.analysis.grading.grade import Grading

JsonObject: TypeAlias = dict[str, Any]


def of_level(level: Level) -> JsonObject:
    return {"width": level.size.width, "height": level.size.height, "mines": level.mines}


def of_shape(size: Shape) -> JsonObject:
    return {"shape": size.kind} | ({"cells": [*map(size.xy, size.cells)]} if size.holes else {})


def of_board(board: Board, first: Cell | None) -> JsonObject:
    metrics = metrics_of(board)
    return of_level(Level(board.size, len(board.mines))) | {
        **of_shape(board.size),
        "mine_cells": [board.size.xy(mine) for mine in sorted(board.mines)],
        "3bv": metrics.bbbv,
        "openings": metrics.openings,
        "islands": metrics.islands,
        "code": share_code.write(board, first),
    }


def of_grade(grading: "Grading | None") -> JsonObject:
    if not (grading and grading.grade):
        return {"grade": None, "knots": None}
    return {"grade": grading.grade, "knots": len(grading.knots)}


def of_grading(grading: "Grading | None") -> JsonObject:
    end = str(grading.end).split("\n") if grading and grading.end else None
    return {"needs_guess": grading and grading.needs_guess, **of_grade(grading), "logic_ends": end}


def emit(fields: JsonObject) -> None:
    print(json.dumps(fields), flush=True)


def shape_remark(board: Board, first: Cell | None) -> str:
    message = _("A grid cannot say its shape. To pass this board on, use its code: {code}")
    return message.format(code=share_code.write(board, first))
