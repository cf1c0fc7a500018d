"""Reads the history's file with plain SQL, as another program would."""

import json
import sqlite3
from typing import NamedTuple

from tests.journeys.model import Game


class Row(NamedTuple):
    result: str
    assisted: bool
    origin: str
    standing: str
    moves: int


class Stored:
    def __init__(self, folder):
        self._connection = sqlite3.connect(folder / "history.sqlite3")

    def close(self):
        self._connection.close()

    def rows(self):
        """Gives every game by its id, the latest first, as the history lists them."""
        found = self._connection.execute(
            "SELECT id, result, assisted, origin, standing, "
            "(SELECT count(*) FROM moves WHERE game = id) FROM games ORDER BY id DESC"
        )
        return {id: Row(*row) for id, *row in found}

    def game(self, id):
        """Plays the stored moves by the model's rules."""
        query = "SELECT setup, mines FROM boards WHERE game = ?"
        [(text, bitmap)] = self._connection.execute(query, [id])
        setup = json.loads(text)
        game = Game(setup["width"], setup["height"], setup["mines"], id=id)
        game.question_marks, game.needs_flags = setup["question-marks"], setup["win-needs-flags"]
        cells, bits = game.cells, "".join(f"{byte:08b}" for byte in bitmap)
        game.mines = frozenset(cell for cell, bit in zip(cells, bits, strict=False) if bit == "1")
        query = "SELECT action, cell FROM moves WHERE game = ? ORDER BY number"
        for action, index in self._connection.execute(query, [id]).fetchall():
            game.play(action, None if index is None else cells[index])
        return game
