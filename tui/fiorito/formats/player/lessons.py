"""This module reads the course of lessons, whose notation is explained at the top of its file."""

import tomllib
from typing import Any, NamedTuple

from fiorito.game.board import Board
from fiorito.game.example import Example
from fiorito.game.game import Game
from fiorito.game.level import Level
from fiorito.game.move import Action, Move
from fiorito.game.rules import Rules
from fiorito.game.shape import Cell
from fiorito.game.size import Size
from fiorito.game.skill import Skill
from fiorito.language import _


class WorkedDrill(NamedTuple):
    text: str
    seed: int


class Lesson(NamedTuple):
    name: str
    title: str
    skill: Skill
    examples: tuple[Example | WorkedDrill, ...]


def read(text: str) -> list[Lesson]:
    return [
        Lesson(
            table["name"],
            _(table["title"]),
            Skill(table["skill"]),
            tuple(map(_example, table["example"])),
        )
        for table in tomllib.loads(text)["lesson"]
    ]


def _example(table: dict[str, Any]) -> Example | WorkedDrill:
    if "seed" in table:
        return WorkedDrill(_(table["text"]), table["seed"])
    rows = table["field"].split()

    def cells(signs: str) -> frozenset[Cell]:
        return frozenset(cell for cell, sign in enumerate("".join(rows)) if sign in signs)

    board = Board(Size(len(rows[0]), len(rows)), cells("*!F"))
    moves = [Move(0, Action.FLAG, cell) for cell in cells("F")]
    moves += [Move(0, Action.OPEN, cell) for cell in cells("012345678")]
    level, rules = Level(board.size, len(board.mines)), Rules(win_needs_flags=True)
    game = Game.replayed(level, rules, board, moves)
    chord = board.size.cell(*table["chord"]) if "chord" in table else None
    return Example(_(table["text"]), game, cells("+"), cells("!"), chord)
